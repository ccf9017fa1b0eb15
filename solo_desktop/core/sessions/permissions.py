"""Tool calls that an agent's client is asking the person about, and the person's answers.

The client's hook records a request and waits. An answer given here goes back through that hook.
"""

from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import select_sessions
from solo_desktop.errors import SoloError
from solo_desktop.store.database import LockBusyError, Store
from solo_desktop.store.sqlite import Db

# A longer subject is shown cut, so it cannot be allowed from here.
_LONGEST_SUBJECT = _LONGEST_DETAIL = 20_000


class ToolUse(NamedTuple):
    # The client's name for the tool, such as Bash or Edit.
    tool: str
    # The exact command, file or URL. For any other tool, its arguments.
    subject: str
    # The other arguments, such as the text to write, one to a line.
    detail: str = ""


class PermissionRequest(NamedTuple):
    id: int
    project_id: int
    session_id: int
    session_name: str
    use: ToolUse
    asked_at: float
    # False when no hook is waiting. Then only the client's own prompt can answer it.
    can_answer: bool


def list_permission_requests(store: Store) -> list[PermissionRequest]:
    """The unanswered ones of running sessions, across all projects, oldest first."""
    with store.read() as db:
        rows = db.records("SELECT * FROM permission_requests WHERE is_allowed ISNULL ORDER BY id")
        clause = (
            "id IN (SELECT session_id FROM permission_requests) "
            "AND project_id IN (SELECT id FROM projects WHERE deleted_at ISNULL)"
        )
        running = {each.id: each for each in select_sessions(store, db, clause) if each.running}
    return [
        PermissionRequest(
            row["id"],
            session.project_id,
            session.id,
            session.name,
            ToolUse(row["tool"], row["subject"], row["detail"]),
            row["asked_at"],
            store.presence.is_alive(row["process"]),
        )
        for row in rows
        if (session := running.get(row["session_id"]))
    ]


def answer_permission(scope: Scope, request_id: int, *, allow: bool) -> None:
    """Allow this one call, or deny it. No setting of the client changes."""
    scope.require_person("answer a permission request")
    with scope.write() as db:
        requests = {each.id: each for each in list_permission_requests(scope.store)}
        request = requests.get(request_id)
        if request is None or request.project_id != scope.project_id:
            raise SoloError("not_found", "That request has been answered or withdrawn meanwhile.")
        if not request.can_answer:
            raise SoloError(
                "invalid", f"Answer this one in the terminal of {request.session_name}."
            )
        db.update("permission_requests", request.id, is_allowed=allow)


def ask_permission(scope: Scope, use: ToolUse, *, waits: bool, hides_prompt: bool) -> int | None:
    """Record the caller's request. Returns its id if this process should wait for the answer.

    `hides_prompt` says that the client shows no prompt of its own while this process waits.
    """
    waits = waits and len(use.subject) <= _LONGEST_SUBJECT
    with scope.write() as db:
        request_id = db.insert(
            "permission_requests",
            session_id=scope.actor.session_id,
            asked_at=scope.store.now(),
            process=scope.store.presence.own() if waits else None,
            hides_prompt=hides_prompt,
            tool=use.tool,
            subject=_cut(use.subject, _LONGEST_SUBJECT),
            detail=_cut(use.detail, _LONGEST_DETAIL),
        )
    return request_id if waits else None


def is_open(store: Store, request_id: int) -> bool:
    return any(each.id == request_id for each in list_permission_requests(store))


def stop_waiting(store: Store, request_id: int) -> bool | None:
    """The person's answer, if there is one. Otherwise the client's own prompt is in charge."""
    answer_sql = "SELECT is_allowed FROM permission_requests WHERE id = ?"
    try:
        with store.write() as db:
            answer = db.value(answer_sql, (request_id,))
            if answer is None:
                db.update("permission_requests", request_id, process=None)
            else:
                db.execute("DELETE FROM permission_requests WHERE id = ?", (request_id,))
    except LockBusyError:
        # The answer still counts, and the row goes when the call has run or the turn ends.
        with store.read() as db:
            answer = db.value(answer_sql, (request_id,))
    return None if answer is None else bool(answer)


def settle_request(db: Db, session_id: int, use: ToolUse) -> None:
    """This call has run, so the person has answered in the client."""
    db.execute(
        "DELETE FROM permission_requests WHERE id = (SELECT min(id) FROM permission_requests "
        "WHERE session_id = ? AND tool = ? AND subject = ?)",
        (session_id, use.tool, _cut(use.subject, _LONGEST_SUBJECT)),
    )


def shown_requests(store: Store, db: Db, session_id: int) -> dict[int, float]:
    """When each request was made that the client is showing a prompt for, as far as we know."""
    rows = db.records("SELECT * FROM permission_requests WHERE session_id = ?", (session_id,))
    return {
        row["id"]: row["asked_at"]
        for row in rows
        if not (row["hides_prompt"] and store.presence.is_alive(row["process"]))
    }


def settle_shown_requests(store: Store, db: Db, session_id: int) -> None:
    """The client shows no prompt now. A request that a hook is holding back from it stays."""
    for request_id in shown_requests(store, db, session_id):
        db.execute("DELETE FROM permission_requests WHERE id = ?", (request_id,))


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
