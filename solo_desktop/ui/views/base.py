"""What the window expects of everything that it shows."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.history.events import Event
from solo_desktop.ui import actions
from solo_desktop.ui.actions import Action, BoundAction
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext


class View(QWidget):
    """Made when first needed, once for each project. While hidden it does no work."""

    def __init__(self, context: ViewContext, parent: QWidget | None = None) -> None:
        # The parent is given before any child is made, because Qt restyles all of a widget's
        # children each time that it gets a parent.
        super().__init__(parent)
        self.context = context
        self._stale = True
        context.live.changed.connect(self._store_changed)
        context.live.outdated.connect(self._reload)

    def refresh(self) -> None:
        """Load what is shown, without moving the person's cursor, selection or scroll position."""

    def changed(self, events: list[Event]) -> None:
        """The store changed while this view shows. With no events, only a lease or a session
        did."""
        self.refresh()

    def open(self, place: Place) -> None:
        """Show the record or section that `place` names."""

    def project_at_hand(self) -> int | None:
        """The project that a key of the whole window acts on. Some views span projects."""
        return self.context.project_id

    def leave(self) -> None:
        """Another view takes this one's place."""

    def quit_question(self) -> str | None:
        """What the person should know before this view is shut down, if anything."""
        return None

    def shut_down(self) -> None:
        """The view is about to be deleted. Writes queued here still complete."""

    def bind(
        self,
        action: Action,
        handler: Callable[[], object],
        enabled: Callable[[], object] | None = None,
        within: QWidget | None = None,
    ) -> BoundAction:
        return actions.bind(self, action, handler, enabled, within)

    def refresh_when_shown(self) -> None:
        self._stale = True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh()

    def _reload(self) -> None:
        if self.isVisible():
            self.refresh()

    def _store_changed(self, events: list[Event]) -> None:
        if self.isVisible():
            self.changed(events)
        else:
            self.refresh_when_shown()
