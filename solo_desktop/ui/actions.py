"""An action is declared once; menus, keys, the palette and the keys sheet all read that record."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget


@dataclass(frozen=True)
class Action:
    id: str
    title: str
    keys: tuple[str, ...] = ()
    scope: str = "app"
    """A view's name, "editor", or "app" for the whole window."""
    anywhere: bool = False
    """It is offered in every view. Running it switches to its own view first."""
    palette: bool = True

    @property
    def shown_keys(self) -> tuple[str, ...]:
        """Return and the keypad's Enter are one key to a reader."""
        return tuple(
            dict.fromkeys(
                key.replace("Enter", "Return").replace("Escape", "Esc") for key in self.keys
            )
        )

    @property
    def key_text(self) -> str:
        """The first key, as this platform writes it."""
        return native_key(self.keys[0]) if self.keys else ""


class BoundAction(QAction):
    """An action with its handler. Whether it is enabled is asked at the moment of use."""

    def __init__(
        self,
        owner: QWidget,
        action: Action,
        handler: Callable[[], object],
        enabled: Callable[[], object] | None,
    ) -> None:
        super().__init__(action.title, owner)
        self.record = action
        self.owner = owner
        self._handler = handler
        self._enabled = enabled
        self.setShortcuts([QKeySequence(key) for key in action.keys])
        self.triggered.connect(self.run)

    def available(self) -> bool:
        return self._enabled is None or bool(self._enabled())

    def run(self) -> None:
        if self.available():
            self._handler()


def bind(
    owner: QWidget,
    action: Action,
    handler: Callable[[], object],
    enabled: Callable[[], object] | None = None,
    within: QWidget | None = None,
) -> BoundAction:
    """Make an action work while `owner` shows. With `within`, its keys need the focus there."""
    bound = BoundAction(owner, action, handler, enabled)
    if within is not None:
        bound.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    (owner if within is None else within).addAction(bound)
    return bound


def native_key(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
