"""Todos in order, by status. Groups that were read before are brought up to date from the events.

Reading 100,000 ids anew would keep a core busy for as long as agents write.
"""

import json
import re
from array import array
from bisect import insort
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from solo_desktop.core.history.events import latest_event_id
from solo_desktop.core.leases.loading import active_leases
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.listing import EVERYTHING, TodoFilter, count_todos, sort_key, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import STATUSES, Status
from solo_desktop.store.sqlite import EACH, Db, each

# Unlike a list of numbers, it is copied, searched and freed in microseconds.
Ids: TypeAlias = "array[int]"
# With more than this to catch up on, reading anew is as quick.
MOST_CHANGES = 300
_SORTS: dict[Status, str] = {**dict.fromkeys(STATUSES, "default"), "completed": "completed-desc"}
_MOVES_NO_TODO = ("comment", "scratchpad", "session")


class Groups(NamedTuple):
    wanted: TodoFilter = EVERYTHING
    # The ids of the groups that were asked for. It is the same object while no todo has changed.
    order: Mapping[Status, Ids] = {}
    counts: Mapping[Status, int] = {}
    # The latest event that they reflect.
    event_id: int = 0
    # Left out of the ready ones, as an agent holds them. A lease can end without an event.
    taken: frozenset[int] = frozenset()

    def place_of(self, todo_id: int) -> tuple[Status, int] | None:
        sought = _packed([todo_id]).tobytes()
        for status, ids in self.order.items():
            packed = ids.tobytes()
            at = packed.rfind(sought)
            # The end of one id and the start of the next can look like a third.
            while at > 0 and at % ids.itemsize:
                at = packed.rfind(sought, 0, at + ids.itemsize - 1)
            if at >= 0:
                return status, at // ids.itemsize
        return None


def todo_groups(
    scope: Scope, wanted: TodoFilter, listed: Sequence[Status], earlier: Groups | None = None
) -> Groups:
    """In the order of lists, but the latest completion first. `#12` finds that todo alone.

    The window's own lease does not stop a todo from being ready: looking must not hide it.
    """
    with scope.read() as db:
        if number := re.fullmatch(r"#(\d{1,15})", wanted.query):
            found = {row.status: [row.id] for row in todo_rows(scope, [int(number[1])])}
            counts = {status: len(found.get(status, ())) for status in STATUSES}
            order = {status: _packed(found.get(status, [])) for status in listed}
            return Groups(wanted, order, counts)
        leases = active_leases(scope) if wanted.ready else []
        taken = frozenset(lease.todo_id for lease in leases if not lease.by_person)
        now = Groups(wanted, event_id=latest_event_id(db), taken=taken)
        if earlier and earlier.wanted == wanted and list(earlier.order) == list(listed):
            changed = _changed_between(db, earlier, now)
            if changed is not None:
                return _caught_up(scope, db, earlier, now, changed)
        return _read_anew(scope, now, listed)


def _read_anew(scope: Scope, now: Groups, listed: Sequence[Status]) -> Groups:
    counts, wanted = _counts(scope, now), _but_for_leases(now.wanted)
    # One query for three groups, as a search costs the same for each query.
    unfinished, order, start = todo_ids(scope, wanted._replace(completed=False)), {}, 0
    if now.taken:
        unfinished = [todo_id for todo_id in unfinished if todo_id not in now.taken]
    for status in STATUSES[:-1]:
        order[status] = unfinished[start : start + counts[status]]
        start += counts[status]
    if "completed" in listed:
        completed = wanted._replace(completed=True)
        order["completed"] = todo_ids(scope, completed, sort=_SORTS["completed"])
    return now._replace(order={status: _packed(order[status]) for status in listed}, counts=counts)


def _changed_between(db: Db, earlier: Groups, now: Groups) -> set[int] | None:
    """The todos that may have come, gone or moved; None if the events cannot tell."""
    if not 0 <= now.event_id - earlier.event_id <= MOST_CHANGES:
        return None
    changed = set(earlier.taken ^ now.taken)
    sql = "SELECT kind, todo_id, json_extract(changes, '$.blocking_ids') FROM events WHERE id > ?"
    for kind, todo_id, waiting in db.rows(sql, (earlier.event_id,)):
        if kind.startswith("todo"):
            changed.update([todo_id], *json.loads(waiting or "[]"))
        elif not kind.startswith(_MOVES_NO_TODO):
            return None
    # Those that wait on a todo are blocked and freed with no event of their own.
    sql = f"SELECT todo_id FROM dependencies WHERE blocker_id IN {EACH} LIMIT {MOST_CHANGES}"
    waiting = db.column(sql, (each(changed),))
    return changed.union(waiting) if len(changed) + len(waiting) < MOST_CHANGES else None


def _caught_up(scope: Scope, db: Db, earlier: Groups, now: Groups, changed: set[int]) -> Groups:
    if not changed:
        return earlier._replace(event_id=now.event_id)
    order = {status: ids[:] for status, ids in earlier.order.items()}
    for status, position in sorted(filter(None, map(earlier.place_of, changed)), reverse=True):
        del order[status][position]
    matching = todo_ids(scope, _but_for_leases(now.wanted), among=changed - now.taken)
    for todo in todo_rows(scope, matching):
        if todo.status in order:
            insort(order[todo.status], todo.id, key=partial(sort_key, db, _SORTS[todo.status]))
    return now._replace(order=order, counts=_counts(scope, now))


def _counts(scope: Scope, now: Groups) -> dict[Status, int]:
    wanted = _but_for_leases(now.wanted)
    counts = count_todos(scope, wanted)
    if now.taken:
        counts["open"] -= len(todo_ids(scope, wanted, among=now.taken))
    return counts


def _but_for_leases(wanted: TodoFilter) -> TodoFilter:
    return wanted._replace(status="open", ready=None, is_blocked=False) if wanted.ready else wanted


def _packed(ids: list[int]) -> Ids:
    return array("q", ids)
