"""Working notes: short scratchpads that agents find by a predictable key."""

import re

from solo_desktop.core import limits
from solo_desktop.core.history.conflicts import not_read, only_part_read, text_writers
from solo_desktop.core.history.reading import is_part_written_back, reading_of
from solo_desktop.core.limits import Listed
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import PERSON, Actor, Scope
from solo_desktop.core.scratchpads.loading import (
    get_scratchpad,
    load_scratchpad,
    scratchpad_rows,
    visible,
)
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.core.scratchpads.saving import (
    clean_key,
    insert_scratchpad,
    note_id,
    save_scratchpad,
)
from solo_desktop.core.sessions.lifecycle import select_sessions
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import unix_line_ends
from solo_desktop.store.sqlite import Db

STATE = "state"
_STATE_KEPT_SECONDS = 7 * 86_400
# The revision of the person's last edit to a note's text, or 0 if it was overwritten since.
_PERSONS_EDIT = f"""
    SELECT iif(actor_id = {PERSON.id}, revision, 0) FROM events
    WHERE scratchpad_id = ? AND (text_at IS NOT NULL OR kind = 'scratchpad_created')
        AND (actor_id = {PERSON.id} OR kind = 'scratchpad_replaced')
    ORDER BY id DESC LIMIT 1
"""


def write_note(scope: Scope, key: str, content: str) -> tuple[Scratchpad, str | None]:
    """Create or overwrite. Also returns a warning, if the old text was another agent's."""
    key, content = clean_key(key), unix_line_ends(content)
    with scope.write() as db:
        found = _find(scope, db, key)
        if found is None:
            owner = scope.actor.id if _is_own_state(scope, key) else None
            key = _state_key(scope, db) if owner else key
            new = Scratchpad(name=key, content=content, key=key, state_of=owner)
            return get_scratchpad(scope, insert_scratchpad(scope, db, new)), None
        note = load_scratchpad(scope, found)
        _guard(scope, db, note, content)
        warning = _overwrite_warning(scope, db, note) if content != note.content else None
        written = replace(note, content=content, archived=False)
        save_scratchpad(scope, db, note, written, "scratchpad_replaced")
        return get_scratchpad(scope, found), warning


def read_note(scope: Scope, key: str) -> Scratchpad:
    key = clean_key(key)
    with scope.read() as db:
        if found := _find(scope, db, key):
            return get_scratchpad(scope, found)
        keys = [note.name for note in list_notes(scope, limit=2000).items]
    from difflib import get_close_matches

    related = [other for other in keys if key in other]
    nearest = list(dict.fromkeys(related + get_close_matches(key, keys, 5, cutoff=0.3)))[:5]
    advice = f"The nearest keys: {', '.join(nearest)}." if nearest else "note_list shows the keys."
    raise SoloError("not_found", f"There is no note “{key}”. {advice}", nearest=nearest)


def read_or_create_note(scope: Scope, key: str) -> Scratchpad:
    with scope.write() as db:
        found = _find(scope, db, clean_key(key))
        return get_scratchpad(scope, found) if found else write_note(scope, key, "")[0]


def list_notes(
    scope: Scope, prefix: str = "", offset: int = 0, limit: int | None = limits.PAGE
) -> Listed[ScratchpadRow]:
    """Newest first."""
    with scope.read() as db:
        ids = db.column(
            f"SELECT id FROM scratchpads s WHERE {visible(scope, indexed=True)} AND archived = 0 "
            "AND instr(key, ?) = 1 ORDER BY updated_at DESC, id DESC",
            (prefix.strip().lower(),),
        )
        return Listed(scratchpad_rows(scope, ids[offset:][:limit]), len(ids))


def state_notes(scope: Scope, session_id: int) -> list[ScratchpadRow]:
    """A session's own `state`, then those of its subagents."""
    with scope.read() as db:
        sql = (
            "SELECT s.id FROM actors a JOIN scratchpads s ON s.state_of = a.id "
            "WHERE a.session_id = ? ORDER BY a.agent"
        )
        return scratchpad_rows(scope, db.column(sql, (session_id,)))


def own_state_id(scope: Scope, db: Db) -> int | None:
    sql = f"SELECT id FROM scratchpads s WHERE state_of = ? AND {visible(scope)}"
    found: int | None = db.value(sql, (scope.actor.id,))
    return found


def archive_old_states(scope: Scope) -> None:
    """Archive each `state` note that is a week old, if its session ended a week ago too."""
    before = scope.store.now() - _STATE_KEPT_SECONDS
    with scope.write() as db:
        for pad_id, session_id in db.rows(
            "SELECT s.id, a.session_id FROM scratchpads s INDEXED BY notes_by_owner "
            f"JOIN actors a ON a.id = s.state_of WHERE s.state_of IS NOT NULL AND {visible(scope)} "
            "AND NOT archived AND NOT pinned AND updated_at < ?",
            (before,),
        ):
            clause = "id = ? AND coalesce(ended_at, last_seen_at) < ?"
            for session in select_sessions(scope.store, db, clause, session_id, before):
                if not session.running:
                    pad = load_scratchpad(scope, pad_id)
                    owner = scope._replace(actor=scope.actor._replace(id=pad.state_of or 0))
                    save_scratchpad(owner, db, pad, replace(pad, archived=True))


def revive_states(scope: Scope, session_id: int) -> None:
    """A session that is taken up again gets its `state` back from the archive."""
    with scope.write() as db:
        for row in state_notes(scope, session_id):
            pad = load_scratchpad(scope, row.id)
            save_scratchpad(scope, db, pad, replace(pad, archived=False))


def hand_over_state(scope: Scope, db: Db, state_id: int, heir: Actor) -> None:
    """The note moves with its history, unless the heir has written a `state` of its own."""
    inherited = scope._replace(actor=heir)
    if own_state_id(inherited, db) is None:
        pad = load_scratchpad(scope, state_id)
        db.update("scratchpads", pad.id, state_of=heir.id)
        key = _state_key(inherited, db, pad.id)
        save_scratchpad(scope, db, pad, replace(pad, name=key, archived=False))


def _guard(scope: Scope, db: Db, note: Scratchpad, content: str) -> None:
    """Notes need no revision, but an agent must not drop the person's edit or an unread part."""
    reading = reading_of(scope, "scratchpad", note.id, note.content)
    if scope.actor.is_person or reading == "whole":
        return
    if db.value(_PERSONS_EDIT, (note.id,)):
        raise not_read("note", note.id, note.revision, PERSON.name)
    if is_part_written_back(scope, "scratchpad", note.id, note.content, content):
        raise only_part_read("note", note.id, note.revision)


def _is_own_state(scope: Scope, key: str) -> bool:
    return key == STATE and not scope.actor.is_person


def _find(scope: Scope, db: Db, key: str) -> int | None:
    return own_state_id(scope, db) if _is_own_state(scope, key) else note_id(scope, db, key)


def _state_key(scope: Scope, db: Db, own_id: int | None = None) -> str:
    key = f"{STATE}/" + re.sub(r"[\s·]+", "-", scope.actor.name.lower())[:150]
    while note_id(scope, db, key) not in (None, own_id):
        key += f"-{scope.actor.id}"
    return key


def _overwrite_warning(scope: Scope, db: Db, note: Scratchpad) -> str | None:
    writers = text_writers(db, "scratchpad", note.id)
    writer_id, writer = next(iter(writers.items()), (scope.actor.id, ""))
    if writer_id in (scope.actor.id, PERSON.id) or note.state_of == scope.actor.id:
        return None
    return (
        f"This replaced what {writer} wrote. That text is revision {note.revision} in "
        f"scratchpad_history {note.id}."
    )
