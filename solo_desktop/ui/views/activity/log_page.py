"""Who did what, newest first. It reads a page at a time, so its cost is the same at any size."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.history.events import Event
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.sessions.lifecycle import Session, get_session
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action, bind
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.activity import actions
from solo_desktop.ui.views.activity.change_panel import ChangePanel
from solo_desktop.ui.views.activity.event_lines import event_line
from solo_desktop.ui.views.activity.undo_dialog import preview_event_undo, preview_session_undo
from solo_desktop.ui.views.activity.who_filter import WhoFilter
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.review.taking_back import take_back_event
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.layout import STRETCH, UNLIMITED, Panel, column, row
from solo_desktop.ui.widgets.line_list import LineList, ListLine
from solo_desktop.ui.widgets.list_and_detail import is_narrow
from solo_desktop.workers.landing.undoing import can_take_back

PAGE = 200
# Scrolling past this many drops the newest rows. "Show new changes" brings them back.
MOST_ROWS = 10 * PAGE


class LogPage(QWidget):
    """New changes appear by themselves only while the log is at its top, with none open."""

    followed = Signal(object)

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self._has_older = False
        # Raised each time the log starts over, so that pages asked for before then are dropped.
        self._start = 0
        handlers: dict[Action, Callable[[], object]] = {
            actions.OPEN: self.open_current,
            actions.UNDO: self._undo,
            actions.UNDO_SESSION: self._undo_session,
            actions.CLOSE: self._close,
        }
        self.list: LineList[Event] = LineList("All changes")
        self.panel, self.empty = ChangePanel(context, handlers), EmptyState()
        self.who = WhoFilter(context)
        self.newer_button = Button("Show new changes", self.start_over, "link")
        self.session_button = Button(actions.UNDO_SESSION.title, self._undo_session)
        self._lay_out()
        bind(self, actions.FILTER, self.who.open_menu)
        bind(
            self,
            actions.UNDO,
            self._undo,
            lambda: self.panel.shown and self.panel.undo_button.isEnabled(),
        )
        bind(self, actions.UNDO_SESSION, self._undo_session, self._session_id)
        bind(self, actions.CLOSE, self._close, lambda: self.panel.shown)
        self.who.changed.connect(self.start_over)
        self.list.selectionModel().currentChanged.connect(self._current_changed)
        self.list.doubleClicked.connect(self.open_current)
        self.list.verticalScrollBar().valueChanged.connect(self._scrolled)

    def start_over(self) -> None:
        self._close()
        self.session_button.setVisible(bool(self.who.session_id))
        self._load_newest(to_the_top=True)

    def refresh(self) -> None:
        self.changed([])

    def changed(self, events: list[Event]) -> None:
        mine = [each for each in events if each.project_id in (self._context.project_id, None)]
        if events and not mine:
            return
        by_person = any(each.session_id == PERSON_SESSION for each in mine)
        at_the_top = not self.list.verticalScrollBar().value()
        if at_the_top and (self.panel.shown is None or by_person):
            self._load_newest()
        else:
            self._read("peek", self._offer_newer, limit=1)
            if by_person or not events:
                self._load_again()
        if by_person:
            self.panel.show_change(self.panel.shown)

    def open_current(self) -> None:
        if self.panel.shown and (record := self.panel.shown.record):
            self.followed.emit(Place(f"{record[0]}s", record[1]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_below, directions = is_narrow(self), QBoxLayout.Direction
        self._body.setDirection(directions.TopToBottom if is_below else directions.LeftToRight)
        self.panel.setMaximumWidth(UNLIMITED if is_below else theme.px(560))
        theme.set_role(self.panel, "top-edge" if is_below else "left-edge")

    def _lay_out(self) -> None:
        self._pages = ListOrEmpty(self.list, self.empty)
        self.newer_button.hide()
        self.session_button.hide()
        tools = row(
            self.who, self.newer_button, STRETCH, self.session_button, margins=(6, 6, 16, 6)
        )
        self._body = row((self._pages, 1), (self.panel, 1), spacing=0)
        self.setLayout(column(Panel(tools, "bottom-edge"), (self._body, 1), spacing=0))
        self.setFocusProxy(self._pages)

    def _read(self, key: str, then: Callable[[list[ListLine[Event]]], object], **page: int) -> None:
        start = self._start
        work = partial(_lines, self._context.scope, self.who.session_id, **page)
        self._context.read(self, work, lambda lines: start == self._start and then(lines), key)

    def _load_newest(self, *, to_the_top: bool = False) -> None:
        if to_the_top:
            self._start += 1
            self.list.set_lines([])
        self._read("newest", self._show_newest, limit=PAGE)

    def _load_again(self) -> None:
        """Read the rows shown again, as they may have been undone, renamed or deleted for good."""
        if (rows := self.list.lines.rows) and (newest := rows[0].value):
            self._read("again", self._show, before=newest.id + 1, limit=len(rows))

    def _offer_newer(self, newest: list[ListLine[Event]]) -> None:
        shown = self.list.lines.rows[:1]
        self.newer_button.setVisible([each.key for each in newest] != [each.key for each in shown])

    def _show_newest(self, lines: list[ListLine[Event]]) -> None:
        self.newer_button.hide()
        self._has_older = len(lines) == PAGE
        self._show(lines)

    def _show_older(self, before: int, lines: list[ListLine[Event]]) -> None:
        rows, bar = self.list.lines.rows, self.list.verticalScrollBar()
        if rows and rows[-1].key == before:
            self._has_older = len(lines) == PAGE
            dropped = max(0, len(rows) + len(lines) - MOST_ROWS)
            position = bar.value() - dropped * self.list.rowHeight(0)
            self._show(rows[dropped:] + lines)
            self.list.updateGeometries()
            bar.setValue(position)
            self.newer_button.setVisible(bool(dropped) or not self.newer_button.isHidden())

    def _show(self, lines: list[ListLine[Event]]) -> None:
        if self.list.value and all(line.key != self.list.value.id for line in lines):
            # Qt would move the selection on to another change.
            self._close()
        self.list.set_lines(lines)
        if self.who.session_id is None:
            self.empty.present(
                "activity", "Nothing yet", "Every change is listed here as it is made."
            )
        else:
            everyone = Button("Show everyone", partial(self.who.choose, None))
            self.empty.present("filter", "No changes", f"None by {self.who.name}.", everyone)
        self._pages.show_list(bool(lines))

    def _scrolled(self, position: int) -> None:
        bar, rows = self.list.verticalScrollBar(), self.list.lines.rows
        near_the_end = position > bar.maximum() - 2 * bar.pageStep()
        if self._has_older and near_the_end and rows and (oldest := rows[-1].value):
            self._read("older", partial(self._show_older, oldest.id), before=oldest.id, limit=PAGE)

    def _current_changed(self) -> None:
        self.panel.show_change(self.list.value)

    def _close(self) -> None:
        self.list.selectionModel().clear()
        self.panel.show_change(None)

    def _undo(self) -> None:
        event = self.panel.shown
        if event and can_take_back(event):
            take_back_event(self._context, self, event)
        elif event:
            preview_event_undo(self._context, self, event)

    def _session_id(self) -> int | None:
        """The session that the chosen change, or else the filter, names."""
        return (self.panel.shown.session_id if self.panel.shown else self.who.session_id) or None

    def _undo_session(self) -> None:
        if session_id := self._session_id():
            work = partial(get_session, self._context.scope, session_id)
            self._context.read(self, work, self._preview_undo, "session")

    def _preview_undo(self, session: Session) -> None:
        preview_session_undo(self._context, self, session.id, session.name)


def _lines(
    scope: Scope, session_id: int | None, *, limit: int, before: int | None = None
) -> list[ListLine[Event]]:
    events = list_activity(scope, session_id=session_id, before=before, limit=limit)
    return [event_line(event) for event in reversed(events)]
