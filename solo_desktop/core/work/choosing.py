"""What the person can choose for workers to do, and how much work each choice holds."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.families.tree import with_descendants
from solo_desktop.core.todos.listing import todo_tags
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import COMPLETED, TodoRow
from solo_desktop.core.work.runs import RunChoice, RunState, load_run, save_run
from solo_desktop.core.work.scheduling import load_schedule, ready_todos
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.core.work.steering import can_start

MOST_COUNTED = 100
_MOST_PARENTS = 200
_PARENTS = f"""
    SELECT id FROM todos WHERE id IN (SELECT parent_id FROM subtasks WHERE status != {COMPLETED})
    AND +project_id = ? AND status != {COMPLETED} ORDER BY id DESC LIMIT {_MOST_PARENTS}
"""


class RunScopes(NamedTuple):
    tags: list[str]
    # The latest todos that have unfinished subtasks.
    parents: list[TodoRow]


def run_scopes(scope: Scope) -> RunScopes:
    with scope.read() as db:
        return RunScopes(
            todo_tags(scope), todo_rows(scope, db.column(_PARENTS, (scope.project_id,)))
        )


def count_ready(scope: Scope, choice: RunChoice) -> int:
    """How many todos a run with this choice could start on now, up to `MOST_COUNTED`."""
    with scope.read():
        schedule = load_schedule(scope, RunState(choice=choice))
        return min(len(ready_todos(scope, schedule, MOST_COUNTED)), MOST_COUNTED)


def todos_to_start(scope: Scope, todo_ids: Sequence[int]) -> list[int]:
    """Those of these that can get a worker, with the open subtasks that they would wait on."""
    with scope.read() as db:
        family = dict.fromkeys((*todo_ids, *with_descendants(db, list(todo_ids))))
        rows, asked = todo_rows(scope, family), set(todo_ids)
    return [
        todo.id
        for todo in rows
        if can_start(todo) and (todo.id in asked or (todo.status == "open" and not todo.assignees))
    ]


def set_worker_count(scope: Scope, count: int) -> None:
    """It also replaces the count that a run was started with."""
    with scope.write():
        change_project_settings(scope, workers=count)
        if (run := load_run(scope)).choice.workers:
            save_run(scope, run._replace(choice=run.choice._replace(workers=None)))
