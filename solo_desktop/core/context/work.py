"""The block's lists: the caller's work, everyone else's, and what there is to read."""

from solo_desktop.core.context.parts import Clock, Section, entry, named
from solo_desktop.core.inbox.needs_you import project_needs
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.leases.picking import ready_ids
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.attachments import attached_scratchpads
from solo_desktop.core.scratchpads.loading import count_scratchpads, scratchpad_rows, visible
from solo_desktop.core.sessions.links import session_links
from solo_desktop.core.todos.comments import latest_comments
from solo_desktop.core.todos.listing import TodoFilter, claimed_todos, count_todos, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow

_ASSIGNED, _READY, _OTHERS, _INDEXED = 10, 5, 20, 20
_WAITS = {
    "question": "a question for the person",
    "review": "waits for the person's review",
    "idle": "its worker is idle; waits for the person",
    "stuck": "its worker failed; waits for the person",
    "held": "its merge waits for the person",
    "assigned": "assigned to the person",
    "not_started": "its agent left before starting; free to take",
}


def own_work(scope: Scope, clock: Clock) -> list[Section]:
    claims = [(row, lease) for row in claimed_todos(scope) if (lease := _own_lease(scope, row))]
    held = {row.id for row, _ in claims}
    mine = TodoFilter(completed=False, assignee="me")
    assigned = [each for each in todo_ids(scope, mine) if each not in held]
    return [
        Section(
            "Your claimed todos",
            [_claim(scope, clock, row, lease) for row, lease in claims[:_OTHERS]],
            "claimed by you (todo_list)",
            len(claims[_OTHERS:]),
            essential=True,
        ),
        Section(
            "Assigned to you",
            [_todo(row, row.status) for row in todo_rows(scope, assigned[:_ASSIGNED])],
            "assigned to you (todo_list)",
            len(assigned[_ASSIGNED:]),
        ),
    ]


def project_work(scope: Scope) -> list[Section]:
    others = {
        row.id: _todo(row, f"held by {named(row.agents_lease.holder)}")
        for row in claimed_todos(scope)
        if row.agents_lease and not _own_lease(scope, row)
    }
    for reason, row in project_needs(scope):
        if not _own_lease(scope, row):
            lapsed = row.claim.lapsed
            trouble = f"{reason}; was {named(lapsed.holder)}'s" if lapsed else reason
            others[row.id] = _todo(row, _WAITS.get(reason, trouble))
    counts = count_todos(scope)
    ready = count_todos(scope, TodoFilter(ready=True))["open"]
    blocked = count_todos(scope, TodoFilter(is_blocked=True))["open"]
    summary = (
        f"{counts['in_progress']} in progress, {counts['open']} open ({ready} ready, {blocked} "
        f"blocked), {counts['backlog']} in the backlog, {counts['completed']} completed."
    )
    upcoming = [_todo(row) for row in todo_rows(scope, ready_ids(scope, limit=_READY))]
    listed = list(others.values())
    return [
        Section(
            "Held, stalled or waiting", listed[:_OTHERS], "held or waiting", len(listed[_OTHERS:])
        ),
        _unmerged(scope),
        Section("Ready next (todo_next takes one)", upcoming, "ready (todo_list)"),
        Section("Counts", [summary], "line of counts"),
    ]


def _unmerged(scope: Scope) -> Section:
    ids = todo_ids(scope, TodoFilter(unmerged=True), sort="completed-desc")
    entries = [
        entry(f"#{row.id} {named(row.title)}", named(row.work.branch) if row.work else "")
        for row in todo_rows(scope, ids[:_READY])
    ]
    rest = "not merged (todo_list, unmerged true)"
    return Section("Completed, but not merged", entries, rest, len(ids[_READY:]))


def index_section(scope: Scope, clock: Clock) -> list[Section]:
    attached = attached_scratchpads(scope, scope.actor.session_id)
    with scope.read() as db:
        # The index is sorted by `pinned` before the time, so each value is read on its own.
        run = (
            f"SELECT * FROM (SELECT id, updated_at FROM scratchpads s "
            f"WHERE {visible(scope, indexed=True)} "
            f"AND archived = 0 AND pinned = ? ORDER BY updated_at DESC LIMIT {_INDEXED})"
        )
        newest = db.column(
            f"{run} UNION ALL {run} ORDER BY updated_at DESC LIMIT {_INDEXED}", (0, 1)
        )
    pads = attached + [pad for pad in scratchpad_rows(scope, newest) if pad not in attached]
    entries = [
        entry(
            f"note {pad.key}" if pad.key else f"scratchpad {pad.id}: {named(pad.name)}",
            "attached" if pad in attached else "",
            clock.age(pad.updated_at),
            f"~{pad.tokens} tokens",
        )
        for pad in pads
    ]
    more = count_scratchpads(scope) - sum(not pad.archived for pad in pads)
    links = [
        entry(shortened(link.target, 300), "" if link.is_file else named(link.title))
        for link in session_links(scope, scope.actor.session_id)
    ]
    return [
        Section("Notes and scratchpads", entries, "notes and scratchpads (scratchpad_list)", more),
        Section("Links and files from the person", links, "links and files"),
    ]


def _own_lease(scope: Scope, row: TodoRow) -> Lease | None:
    lease = row.claim.of_agent
    return (
        lease if lease and lease.actor_id == scope.actor.id and not scope.actor.anonymous else None
    )


def _claim(scope: Scope, clock: Clock, row: TodoRow, lease: Lease) -> str:
    time_left = clock.left(lease.expires_at) if lease.active else "lease ended: todo_lease_renew"
    text = _todo(row, time_left, f"token {lease.token}")
    for comment in latest_comments(scope, row.id, 1):
        author = "the person" if comment.by_person else named(comment.author)
        text += f"\n  Last comment, by {author}:\n  > {shortened(comment.body, 300)}"
    return text


def _todo(row: TodoRow, *facts: str) -> str:
    return entry(
        f"#{row.id} {named(row.title)}",
        "" if row.pick_priority == "medium" else f"{row.pick_priority} priority",
        f"part of #{row.parent_id}" if row.parent_id else "",
        f"{row.progress} subtasks completed" if row.subtask_count else "",
        "blocked" if row.is_blocked else "",
        *facts,
    )
