"""What agents have done since the person last looked. Each record is listed under one topic."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

from solo_desktop.core.history.events import latest_event_id, select_events
from solo_desktop.core.inbox.needs_you import last_heard
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import PERSON, RecordKind, Scope
from solo_desktop.core.todos.comments import select_comments
from solo_desktop.core.todos.listing import claimed_todos
from solo_desktop.core.todos.loading import load_todos
from solo_desktop.core.todos.model import COMPLETED, Todo, Work
from solo_desktop.core.work.jobs import select_jobs
from solo_desktop.core.work.outlook import reason_of
from solo_desktop.core.work.scheduling import load_schedule
from solo_desktop.core.work.stages import AT_REST, STAGE_LABELS
from solo_desktop.core.work.workplaces import find_workplace, job_behind, unmerged_workplaces
from solo_desktop.store.sqlite import EACH, Db, each

# In the order of the report.
Topic = Literal[
    "merged",
    "not_merged",
    "completed",
    "review",
    "asked",
    "stalled",
    "created",
    "worked_on",
    "scratchpads",
    "deleted",
]
# These two bound the cost of a report, however long the person has been away.
MOST_CHANGES = 20_000
MOST_ENTRIES = 100

_NEWS = f"""
    SELECT id, at, kind, todo_id, scratchpad_id, changes FROM events
    WHERE project_id = :project AND id > :after AND at >= :since AND actor_id != {PERSON.id}
        AND NOT undone AND kind != 'comment_seen' AND kind NOT GLOB '*_moved_out'
        AND coalesce(todo_id, scratchpad_id) IS NOT NULL
"""
_TODOS = f"""
    SELECT CASE WHEN t.deleted_at IS NOT NULL THEN iif(deleted, 'deleted', NULL)
        WHEN t.options IS NOT NULL THEN iif(asked, 'asked', NULL)
        WHEN t.in_review THEN 'review'
        WHEN t.status = {COMPLETED} AND merged THEN 'merged'
        WHEN t.status = {COMPLETED} AND finished THEN 'completed'
        WHEN created THEN 'created' ELSE 'worked_on' END, t.id
    FROM (SELECT todo_id, max(id) AS latest, sum(kind = 'todo_deleted') AS deleted,
            sum(kind = 'todo_asked') AS asked, sum(kind = 'todo_created') AS created,
            sum(kind = 'todo_seen_merged' OR kind = 'todo_merged'
                AND json_extract(changes, '$.trailer[1]') IS NOT NULL) AS merged,
            sum(kind IN ('todo_completed', 'todo_review_requested', 'todo_merged')) AS finished
        FROM ({_NEWS}) WHERE todo_id IS NOT NULL GROUP BY todo_id)
    CROSS JOIN todos t ON t.id = todo_id ORDER BY latest DESC
"""
_SCRATCHPADS = f"""
    SELECT iif(s.deleted_at IS NULL, 'scratchpads', iif(deleted, 'deleted', NULL)), s.id
    FROM (SELECT scratchpad_id, max(id) AS latest, sum(kind = 'scratchpad_deleted') AS deleted
        FROM ({_NEWS}) WHERE scratchpad_id IS NOT NULL GROUP BY scratchpad_id)
    CROSS JOIN scratchpads s ON s.id = scratchpad_id ORDER BY latest DESC
"""
_FINISHING = ("todo_completed", "todo_review_requested", "todo_merge_requested")
_EVENTS_OF_TOPIC = {
    "merged": _FINISHING,
    "not_merged": _FINISHING,
    "completed": _FINISHING,
    "review": ("todo_review_requested", "todo_merge_requested"),
    "asked": ("todo_asked",),
    "created": ("todo_created",),
    "deleted": ("todo_deleted", "scratchpad_deleted"),
}


class Entry(NamedTuple):
    kind: RecordKind
    id: int
    title: str
    agents: tuple[str, ...]
    at: float
    # In a word or two: `abandoned`, `answered`, `3 changes`.
    state: str = ""
    # The closing comment, the answer, or the latest comment.
    comment: str = ""
    work: Work | None = None


class CatchUp(NamedTuple):
    # What `mark_looked` takes, once the person has seen this.
    cursor: int
    # When the first change in it was made.
    start: float | None
    # Earlier changes than the latest `MOST_CHANGES` are left out.
    is_cut: bool
    topics: dict[Topic, Listed[Entry]]


class _Period(NamedTuple):
    project: int
    after: int
    since: float


def catch_up(scope: Scope, since: float | None = None) -> CatchUp:
    """From the person's last look, unless `since` gives a time. Stalled work is always in it,
    and so is a worker's that cannot be merged."""
    with scope.read() as db:
        period, is_cut = _period(scope, db, since)
        standing = {"stalled": list(_stalled(scope, db)), "not_merged": list(_not_landed(scope))}
        listed_already = {entry.id for entries in standing.values() for entry in entries}
        unmerged = {place.todo_id for place in unmerged_workplaces(scope)}
        records: dict[str, list[tuple[RecordKind, int]]] = defaultdict(list)
        for topic, todo_id in db.rows(_TODOS, period._asdict()):
            if todo_id not in listed_already:
                is_unmerged = todo_id in unmerged and topic in ("merged", "completed")
                records["not_merged" if is_unmerged else topic].append(("todo", todo_id))
        for topic, pad_id in db.rows(_SCRATCHPADS, period._asdict()):
            records[topic].append(("scratchpad", pad_id))
        topics: dict[Topic, Listed[Entry]] = {}
        for topic in get_args(Topic):
            first, shown = standing.get(topic, []), records[topic][:MOST_ENTRIES]
            entries = [*first, *_entries(scope, db, period, topic, shown)]
            if entries:
                topics[topic] = Listed(entries[:MOST_ENTRIES], len(first) + len(records[topic]))
        start = db.value(f"SELECT at FROM ({_NEWS}) ORDER BY id LIMIT 1", period._asdict())
        return CatchUp(latest_event_id(db), start, is_cut, topics)


def mark_looked(scope: Scope, cursor: int) -> None:
    scope.require_person("mark activity as read")
    with scope.write() as db:
        sql = "UPDATE projects SET looked_at_event = ? WHERE id = ? AND looked_at_event < ?"
        db.execute(sql, (cursor, scope.project_id, cursor))


def _period(scope: Scope, db: Db, since: float | None) -> tuple[_Period, bool]:
    key = (scope.project_id,)
    looked = db.value("SELECT looked_at_event FROM projects WHERE id = ?", key) or 0
    after = looked if since is None else 0
    cut = "WHERE e.project_id = ? AND e.id > ? ORDER BY e.id DESC LIMIT 1 OFFSET ?"
    cut = f"WHERE e.id = (SELECT id FROM events e {cut})"
    for left_out in select_events(db, cut, (*key, after, MOST_CHANGES)):
        return _Period(scope.project_id, left_out.id, since or 0), left_out.at >= (since or 0)
    return _Period(scope.project_id, after, since or 0), False


def _stalled(scope: Scope, db: Db) -> Iterator[Entry]:
    for todo in claimed_todos(scope):
        if todo.trouble and (lease := todo.claim.lapsed):
            comment = _agents_last_word(scope, todo.id)
            heard_at = last_heard(db, lease)
            yield Entry(
                "todo", todo.id, todo.title, (lease.holder,), heard_at, todo.trouble, comment
            )


def _not_landed(scope: Scope) -> Iterator[Entry]:
    for todo in load_schedule(scope).staged:
        if todo.stage and todo.stage in ("held", *AT_REST):
            state, why = STAGE_LABELS[todo.stage].lower(), reason_of(scope, todo)
            yield Entry("todo", todo.id, todo.title, (), todo.updated_at, state, why)


def _entries(
    scope: Scope, db: Db, period: _Period, topic: Topic, records: list[tuple[RecordKind, int]]
) -> list[Entry]:
    """In the order of `records`."""
    entries: dict[tuple[RecordKind, int], Entry] = {}
    for kind in {kind for kind, _ in records}:
        ids = [record_id for its_kind, record_id in records if its_kind == kind]
        found = _who_and_when(db, period, _EVENTS_OF_TOPIC.get(topic, ()), kind, ids)
        if kind == "todo" and topic not in ("created", "deleted"):
            found = _with_comments(scope, topic, found)
        entries |= {(kind, entry.id): entry for entry in found}
    return [entries[record] for record in records]


def _who_and_when(
    db: Db, period: _Period, event_kinds: Sequence[str], kind: RecordKind, ids: list[int]
) -> list[Entry]:
    """With no `event_kinds`, all changes count, and the state says how many there were."""
    by_record: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for row in db.records(
        f"SELECT {kind}_id AS id, name, max(at) AS at, count(*) AS changes "
        f"FROM events INDEXED BY events_by_{kind} JOIN actors a ON a.id = actor_id "
        f"WHERE {kind}_id IN {EACH} AND events.id > ? AND at >= ? "
        f"AND actor_id != {PERSON.id} AND NOT undone AND kind != 'comment_seen' "
        f"AND (? OR kind IN {EACH}) GROUP BY {kind}_id, name ORDER BY max(at) DESC",
        (each(ids), period.after, period.since, not event_kinds, each(event_kinds)),
    ):
        by_record[row["id"]].append(row)
    title_column = "title" if kind == "todo" else "name"
    sql = f"SELECT id, {title_column}, updated_at FROM {kind}s WHERE id IN {EACH}"
    entries = []
    for record_id, title, changed_at in db.rows(sql, (each(ids),)):
        rows = by_record[record_id]
        agents = tuple(row["name"] for row in rows)
        at = max((row["at"] for row in rows), default=changed_at)
        state = "" if event_kinds else _changes(row["changes"] for row in rows)
        entries.append(Entry(kind, record_id, title, agents, at, state))
    return entries


def _with_comments(scope: Scope, topic: Topic, entries: list[Entry]) -> list[Entry]:
    if topic == "worked_on":
        return [entry._replace(comment=_agents_last_word(scope, entry.id)) for entry in entries]
    todos = load_todos(scope, [entry.id for entry in entries])
    closing_ids = each(todo.closing_comment_id or 0 for todo in todos)
    comments = select_comments(scope, f"AND c.id IN {EACH}", [closing_ids])
    bodies: dict[int | None, str] = {comment.id: comment.body for comment in comments}
    jobs = select_jobs(scope, f"todo_id IN {EACH}", each(todo.id for todo in todos))
    with_jobs = {job.todo_id for job in jobs}

    def filled(entry: Entry, todo: Todo) -> Entry:
        if topic == "asked":
            is_answered = todo.status == "completed"
            entry = entry._replace(state="answered" if is_answered else "not answered")
        elif topic == "not_merged":
            entry = entry._replace(state="completed")
        if todo.id in with_jobs and (
            job := job_behind(scope, todo.id, find_workplace(scope, todo.id))
        ):
            # A worker is named after its todo, which says nothing new here.
            entry = entry._replace(agents=(f"{job.agent} worker",))
        return entry._replace(comment=bodies.get(todo.closing_comment_id, ""), work=todo.work)

    return [filled(entry, todo) for entry, todo in zip(entries, todos, strict=True)]


def _agents_last_word(scope: Scope, todo_id: int) -> str:
    clauses = "AND c.todo_id = ? AND c.author_id != ? ORDER BY c.id DESC LIMIT 1"
    return "".join(each.body for each in select_comments(scope, clauses, [todo_id, PERSON.id]))


def _changes(counts: Iterable[int]) -> str:
    total = sum(counts)
    return f"{total:,} changes" if total > 1 else ""
