"""One timeline of a todo's changes and comments, oldest first."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.comments import Comment
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.detail.entries import ChangeLine, CommentEntry
from solo_desktop.ui.views.todos.detail.loading import TimelineEntry, time_of
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, clear, column, discard, row

PAGE = 20
# Entries already shown stay when newer ones push them out of the latest page, up to this many.
_MOST_KEPT = 60
# A page of comments takes too long to make at once, so a few are made at a time, with a pause in
# which Qt can paint and take keys.
_AT_A_TIME, _PAUSE_MS = 3, 15
Key = tuple[bool, int]


class Timeline(QWidget):
    earlier_asked = Signal()
    left = Signal()

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self.widgets: dict[Key, ChangeLine | CommentEntry] = {}
        self._wanted: list[TimelineEntry] = []
        self.earlier_button = Button("Show earlier", self.earlier_asked.emit, "link", small=True)
        self.earlier_button.hide()
        self._column = column(spacing=10)
        heading = row(Label("Activity", "strong"), STRETCH, self.earlier_button)
        self.setLayout(column(heading, self._column, spacing=12))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._make_some)
        context.live.ticked.connect(self._redraw)

    @property
    def is_complete(self) -> bool:
        return not self._pause.isActive()

    def restart(self) -> None:
        clear(self._column)
        self.widgets, self._wanted = {}, []

    def present(self, entries: Sequence[TimelineEntry], has_earlier: bool) -> None:
        fresh = {_key(entry) for entry in entries}
        start = time_of(entries[0]) if has_earlier else 0
        kept = [e for e in self._wanted if time_of(e) <= start and _key(e) not in fresh]
        self._wanted = [*kept[-_MOST_KEPT:], *entries]
        self.earlier_button.setVisible(has_earlier)
        wanted = {_key(entry): entry for entry in self._wanted}
        for key in self.widgets.keys() - wanted.keys():
            discard(self._column, self.widgets.pop(key))
        for key, widget in self.widgets.items():
            if widget.entry != wanted[key]:
                widget.entry = wanted[key]
                widget.redraw()
        if len(self.widgets) < len(wanted) and self.is_complete:
            self._pause.start()

    def _make_some(self) -> None:
        missing = [
            (n, each) for n, each in enumerate(self._wanted) if _key(each) not in self.widgets
        ]
        for position, entry in missing[:_AT_A_TIME]:
            widget = self.widgets[_key(entry)] = self._make(entry)
            self._column.insertWidget(position, widget)
        if len(missing) > _AT_A_TIME:
            self._pause.start()

    def _make(self, entry: TimelineEntry) -> ChangeLine | CommentEntry:
        if not isinstance(entry, Comment):
            return ChangeLine(entry)
        card = CommentEntry(self._context, entry)
        card.left.connect(self.left)
        return card

    def _redraw(self) -> None:
        for widget in self.widgets.values() if self.isVisible() else ():
            widget.redraw()


def _key(entry: TimelineEntry) -> Key:
    return isinstance(entry, Comment), entry.id
