"""Pausing and stopping one project's workers, and going to a worker's terminal."""

from collections.abc import Callable, Sequence
from functools import partial

from solo_desktop.core.limits import numbered
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.work import steering
from solo_desktop.core.work.hosting import projects_with_runs
from solo_desktop.core.work.jobs import latest_job, session_id_of
from solo_desktop.core.work.runs import RunChoice, end_run, load_run, pause_run
from solo_desktop.core.work.stages import UNDER_WAY
from solo_desktop.errors import SoloError
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext


class RunCommands:
    """Nothing asks first, since nothing is lost: each message offers the way back."""

    def __init__(self, context: ViewContext, project_id: int) -> None:
        self._context, self._scope = context, Scope(context.store, project_id)
        project = context.live.project(project_id)
        self._name = project.name if project else "this project"

    def pause_or_resume(self) -> None:
        def work() -> str:
            with self._scope.write():
                self._require_run()
                if load_run(self._scope).pause:
                    steering.resume_run(self._scope)
                    return f"Resumed {self._name}"
                pause_run(self._scope)
                return f"Paused {self._name}. Running workers carry on, and no other starts."

        self._context.write(work, self._context.toast)

    def switch_off(self) -> None:
        def work() -> bool:
            end_run(self._scope)
            return self._has_run()

        def say(has_workers: bool) -> None:
            if has_workers:
                text = "The run takes no more todos. Its workers finish those that they have."
                self._context.toast(text, ("Stop them", self.stop))

        self._context.write(work, say)

    def stop(self, then: Callable[[], object] | None = None) -> None:
        def work() -> tuple[RunChoice | None, list[int]]:
            with self._scope.write():
                self._require_run()
                run = load_run(self._scope)
                return run.choice if run.is_on else None, steering.stop_run(self._scope)

        def say(stopped: tuple[RunChoice | None, list[int]]) -> None:
            text = f"Stopped {self._name}. Each worker's files are kept."
            self._context.toast(text, ("Start again", partial(self._start_again, *stopped)))
            if then:
                then()

        self._context.write(work, say)

    def stop_workers(
        self, todo_ids: Sequence[int], then: Callable[[], object] | None = None
    ) -> None:
        def work() -> list[int]:
            with self._scope.write():
                ids = [row.id for row in todo_rows(self._scope, todo_ids) if row.stage in UNDER_WAY]
                if not ids:
                    raise SoloError("invalid", f"No worker is at work on {numbered(todo_ids)}.")
                for todo_id in ids:
                    steering.stop_worker(self._scope, todo_id)
                return ids

        def say(ids: list[int]) -> None:
            again = ("Start again", partial(self._start_again, None, ids))
            self._context.toast(f"Stopped {numbered(ids)}. Any work so far is kept.", again)
            if then:
                then()

        self._context.write(work, say)

    def open_terminal(self, todo_id: int) -> None:
        """That of the agent that holds the todo, or else of its latest worker."""

        def find() -> int:
            lease, job = (
                load_todo(self._scope, todo_id).agents_lease,
                latest_job(self._scope, todo_id),
            )
            session_id = lease.session_id if lease else job and session_id_of(self._scope, job)
            if not session_id:
                raise SoloError("not_found", f"No agent has started on #{todo_id} yet.")
            return session_id

        self._context.read(self._context.services, find, self.open_session, key="terminal")

    def open_session(self, session_id: int) -> None:
        project_id = self._scope.project_id
        self._context.go(Place("agents", session_id, project_id=project_id, intent="terminal"))

    def _start_again(self, choice: RunChoice | None, todo_ids: list[int]) -> None:
        def work() -> None:
            with self._scope.write():
                steering.start_workers(self._scope, todo_ids)
                if choice is not None:
                    steering.start_run(self._scope, choice)

        self._context.write(work)

    def _has_run(self) -> bool:
        return self._scope.project_id in projects_with_runs(self._context.store)

    def _require_run(self) -> None:
        if not self._has_run():
            raise SoloError("invalid", f"No run is on in {self._name}, and no worker is at work.")
