"""What a project's run is doing, and why it waits, in words."""

from typing import NamedTuple

from solo_desktop.core.limits import numbered
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.states import state_of
from solo_desktop.core.times import local
from solo_desktop.core.todos.listing import TodoFilter, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.idle import idle_state
from solo_desktop.core.work.jobs import open_job
from solo_desktop.core.work.runs import RunState
from solo_desktop.core.work.scheduling import Schedule, load_schedule, next_starts
from solo_desktop.core.work.stages import STAGE_LABELS

_MOST_LISTED = 200


class Holdup(NamedTuple):
    todo: TodoRow
    # Why nothing happens to it, such as `waits on #3`.
    why: str


class Outlook(NamedTuple):
    run: RunState
    # The todos whose workers take up a place, and how many places there are.
    busy: list[TodoRow]
    places: int
    # Those of the busy ones that do nothing until the person answers them.
    need_person: list[int]
    # Something is under way, or is about to start.
    is_moving: bool
    # One line, such as `2 of 3 workers are busy. #4 waits for your review.`
    summary: str
    # The todos of the run, and those with a stage, that are not moving.
    unfinished: list[Holdup]


def outlook(scope: Scope) -> Outlook:
    with scope.read():
        schedule = load_schedule(scope)
        moving = {*(todo.id for todo in schedule.busy), *next_starts(scope, schedule)}
        unfinished = [
            Holdup(todo, _why(scope, schedule, todo))
            for todo in _todos(scope, schedule)
            if todo.id not in moving
        ]
        stopped = [todo.id for todo in schedule.busy if _needs_person(scope, todo)]
    summary = _summary(schedule, stopped, unfinished, is_moving=bool(moving))
    run, busy, places = schedule.run, schedule.busy, schedule.places
    return Outlook(run, busy, places, stopped, bool(moving), summary, unfinished)


def why_waiting(scope: Scope, todo: TodoRow) -> str:
    """Of a todo that has a stage, such as `waits on #3`. Empty if nothing holds it up."""
    with scope.read():
        schedule = load_schedule(scope)
        is_moving = todo.id in (*(each.id for each in schedule.busy), *next_starts(scope, schedule))
        return "" if is_moving or todo.stage is None else _why(scope, schedule, todo)


def reason_of(scope: Scope, todo: TodoRow) -> str:
    """Why a worker's todo needs the person. Empty for an ordinary review."""
    if state := idle_state(scope, todo):
        return state.last_words
    job = open_job(scope, todo.id) if todo.stage in ("stuck", "held", "review") else None
    reason = job.reason if job else ""
    return reason or ("An agent gave the todo up." if todo.stage == "stuck" else "")


def _needs_person(scope: Scope, todo: TodoRow) -> bool:
    lease = todo.agents_lease
    return bool(
        lease and (idle_state(scope, todo) or state_of(scope, lease.session_id).needs_person)
    )


def _todos(scope: Scope, schedule: Schedule) -> list[TodoRow]:
    choice = schedule.run.choice
    ids = sorted(schedule.named)
    if schedule.run.is_on and not ids:
        for status in ("in_progress", "open"):
            ids += todo_ids(scope, TodoFilter(status=status, tags=choice.tags), limit=_MOST_LISTED)
    # Like the Backlog itself, what is shelved or snoozed is no part of a run that did not name it.
    rows = {
        todo.id: todo
        for todo in (*schedule.staged, *todo_rows(scope, ids))
        if todo.stage or todo.id in choice.todo_ids or not (todo.shelved_with or todo.snoozed_until)
    }
    return [
        todo for todo in rows.values() if todo.status != "completed" and schedule.is_chosen(todo)
    ]


def _why(scope: Scope, schedule: Schedule, todo: TodoRow) -> str:
    reason = reason_of(scope, todo).partition("\n")[0]
    if todo.in_review:
        return f"waits for your review{f': {reason}' if reason else ''}"
    if todo.stage in ("stuck", "held"):
        return f"needs you: {reason}"
    if todo.stage in ("stopped", "halted"):
        return f"is {STAGE_LABELS[todo.stage].lower()}"
    if todo.waiting_on:
        return f"waits on {numbered(todo.waiting_on)}"
    if todo.is_blocked:
        shelved = todo.shelved_with
        return f"is in the Backlog with #{shelved}" if shelved else "waits on its subtasks"
    if todo.snoozed_until:
        return f"is snoozed until {local(todo.snoozed_until)}"
    if todo.id in schedule.after_unmerged:
        return f"waits until the work on #{schedule.after_unmerged[todo.id]} is merged"
    return (todo.stage is None and _why_passed_over(schedule, todo)) or _why_no_place(
        schedule, todo
    )


def _why_passed_over(schedule: Schedule, todo: TodoRow) -> str:
    if todo.is_question:
        return "waits for your answer"
    if todo.status == "backlog":
        return "is in the Backlog"
    if todo.agents_lease:
        return f"is held by {todo.agents_lease.holder}"
    if todo.status == "in_progress":
        return f"is {todo.trouble or 'in progress'}, without a worker"
    if todo.assignees:
        return f"is assigned to {todo.assignees[0].name}"
    if todo.id in schedule.left_to_person:
        return "was added or reopened during this run, and waits for you to start it"
    return "" if todo.is_startable else "is not ready yet"


def _why_no_place(schedule: Schedule, todo: TodoRow) -> str:
    if schedule.run.pause:
        return "waits while the run is paused"
    if len(schedule.busy) < schedule.places and schedule.is_review_full:
        return "waits until you have reviewed more, since review_limit is reached"
    if todo.stage == "queued" and len(schedule.busy) < schedule.places:
        return "is queued, and waits for you to start it"
    return "waits for a free worker"


def _summary(
    schedule: Schedule, need_person: list[int], unfinished: list[Holdup], *, is_moving: bool
) -> str:
    busy = len(schedule.busy)
    parts = [f"Paused. {schedule.run.pause}"] if schedule.run.pause else []
    if busy:
        parts.append(f"{busy} of {schedule.places} workers {'is' if busy == 1 else 'are'} busy.")
    if need_person:
        parts.append(
            f"{numbered(need_person, 3)} {'needs' if len(need_person) == 1 else 'need'} you."
        )
    if unfinished and busy < schedule.places and not schedule.run.pause:
        # A todo that only waits on another is not the cause.
        first = min(unfinished, key=lambda each: each.todo.is_blocked)
        parts.append(f"#{first.todo.id} {first.why.rstrip('.')}.")
    if not parts and schedule.run.is_on and not is_moving:
        parts.append("No todo is left to do.")
    return " ".join(parts)
