"""The view's actions bound to their handlers, and the menus and the bar that offer them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.browsing import awaits_the_person
from solo_desktop.ui.actions import Action
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.todos import actions
from solo_desktop.ui.views.todos.agent_commands import AGENT_ACTIONS, AgentCommands
from solo_desktop.ui.views.todos.bars.bulk_bar import BulkBar
from solo_desktop.ui.views.todos.browser import TodoBrowser
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.detail_slot import DetailSlot
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.widgets.menus import Menu

Handler = Callable[[Ids, QPoint], object]
_FIELDS = (actions.STATUS, actions.PRIORITY, actions.ASSIGN, actions.TAGS)
_PLANNING = (actions.ADD_SUBTASK, actions.PARENT, actions.SNOOZE)
_ENDINGS = (actions.COMPLETE, actions.NOT_PLANNED, actions.DUPLICATE)
_RELATIONS = (actions.WAIT_ON, actions.BLOCK, actions.LINK, actions.REVIEW)
_AGENTS = (*AGENT_ACTIONS, actions.RELEASE, actions.CHANGES)
_RECORD = (actions.COPY_MARKDOWN, actions.COPY_LINK, actions.HISTORY, actions.MOVE)
_ONE_AT_A_TIME = {
    *(actions.OPEN, actions.RENAME, actions.EDIT, actions.COMMENT, actions.RESPOND),
    *(actions.HISTORY, actions.ADD_SUBTASK, actions.TERMINAL, actions.CHANGES),
}


class TodoControls(QObject):
    def __init__(
        self,
        view: View,
        browser: TodoBrowser,
        detail: DetailSlot,
        commands: TodoCommands,
        pickers: Pickers,
    ) -> None:
        super().__init__(view)
        self._view, self._browser, self._selection = view, browser, browser.selection
        self._detail, self._agents = detail, AgentCommands(view.context, view, detail)
        detail.worker_asked.connect(self._start_worker)
        self._handlers = self._todo_handlers(commands, pickers)
        self._bar: BulkBar | None = None
        # Enter and Del work only in the list. A text field or a button needs them for itself.
        within = dict.fromkeys((actions.OPEN, actions.DELETE), browser.stack)
        for action in self._handlers:
            run, applies = partial(self._run, action), partial(self._applies_now, action)
            view.bind(action, run, applies, within.get(action))
        self._bind_browsing()
        self._selection.changed.connect(self._show_bar)
        browser.menu_asked.connect(self._show_menu)
        detail.menu_asked.connect(self._show_detail_menu)

    def _show_menu(self, position: QPoint) -> None:
        groups = (
            (actions.OPEN, actions.COMPLETE),
            _FIELDS,
            _PLANNING,
            _RELATIONS,
            _AGENTS,
            _RECORD,
        )
        self._menu(self._selection.targets, position, *groups).popup(position)

    def _show_detail_menu(self, todo_id: int, button: QWidget) -> None:
        corner = button.mapToGlobal(QPoint(0, button.height()))
        self._menu([todo_id], corner, _ENDINGS, _PLANNING, _AGENTS, _RECORD).show_below(button)

    def _todo_handlers(self, commands: TodoCommands, pickers: Pickers) -> dict[Action, Handler]:
        detail, agents = self._detail, self._agents
        return {
            actions.STATUS: pickers.status,
            actions.PRIORITY: pickers.priority,
            actions.ASSIGN: pickers.assignees,
            actions.TAGS: pickers.tags,
            actions.WAIT_ON: pickers.blockers,
            actions.BLOCK: pickers.blocked,
            actions.LINK: pickers.link,
            actions.REVIEW: pickers.review,
            actions.MOVE: pickers.project,
            actions.PARENT: pickers.parent,
            actions.SNOOZE: pickers.snooze,
            actions.DUPLICATE: pickers.original,
            actions.NOT_PLANNED: lambda ids, _: commands.drop(ids),
            actions.ADD_SUBTASK: lambda ids, _: detail.open(ids[0]).add_subtask(),
            actions.COMPLETE: lambda ids, _: commands.toggle_completed(ids),
            actions.RELEASE: lambda ids, _: commands.release(ids),
            actions.COPY_MARKDOWN: lambda ids, _: commands.copy_markdown(ids),
            actions.COPY_LINK: lambda ids, _: commands.copy_links(ids),
            actions.DELETE: lambda ids, _: commands.delete(ids),
            actions.OPEN: lambda ids, _: detail.open(ids[0]),
            actions.RENAME: lambda ids, _: detail.open(ids[0]).edit_title(),
            actions.EDIT: lambda ids, _: detail.open(ids[0]).edit_notes(),
            actions.COMMENT: lambda ids, _: detail.open(ids[0]).start_comment(),
            actions.RESPOND: lambda ids, _: detail.open(ids[0]).respond(),
            actions.CHANGES: lambda ids, _: self._view.context.go(Place("review", ids[0])),
            actions.HISTORY: lambda ids, _: self._show_history(ids[0]),
            actions.START_WORKER: lambda ids, _: agents.start_workers(ids),
            actions.START_WITH: agents.start_workers_with,
            actions.START_AGENT: lambda ids, _: agents.start_in_folder(ids),
            actions.STOP_WORKER: lambda ids, _: agents.stop_workers(ids),
            actions.TERMINAL: lambda ids, _: agents.open_terminal(ids),
        }

    def _bind_browsing(self) -> None:
        bind, browser, filters = self._view.bind, self._browser, self._browser.filters
        bind(actions.NEW, browser.start_adding)
        bind(actions.SEARCH, self._search)
        bind(actions.FILTER, filters.pick_filter)
        bind(actions.FILTER_ASSIGNEE, filters.pick_assignee)
        bind(actions.CLEAR_FILTERS, filters.clear, lambda: filters.is_active)
        bind(actions.NEXT_LAYOUT, browser.next_layout)
        for name, action in actions.SHOW_AS.items():
            bind(action, partial(browser.show_as, name))
        for action, handler in (
            (actions.FOLD, browser.grouping.pick_group),
            (actions.GROUP_BY, browser.grouping.pick_grouping),
            (actions.FOLD_ALL, browser.list_pane.toggle_all_folds),
        ):
            bind(action, handler, lambda: browser.layouts.value == "list")
        for action, direction in ((actions.MOVE_UP, -1), (actions.MOVE_DOWN, 1)):
            bind(action, partial(browser.shift, direction), self._can_shift, within=browser.stack)
        bind(actions.NEXT, lambda: browser.pane.step(1))
        bind(actions.PREVIOUS, lambda: browser.pane.step(-1))
        bind(actions.BACK, self._back, within=self._view)
        bind(actions.SELECT, self._toggle_selected)
        for action, distance in ((actions.SELECT_NEXT, 1), (actions.SELECT_PREVIOUS, -1)):
            bind(action, partial(self._extend_selection, distance), within=browser.stack)
        bind(actions.SELECT_ALL, self._select_all, within=browser.stack)

    def _targets(self, action: Action) -> Ids:
        """If an agent's change took the cursor's todo off the list, keys must not act on it unseen.

        They still do while that todo is open in the detail panel.
        """
        cursor = self._selection.cursor
        if self._selection.selected and action not in _ONE_AT_A_TIME:
            return self._selection.targets
        is_shown = cursor and (cursor == self._detail.todo_id or self._browser.pane.shows(cursor))
        return [cursor] if cursor and is_shown else []

    def _run(self, action: Action) -> None:
        corner = self._browser.pane.corner_of(self._selection.cursor)
        self._handlers[action](self._targets(action), corner)

    def _can_shift(self) -> bool:
        return self._browser.layouts.value != "graph" and bool(self._targets(actions.OPEN))

    def _applies_now(self, action: Action) -> bool:
        return self._applies(action, self._targets(action))

    def _applies(self, action: Action, ids: Ids) -> bool:
        if len(ids) != 1:
            return bool(ids) and action not in _ONE_AT_A_TIME
        todo = self._browser.feed.snapshot.rows.get(ids[0])
        if todo is not None and action == actions.RELEASE:
            return todo.claim.of_agent is not None and todo.stage is None
        if todo is not None and action in AGENT_ACTIONS:
            return AGENT_ACTIONS[action](todo)
        if todo is not None and action == actions.RESPOND:
            return awaits_the_person(todo)
        return True

    def _menu(self, ids: Ids, position: QPoint, *groups: tuple[Action, ...]) -> Menu:
        menu = Menu(self._view)
        for group in (*groups, (actions.DELETE,)):
            menu.addSeparator()
            for action in group:
                if self._applies(action, ids):
                    run = partial(self._handlers[action], ids, position)
                    menu.add(action.title, run, key=action.key_text)
        return menu

    def _show_bar(self) -> None:
        browser, count = self._browser, len(self._selection.selected)
        if count and self._bar is None:
            handlers = {
                each.title.rstrip("…"): partial(self._on_selected, each) for each in _FIELDS
            }
            handlers["Start workers"] = partial(self._on_selected, actions.START_WORKER)
            self._bar = BulkBar({**handlers, "More": self._show_menu}, self._selection.clear)
            browser.top.addWidget(self._bar)
        if self._bar is not None:
            self._bar.set_count(count)
            browser.top.setCurrentWidget(self._bar if count else browser.quick_add)

    def _on_selected(self, action: Action, position: QPoint) -> None:
        self._handlers[action](self._selection.targets, position)

    def _start_worker(self, todo_id: int) -> None:
        self._agents.start_workers([todo_id])

    def _toggle_selected(self) -> None:
        for todo_id in self._targets(actions.OPEN):
            self._selection.toggle(todo_id)

    def _extend_selection(self, distance: int) -> None:
        self._browser.pane.step(distance, selecting=True)

    def _select_all(self) -> None:
        self._selection.replace(list(self._browser.pane.shown_ids()))

    def _search(self) -> None:
        self._browser.filters.search.setFocus()
        self._browser.filters.search.selectAll()

    def _back(self) -> None:
        if not has_focus_within(self._browser.stack):
            self._browser.setFocus()
        elif self._selection.selected:
            self._selection.clear()
        elif self._detail.todo_id is not None:
            self._detail.close()
        else:
            self._browser.filters.search.clear()

    def _show_history(self, todo_id: int) -> None:
        from solo_desktop.ui.document.history import show_history
        from solo_desktop.ui.document.records import TodoRecord

        self._detail.save()
        context = self._view.context
        show_history(
            context, self._view, TodoRecord(context.scope, todo_id), f"History of #{todo_id}"
        )
