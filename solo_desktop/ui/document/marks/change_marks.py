"""Marking the lines that agents have changed since the person last looked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from solo_desktop.core.history.changed_lines import (
    ChangedLines,
    UnseenChanges,
    mark_looked_at,
    unseen_changes,
)
from solo_desktop.core.history.events import Event
from solo_desktop.store.index.entries import Record
from solo_desktop.ui import theme
from solo_desktop.ui.document.marks.bands import MARGIN_WIDTH, LineMark, MarginBand
from solo_desktop.ui.document.marks.line_places import TextView
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import set_tooltip
from solo_desktop.ui.wording import ago, first_and_more, full_time

_NONE = UnseenChanges([], None, None)


class ChangeMarks(QObject):
    """The marks stay while the text is in sight. When `host` hides, the person has looked."""

    def __init__(self, context: ViewContext, host: QWidget, views: Sequence[TextView]) -> None:
        super().__init__(host)
        self._context, self._host, self._views = context, host, views
        self._holder: Record | None = None
        self._unseen = _NONE
        self.bands: list[MarginBand] = []
        self.summary: Button | None = None
        """If it is set, it says who changed the text and when."""
        host.installEventFilter(self)
        context.live.changed.connect(self._store_changed)
        context.live.ticked.connect(self._summarise)

    @property
    def changes(self) -> list[ChangedLines]:
        return self._unseen.changes

    def watch(self, holder: Record | None) -> None:
        if holder != self._holder:
            self._leave()
            self._holder = holder
            self._read()

    def line_after(self, line: int) -> int:
        """Where the next change begins. After the last comes the first."""
        starts = [each.lines.start for each in self.changes]
        return next((start for start in starts if start > line), starts[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._leave()
        elif event.type() == QEvent.Type.Show:
            self._read()
        return False

    def _store_changed(self, events: list[Event]) -> None:
        if self._holder and any(self._holder in _records_of(event) for event in events):
            self._read()

    def _read(self) -> None:
        if (holder := self._holder) and self._host.isVisible():
            work = partial(unseen_changes, self._context.scope, holder, self._unseen.since)
            self._context.read(self, work, partial(self._take, holder), failed=lambda _: None)

    def _take(self, holder: Record, unseen: UnseenChanges) -> None:
        if holder == self._holder and self._host.isVisible():
            self._show(unseen)

    def _leave(self) -> None:
        holder, seen = self._holder, self._unseen.up_to
        if holder and seen and holder.kind != "comment":
            work = partial(mark_looked_at, self._context.scope, holder.kind, holder.id, seen)
            self._context.write_in_passing(work)
        self._show(_NONE)

    def _show(self, unseen: UnseenChanges) -> None:
        self._unseen = unseen
        marks = [LineMark(each.lines, _hint(each)) for each in self.changes]
        if marks and not self.bands:
            self.bands = [MarginBand(view) for view in self._views]
        for band in self.bands:
            if isinstance(band.view, MarkdownReader):
                band.view.keep_margin(theme.px(MARGIN_WIDTH) if marks else 0)
            band.set_marks(marks)
        self._summarise()

    def _summarise(self) -> None:
        if self.summary is None:
            return
        self.summary.setVisible(bool(self.changes))
        if newest_first := sorted(self.changes, key=lambda each: -each.at):
            authors = list(dict.fromkeys(each.author for each in newest_first))
            who, when = first_and_more(authors, 20), ago(newest_first[0].at)
            self.summary.setText(f"Changed by {who} · {when}")
            set_tooltip(self.summary, "Since you last looked. The lines are marked in the margin.")


def _records_of(event: Event) -> tuple[object, ...]:
    return event.record, ("comment", event.comment_id)


def _hint(changed: ChangedLines) -> str:
    verb = "Changed" if changed.lines else "Lines removed"
    return f"{verb} by {changed.author}, {full_time(changed.at)}"
