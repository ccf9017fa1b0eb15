"""One list, across projects, that the person can clear from the keyboard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from solo_desktop.core.inbox.needs_you import Need, needs_you
from solo_desktop.ui.actions import Action, BoundAction
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.detail import NeedDetail
from solo_desktop.ui.views.needs_you.key_hints import KeyHints
from solo_desktop.ui.views.needs_you.rows import NeedList, place_of
from solo_desktop.ui.widgets.empty_state import EmptyState
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column
from solo_desktop.ui.widgets.list_and_detail import ListAndDetail
from solo_desktop.ui.widgets.menus import Menu


class NeedsYouView(View):
    """The selection moves on after the person's own decision, and never because of an agent:
    a key meant for one question must not answer another."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._wanted: Place | None = None
        self._is_following = False
        self._reads = 0
        # The number of the last read that began before the person decided or left the view. Until a
        # later read arrives, the selection may move on to another item.
        self._decided_after: int | None = None
        self.count = Label(role="muted")
        self.list = NeedList()
        self.detail = NeedDetail(context, self._open_todo)
        self.hints, self.gone, self.empty = KeyHints(), EmptyState(), EmptyState()
        self._side, self._pages = QStackedWidget(), QStackedWidget()
        self._lay_out()
        self._offered = self._bind_actions()
        self.list.selectionModel().currentChanged.connect(self._current_changed)
        self.list.doubleClicked.connect(self._open_todo)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        self.detail.shown.connect(self._show_hints)
        self.detail.typing_ended.connect(self.refresh)
        self.detail.acted.connect(self._move_on)
        self.detail.left.connect(self.list.setFocus)
        context.live.ticked.connect(self._tick)
        context.services.terminals.changed.connect(self._tick)
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        self._reads += 1
        work = partial(needs_you, self.context.store)
        self.context.read(self, work, partial(self._show, self._reads))

    def open(self, place: Place) -> None:
        self._wanted = place
        self.refresh()

    def project_at_hand(self) -> int | None:
        return self.detail.item.project.id if self.detail.item else self.context.project_id

    def leave(self) -> None:
        self._decided_after = self._reads

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _lay_out(self) -> None:
        self.empty.present(
            "inbox",
            "Nothing needs you",
            "Agents' questions and permission requests, work to review, stopped work and your "
            "own ready todos arrive here, from every project.",
        )
        self.gone.present(
            "check", "That no longer needs you", "It was settled elsewhere. Press J for the next."
        )
        reading = column(self.hints, spacing=0)
        self._reading = Panel(reading)
        self._side.addWidget(self._reading)
        self._side.addWidget(self.gone)
        self._busy = ListAndDetail(column(self.list), self._side, widest_list=360)
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self._busy)
        self._pages.hide()
        header = ViewHeader("Needs you", [self.count])
        self.setLayout(column(header, (Panel(column(self._pages)), 1), spacing=0))
        # Added last, because Qt restyles a widget each time that an ancestor gets a parent.
        reading.insertWidget(0, self.detail, 1)

    def _bind_actions(self) -> list[BoundAction]:
        detail = self.detail
        self.bind(actions.NEXT, partial(self.list.step, 1))
        self.bind(actions.PREVIOUS, partial(self.list.step, -1))
        self.bind(actions.SCROLL, partial(detail.turn_page, 1), within=self.list)
        self.bind(actions.SCROLL_BACK, partial(detail.turn_page, -1), within=self.list)
        offered = [
            *(
                self.bind(each, partial(self._decide, each), partial(self._handler, each))
                for each in actions.DECISIONS
            ),
            self.bind(actions.REPLY, self._reply, lambda: detail.panel),
            self.bind(actions.OPEN, self._open_todo, lambda: detail.item, within=self.list),
        ]
        for bound in offered:
            bound.setAutoRepeat(False)
        return offered

    def _show(self, read: int, items: list[Need]) -> None:
        if self._would_interrupt(items):
            return
        shown = self.detail.item and self.detail.item.key
        position = self.list.current_row() or 0
        may_move_on = not self.list.items.rows or self._decided_after is not None
        if self._decided_after is not None and read > self._decided_after:
            self._decided_after = None
        self._is_following = True
        self.list.items.set_rows(items)
        wanted = (self.list.items.row_of(each) for each in (_key_at(self._wanted, items), shown))
        found = next((each for each in wanted if each is not None), None)
        if found is None and items and may_move_on:
            found = min(position, len(items) - 1)
        self._select(found)
        self._is_following = False
        self._wanted = None
        self.count.setText(f"{len(items):,}" if items else "")
        self._turn_to(bool(items))
        self._current_changed()

    def _would_interrupt(self, items: list[Need]) -> bool:
        """The person is typing a reply to something that has just stopped needing one."""
        shown, panel = self.detail.item, self.detail.panel
        if shown is None or panel is None or not panel.reply.is_in_use:
            return False
        return all((each.key, each.reason) != (shown.key, shown.reason) for each in items)

    def _select(self, position: int | None) -> None:
        if position is None:
            self.list.selectionModel().clear()
        elif position != self.list.current_row():
            self.list.select_row(position)

    def _turn_to(self, has_items: bool) -> None:
        page = self._busy if has_items else self.empty
        if self._pages.isHidden() or page is not self._pages.currentWidget():
            is_opening = self._pages.isHidden()
            had_focus = is_opening or self.isAncestorOf(self.window().focusWidget() or self)
            self._pages.setCurrentWidget(page)
            self._pages.show()
            self.setFocusProxy(self.list if has_items else self.empty)
            if had_focus and self.isVisible():
                self.setFocus()

    def _current_changed(self) -> None:
        if not self._is_following:
            position = self.list.current_row()
            item = None if position is None else self.list.items.rows[position]
            self.detail.show_item(item)
            self._side.setCurrentWidget(self._reading if item else self.gone)

    def _handler(self, decision: Action) -> Callable[[], object] | None:
        return self.detail.controls.offers().get(decision) if self.detail.controls else None

    def _decide(self, decision: Action) -> None:
        if handler := self._handler(decision):
            handler()

    def _show_hints(self) -> None:
        self.hints.show_keys(self.detail.controls.keys() if self.detail.controls else {})

    def _move_on(self) -> None:
        self.list.setFocus()
        self._decided_after = self._reads
        self.refresh()

    def _reply(self) -> None:
        if panel := self.detail.panel:
            panel.reply.setFocus()
            self.detail.ensureWidgetVisible(panel.reply)

    def _open_todo(self) -> None:
        if (item := self.detail.item) and item.todo_id:
            self.context.open_todo(item.todo_id, item.project.id)

    def _open_menu(self, position: QPoint) -> None:
        menu = Menu(self)
        menu.add_bound(*(bound for bound in self._offered if bound.available()))
        menu.popup(self.list.viewport().mapToGlobal(position))

    def _tick(self) -> None:
        if self.isVisible():
            self.refresh()


def _key_at(place: Place | None, items: list[Need]) -> tuple[str, int] | None:
    """Of the most pressing item that is at this place."""
    if place is None:
        return None
    return next(
        (each.key for each in items if place_of(each) == replace(place, project_id=None)), None
    )
