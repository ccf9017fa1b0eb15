"""Putting agents to work on todos, and taking them off again."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.browsing import is_for_an_agent
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.stages import UNDER_WAY, is_reserved
from solo_desktop.core.work.steering import can_start
from solo_desktop.errors import SoloError
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.running.starting import WorkerStarter, pick_agent
from solo_desktop.ui.views.todos import actions
from solo_desktop.ui.views.todos.commands import Ids
from solo_desktop.ui.views.todos.detail_slot import DetailSlot

# Whether each is offered for a todo.
AGENT_ACTIONS: dict[Action, Callable[[TodoRow], bool]] = {
    actions.START_WORKER: can_start,
    actions.START_WITH: lambda todo: can_start(todo) and not is_reserved(todo.stage),
    actions.START_AGENT: is_for_an_agent,
    actions.STOP_WORKER: lambda todo: todo.stage in UNDER_WAY,
    actions.TERMINAL: lambda todo: is_reserved(todo.stage) or todo.agents_lease is not None,
}


class AgentCommands:
    def __init__(self, context: ViewContext, widget: QWidget, detail: DetailSlot) -> None:
        self._context, self._widget, self._detail = context, widget, detail
        self._project_id = context.scope.project_id

    def start_workers(self, ids: Ids, agent: str = "") -> None:
        self._detail.save()
        WorkerStarter(self._context, self._widget, self._project_id).start(ids, agent)

    def start_workers_with(self, ids: Ids, position: QPoint) -> None:
        pick_agent(self._context, self._widget, partial(self.start_workers, ids), position)

    def stop_workers(self, ids: Ids) -> None:
        RunCommands(self._context, self._project_id).stop_workers(ids)

    def open_terminal(self, ids: Ids) -> None:
        RunCommands(self._context, self._project_id).open_terminal(ids[0])

    def start_in_folder(self, ids: Ids) -> None:
        """One on each that an agent can start on now."""

        def start(todo_ids: Ids) -> None:
            self._detail.save()
            for todo_id in todo_ids:
                self._detail.lease.give_way(todo_id)
                self._context.start_agent(todo_id)

        def check(rows: list[TodoRow]) -> None:
            free = [row.id for row in rows if is_for_an_agent(row) and not row.is_blocked]
            if not free:
                message = "No agent was started: they are all blocked, taken or completed."
                self._context.show_error(SoloError("invalid", message))
            start(free)

        if len(ids) == 1:
            start(ids)
        else:
            self._context.read(
                self._widget, partial(todo_rows, self._context.scope, ids), check, "agents"
            )
