"""Starting workers, on some todos or as a run, once the project is ready and the person agrees."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from solo_desktop.agents.launch import AGENT_TITLES, available_agents
from solo_desktop.core.limits import numbered
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.choosing import todos_to_start
from solo_desktop.core.work.jobs import open_job
from solo_desktop.core.work.outlook import why_waiting
from solo_desktop.core.work.runs import RunChoice, agree
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.core.work.steering import start_run, start_workers
from solo_desktop.errors import SoloError
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.running.consent import ConsentDialog
from solo_desktop.ui.widgets.dialogs import Dialog, confirm
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.widgets.labels import WrappingLabel
from solo_desktop.ui.wording import counted

if TYPE_CHECKING:
    from solo_desktop.workers.running.first_start import Readiness

WORKER_TITLES = AGENT_TITLES | {"scripted": "Scripted agent"}
_UNASKED = 3


def usual_agent(context: ViewContext) -> str:
    """The demo must work with no agent installed, and spend nothing."""
    return "scripted" if context.services.demo else context.settings.default_agent


def pick_agent(
    context: ViewContext,
    anchor: QWidget,
    on_pick: Callable[[str], object],
    at: QPoint | None = None,
) -> None:
    def offer(installed: list[str]) -> None:
        agents = [each for each in installed if each != "shell"]
        agents += ["scripted"] if context.services.demo else []
        choices = [PickerChoice(each, WORKER_TITLES[each], icon="terminal") for each in agents]
        if not choices:
            message = "No agent is installed. Install one, or set your own in Settings, Agents."
            context.show_error(SoloError("not_found", message))
        elif anchor.isVisible():
            Picker(anchor, "Which agent?", choices, on_pick).open(at)

    context.read(anchor, partial(available_agents, context.settings.agent_command), offer, "agents")


class WorkerStarter:
    def __init__(self, context: ViewContext, widget: QWidget, project_id: int) -> None:
        self._context, self._widget = context, widget
        self._scope = Scope(context.store, project_id)

    def start(
        self, todo_ids: Sequence[int], agent: str = "", then: Callable[[], object] | None = None
    ) -> None:
        """With no `agent`, a todo that has a worker keeps it, and the others get the usual one."""
        work = partial(self._plan, todo_ids, agent or usual_agent(self._context), bool(agent))
        check = partial(self._confirm, list(todo_ids), agent, then)
        failed = partial(self._explain, list(todo_ids))
        self._context.read(self._widget, work, check, f"start {list(todo_ids)}", failed)

    def run(self, choice: RunChoice) -> None:
        choice = choice._replace(agent=choice.agent or usual_agent(self._context))

        def switch_on(readiness: "Readiness") -> None:
            self._write_once_agreed(readiness, partial(start_run, self._scope, choice))

        work = partial(self._readiness, choice.agent)
        self._context.read(self._widget, work, switch_on, "run", partial(self._explain, []))

    def _readiness(self, agent: str) -> "Readiness":
        from solo_desktop.workers.running.first_start import check_readiness

        return check_readiness(self._scope, agent)

    def _plan(
        self, todo_ids: Sequence[int], agent: str, is_chosen: bool
    ) -> tuple[list[int], "Readiness"]:
        ids = todos_to_start(self._scope, todo_ids)
        job = open_job(self._scope, ids[0]) if len(ids) == 1 and not is_chosen else None
        return ids, self._readiness(job.agent if job and job.agent else agent)

    def _confirm(
        self,
        asked: list[int],
        agent: str,
        then: Callable[[], object] | None,
        plan: tuple[list[int], "Readiness"],
    ) -> None:
        ids, readiness = plan
        work = partial(self._queue, ids, agent or usual_agent(self._context))
        start = partial(
            self._write_once_agreed, readiness, work, partial(self._announce, ids, then)
        )
        left_out = [each for each in asked if each not in ids]
        passed_over = f"{numbered(left_out)} cannot have one: taken, finished or waiting for you."
        if not ids:
            self._context.show_error(SoloError("invalid", f"No worker started. {passed_over}"))
        elif ids == asked and len(ids) <= _UNASKED:
            start()
        else:
            text = f"One for each of {numbered(ids)}, as each becomes ready and a place is free."
            text += f"\n{passed_over}" if left_out else ""
            confirm(self._widget, f"Start {counted(len(ids), 'worker')}?", text, "Start", start)

    def _queue(self, ids: list[int], agent: str) -> str:
        """Returns why the todo has to wait, if there is only one and it has to."""
        start_workers(self._scope, ids, agent)
        return why_waiting(self._scope, load_todo(self._scope, ids[0])) if len(ids) == 1 else ""

    def _announce(self, ids: list[int], then: Callable[[], object] | None, why: object) -> None:
        if len(ids) > 1:
            watch = partial(self._context.go, Place("running"))
            self._context.toast(f"Queued {counted(len(ids), 'todo')} for workers", ("Watch", watch))
        elif why:
            self._context.toast(f"#{ids[0]} is queued, and {why}")
        else:
            show = partial(RunCommands(self._context, self._scope.project_id).open_terminal, ids[0])
            self._context.toast(f"Starting a worker on #{ids[0]}", ("Terminal", show))
        if then:
            then()

    def _write_once_agreed(
        self,
        readiness: "Readiness",
        work: Callable[[], object],
        then: Callable[[object], object] | None = None,
    ) -> None:
        def write(review: bool | None = None) -> None:
            def agree_and_work() -> object:
                with self._scope.write():
                    if review is not None:
                        change_project_settings(self._scope, review=review)
                        agree(self._scope, readiness.target)
                    return work()

            self._context.write(agree_and_work, then, owner=self._widget)

        project = self._context.live.project(self._scope.project_id)
        if not readiness.to_agree:
            write()
        elif project:
            settings = partial(self._open_settings, "workers")
            ConsentDialog(self._widget, project.name, readiness.to_agree, write, settings).open()

    def _explain(self, todo_ids: list[int], error: SoloError) -> None:
        """The project's own folder is offered, and never taken in place of a worktree unasked."""
        dialog = Dialog(self._widget, "No worker can start")
        dialog.body.addWidget(WrappingLabel(error.message))

        def offer(title: str, action: Callable[[], object]) -> None:
            dialog.add_button(title, dialog.accept).clicked.connect(lambda: action())

        def start_in_folder() -> None:
            for todo_id in todo_ids:
                project_id = self._scope.project_id
                self._context.go(Place("agents", todo_id, project_id=project_id, intent="start"))

        if todo_ids:
            offer("Start in the project's folder", start_in_folder)
        offer("Settings", partial(self._open_settings, "workers"))
        dialog.add_button("Close", dialog.reject, "primary").setFocus()
        dialog.open()

    def _open_settings(self, page: str) -> None:
        self._context.go(Place("settings", section=page, project_id=self._scope.project_id))
