"""The scratchpads that belong to a session's work."""

from solo_desktop.core.history.events import record_event
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad, scratchpad_rows
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.core.sessions.lifecycle import get_session


def attach(scope: Scope, scratchpad_id: int, session_id: int | None = None) -> Scratchpad:
    return _set(scope, scratchpad_id, session_id or scope.actor.session_id, attached=True)


def detach(scope: Scope, scratchpad_id: int, session_id: int | None = None) -> Scratchpad:
    return _set(scope, scratchpad_id, session_id or scope.actor.session_id, attached=False)


def attached_scratchpads(scope: Scope, session_id: int) -> list[ScratchpadRow]:
    with scope.read() as db:
        sql = "SELECT scratchpad_id FROM attachments WHERE session_id = ?"
        return scratchpad_rows(scope, db.column(sql, (session_id,)))


def _set(scope: Scope, scratchpad_id: int, session_id: int, *, attached: bool) -> Scratchpad:
    sql = (
        "INSERT OR IGNORE INTO attachments VALUES (?, ?)"
        if attached
        else "DELETE FROM attachments WHERE session_id = ? AND scratchpad_id = ?"
    )
    with scope.write() as db:
        pad, session = load_scratchpad(scope, scratchpad_id), get_session(scope, session_id)
        if db.execute(sql, (session.id, pad.id)).rowcount:
            change = [[], [session.id]] if attached else [[session.id], []]
            record_event(
                scope, db, "scratchpad_updated", {"attached_to": change}, scratchpad_id=pad.id
            )
        return pad
