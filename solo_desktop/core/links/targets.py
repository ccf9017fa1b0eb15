"""The record that a link leads to."""

from typing import NamedTuple

from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.scratchpads.loading import scratchpad_rows, visible
from solo_desktop.core.scratchpads.model import ScratchpadRow
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.urls import Address
from solo_desktop.markdown.links import is_linkable, name_key
from solo_desktop.store.index.entries import Record
from solo_desktop.store.index.mentions import scratchpad_named
from solo_desktop.store.sqlite import each


class NamedLink(NamedTuple):
    """A `[[name]]` in a text, folded, and where it leads."""

    name: str
    target: ScratchpadRow


def linked_scratchpad(scope: Scope, holder: Record | None, name: str) -> ScratchpadRow | None:
    """Where `[[name]]` leads in the text of `holder`, or in a text that is not stored.

    While the scratchpad that it is tied to is deleted or moved, it leads to any of that name.
    """
    key = name_key(name)
    with scope.read() as db:
        ids = []
        if holder is not None:
            sql = f"SELECT target_id FROM mentions WHERE {holder.kind}_id = ? AND +name = ?"
            ids = db.column(sql, (holder.id, key))
        ids.append(scratchpad_named(db, scope.project_id, key))
        return next(iter(scratchpad_rows(scope, list(filter(None, ids)))), None)


def named_links(scope: Scope, holder: Record, most: int) -> list[NamedLink]:
    """The `[[name]]` links of a stored text that lead somewhere."""
    with scope.read() as db:
        sql = f"SELECT name FROM mentions WHERE {holder.kind}_id = ? AND +name != '' LIMIT ?"
        names = db.column(sql, (holder.id, most))
        found = {name: linked_scratchpad(scope, holder, name) for name in names}
    return [NamedLink(name, target) for name, target in found.items() if target]


def scratchpads_named_like(scope: Scope, words: str, most: int) -> list[ScratchpadRow]:
    """Those whose name holds every word. Names that begin so come first, then the newest."""
    key = name_key(words)
    sql = f"""
        SELECT s.id FROM scratchpads s JOIN scratchpad_names n
            ON n.id = (SELECT max(id) FROM scratchpad_names WHERE scratchpad_id = s.id)
        WHERE {visible(scope, indexed=True)}
            AND NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(n.name, value))
        ORDER BY s.archived, instr(n.name, ?) != 1, s.updated_at DESC LIMIT ?"""
    with scope.read() as db:
        return scratchpad_rows(scope, db.column(sql, (each(key.split()), key, most)))


def link_to(scope: Scope, holder: Record | None, pad: ScratchpadRow) -> str:
    """What to write in order to link to it: its name, or its address if the name would not do."""
    named = is_linkable(pad.name) and linked_scratchpad(scope, holder, pad.name)
    return f"[[{pad.name}]]" if named and named.id == pad.id else pad.url


def addressed_record(scope: Scope, address: Address) -> TodoRow | ScratchpadRow | None:
    """An address keeps working after its record has moved to another project."""
    scope.require_person("follow a link to any project")
    if address.kind is None or address.record_id is None:
        return None
    there = scope.at(_project_now(scope, address.kind, address.record_id, address.project_id))
    if address.kind == "todo":
        return next(iter(todo_rows(there, [address.record_id])), None)
    return next(iter(scratchpad_rows(there, [address.record_id])), None)


def _project_now(scope: Scope, kind: RecordKind, record_id: int, project_then: int) -> int:
    sql = f"""SELECT project_id FROM {kind}s WHERE id = :id AND EXISTS (SELECT 1 FROM events
        WHERE {kind}_id = :id AND +project_id = :then AND kind = '{kind}_moved_out')"""
    with scope.read() as db:
        return int(db.value(sql, {"id": record_id, "then": project_then}) or project_then)
