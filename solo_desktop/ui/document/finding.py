"""Finding text in the reader or the editor."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, Protocol

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from solo_desktop.ui import theme
from solo_desktop.ui.document.offsets import qt_length
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, row

_MOST_MARKED = 200
_MOST_COUNTED = 20_000


class Searchable(Protocol):
    def find_next(self, sought: re.Pattern[str], step: int) -> tuple[int, int]:
        """Select the next match (`step` 1), the previous (-1), or the first from here on (0).

        Returns that match's number, and how many there are.
        """

    def mark_matches(self, sought: re.Pattern[str] | None) -> None: ...


class Found(NamedTuple):
    start: int
    end: int
    number: int
    total: int


def search(text: str, sought: re.Pattern[str], index: int, *, backwards: bool) -> Found:
    """The first match from `index` on, or the last before it, wrapping around at the ends."""
    spans = _all_matches(text, sought)
    if not spans:
        return Found(0, 0, 0, 0)
    at = (bisect_left(spans, (index, 0)) - backwards) % len(spans)
    return Found(*spans[at], at + 1, len(spans))


@lru_cache(maxsize=1)
def _all_matches(text: str, sought: re.Pattern[str]) -> list[tuple[int, int]]:
    """Kept, as the reader searches again for each match that is hidden, such as in a diagram."""
    return [match.span() for match in islice(sought.finditer(text), _MOST_COUNTED)]


def matches_in(text: str, sought: re.Pattern[str] | None) -> list[tuple[int, int]]:
    """The start and end of each match, as Qt positions."""
    found = islice(sought.finditer(text), _MOST_MARKED) if sought else ()
    return [(qt_length(text[: each.start()]), qt_length(text[: each.end()])) for each in found]


def match_color() -> QColor:
    color = QColor(theme.colors().warning)
    color.setAlpha(70)
    return color


class FindBar(Panel):
    closed = Signal()

    def __init__(self, target: Searchable) -> None:
        field, count = QLineEdit(placeholderText="Find"), Label(role="small")
        super().__init__(row((field, 1), count, spacing=6), "")
        self.field, self.count, self._target = field, count, target
        field.setAccessibleName("Find")
        field.textChanged.connect(lambda: self.step(0))
        for button in (
            IconButton("chevron-up", "Previous match (Shift+Enter)", lambda: self.step(-1)),
            IconButton("chevron-down", "Next match (Enter)", lambda: self.step(1)),
            IconButton("close", "Close (Esc)", self._close),
        ):
            self.layout().addWidget(button)  # type: ignore[union-attr]
        self.hide()

    def start(self, target: Searchable, text: str = "") -> None:
        self._target.mark_matches(None)
        self._target = target
        self.show()
        if text and "\n" not in text:
            self.field.setText(text[:200])
        self.field.selectAll()
        self.field.setFocus()
        self.step(0)

    def step(self, step: int) -> None:
        query = self.field.text()
        sought = re.compile(re.escape(query), re.IGNORECASE) if query else None
        self._target.mark_matches(sought)
        number, total = self._target.find_next(sought, step) if sought else (0, 0)
        counted = f"{number:,} of {total:,}" + ("+" if total == _MOST_COUNTED else "")
        self.count.setText(counted if total else "No match" if query else "")

    def event(self, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_key and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._target.mark_matches(None)

    def _close(self) -> None:
        self.closed.emit()
        self.hide()
