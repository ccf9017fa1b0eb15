"""Which todos get a worker next."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core.scope import PERSON, Actor, Scope
from solo_desktop.core.todos.families.tree import ancestors_of, with_descendants
from solo_desktop.core.todos.listing import TodoFilter, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import PRIORITIES, UNMERGED, TodoRow
from solo_desktop.core.work.jobs import open_job
from solo_desktop.core.work.runs import RunState, load_run
from solo_desktop.core.work.settings import ProjectSettings, project_settings
from solo_desktop.store.sqlite import Db

# No todo is assigned to it, so it may take only those that are assigned to nobody.
_NOBODY = Actor(0, "", -1)
_HOLDING = f"""
    SELECT id FROM workplaces INDEXED BY unmerged_workplaces CROSS JOIN todos ON id = todo_id
    WHERE is_unmerged AND holds_dependents AND project_id = ? AND {UNMERGED}
"""
# Events by which a todo became open during the run, without the person asking for it to be done.
_OPENED_DURING_RUN = f"""
    SELECT DISTINCT todo_id FROM events WHERE project_id = :project AND id > :since AND (
        kind IN ('todo_discarded', 'todo_merge_undone')
        OR (NOT :agents_may AND actor_id != {PERSON.id} AND (
            kind IN ('todo_created', 'todo_reopened', 'todo_moved_in')
            OR (kind = 'todo_updated' AND json_extract(changes, '$.status[0]') = 'backlog'))))
"""


class Schedule(NamedTuple):
    """What decides who starts, as it is now."""

    run: RunState
    settings: ProjectSettings
    # The todos that have a stage.
    staged: list[TodoRow]
    in_review: int
    # By todo: a completed blocker whose work is not merged.
    after_unmerged: dict[int, int]
    # Todos that this run leaves to the person.
    left_to_person: set[int]
    # The only todos that the run works on. Empty if it is not limited to some.
    named: set[int]

    def is_chosen(self, todo: TodoRow) -> bool:
        tags = self.run.choice.tags
        is_named = not self.named or todo.id in self.named
        return is_named and (not tags or bool(set(tags) & set(todo.tags)))

    @property
    def places(self) -> int:
        return self.run.choice.workers or self.settings.workers

    @property
    def busy(self) -> list[TodoRow]:
        """A worker that waits on a review, a question or subtasks frees its place."""
        return [
            todo
            for todo in self.staged
            if todo.stage in ("starting", "checking", "merging")
            or (todo.stage == "working" and not todo.is_blocked)
        ]

    @property
    def is_review_full(self) -> bool:
        return self.in_review >= self.settings.review_limit


def load_schedule(scope: Scope, run: RunState | None = None) -> Schedule:
    """`run` stands in for the stored one, to see what it would do."""
    with scope.read() as db:
        run, settings, key = run or load_run(scope), project_settings(scope), (scope.project_id,)
        staged = db.column("SELECT id FROM todos WHERE project_id = ? AND stage IS NOT NULL", key)
        in_review = db.value(
            "SELECT count(*) FROM todos INDEXED BY todos_in_review "
            "WHERE project_id = ? AND in_review AND deleted_at IS NULL",
            key,
        )
        during = {"project": scope.project_id, "since": run.since_event}
        during["agents_may"] = settings.leads_may_dispatch
        opened = db.column(_OPENED_DURING_RUN, during) if run.is_on else []
        after_unmerged, named = _after_unmerged(scope, db), set(run.choice.todo_ids)
        if run.choice.parent_id:
            named.update(with_descendants(db, [run.choice.parent_id]))
        rows = todo_rows(scope, sorted(staged))
    return Schedule(run, settings, rows, in_review, after_unmerged, set(opened), named)


def next_starts(scope: Scope, schedule: Schedule) -> list[int]:
    """Workers that are to go on come first, then queued todos, then the run's ready ones."""
    free = schedule.places - len(schedule.busy)
    if free <= 0 or schedule.run.pause or not schedule.run.is_agreed:
        return []
    starts = [todo.id for todo in schedule.staged if _can_go_on(schedule, todo)]
    if not schedule.is_review_full:
        starts += _queued(scope, schedule)
        starts += ready_todos(scope, schedule, free) if schedule.run.is_on else []
    return starts[:free]


def _after_unmerged(scope: Scope, db: Db) -> dict[int, int]:
    """As with any blocker, a todo's subtasks wait with it, and a parent waits on its subtasks."""
    held = {}
    for blocker_id in db.column(_HOLDING, (scope.project_id,)):
        dependents = db.column(
            "SELECT todo_id FROM dependencies WHERE blocker_id = ?", (blocker_id,)
        )
        for todo_id in (*with_descendants(db, dependents), *ancestors_of(db, blocker_id)):
            held[todo_id] = blocker_id
    return held


def _can_go_on(schedule: Schedule, todo: TodoRow) -> bool:
    waits = todo.is_blocked or todo.snoozed_until or todo.id in schedule.after_unmerged
    return todo.stage == "waiting" and not waits


def _queued(scope: Scope, schedule: Schedule) -> list[int]:
    def is_allowed(todo: TodoRow) -> bool:
        job = open_job(scope, todo.id)
        return schedule.settings.leads_may_dispatch or bool(job and job.by_person)

    queued = [
        todo
        for todo in schedule.staged
        if todo.stage == "queued" and _is_free(todo) and todo.id not in schedule.after_unmerged
    ]
    queued.sort(key=lambda todo: (PRIORITIES.index(todo.pick_priority), todo.sort_path))
    return [todo.id for todo in queued if is_allowed(todo)]


def ready_todos(scope: Scope, schedule: Schedule, count: int) -> Sequence[int]:
    """Those that the run may take, in order. At least `count` of them, if there are so many."""
    choice = schedule.run.choice
    passed_over = {*schedule.after_unmerged, *(todo.id for todo in schedule.staged)}
    passed_over |= schedule.left_to_person
    wanted = TodoFilter(ready=True, takeable=True, for_window=True, tags=choice.tags)
    limit = None if schedule.named else count + len(passed_over)
    ready = todo_ids(scope._replace(actor=_NOBODY), wanted, limit=limit)
    named = schedule.named or set(ready)
    return [each for each in ready if each in named and each not in passed_over]


def _is_free(todo: TodoRow) -> bool:
    """The window's own lease, on a todo that the person has open, holds nothing up."""
    return todo.is_startable and todo.agents_lease is None
