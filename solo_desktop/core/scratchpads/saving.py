"""The one place where a scratchpad's fields are written, each time with its event."""

from solo_desktop.core import limits
from solo_desktop.core.history.events import Changes, Kind, record_event, record_move
from solo_desktop.core.history.reading import reading_of, saw_text
from solo_desktop.core.history.splices import splice_between
from solo_desktop.core.links.noting import note_links, note_new_scratchpad
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.records.storage import changes_between, columns_of
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.index.entries import Record
from solo_desktop.store.index.indexing import index_scratchpad
from solo_desktop.store.index.mentions import index_name
from solo_desktop.store.sqlite import Db

_LONGEST_KEY = 200


def insert_scratchpad(scope: Scope, db: Db, pad: Scratchpad) -> int:
    """Its values must be clean. Only an imported scratchpad comes with an author and times."""
    project_id, size = get_project(scope.store, scope.project_id).id, len(pad.content)
    _check_size(scope, size, is_note=pad.key is not None)
    updated_at = pad.updated_at or pad.created_at or scope.store.now()
    pad_id = db.insert(
        "scratchpads",
        **columns_of(replace(pad, project_id=project_id)),
        key=pad.key,
        state_of=pad.state_of,
        size=size,
        author_id=pad.author_id or scope.actor.id,
        editor_id=pad.author_id or scope.actor.id,
        created_at=pad.created_at or updated_at,
        updated_at=updated_at,
    )
    index_scratchpad(db, project_id, pad_id)
    note_new_scratchpad(scope, db, pad_id, pad.name, pad.content)
    record_event(scope, db, "scratchpad_created", scratchpad_id=pad_id, revision=1, size=size)
    saw_text(scope, "scratchpad", pad_id, pad.content)
    return pad_id


def save_scratchpad(
    scope: Scope,
    db: Db,
    pad: Scratchpad,
    wanted: Scratchpad,
    kind: Kind = "scratchpad_updated",
    also: Changes | None = None,
) -> Scratchpad:
    """Give `pad` the clean values of `wanted`, as one revision. If none differs, do nothing.

    `also` is added to the event, for what the caller has changed in other tables.
    """
    if pad.key is not None:
        wanted = replace(wanted, name=clean_key(wanted.name))
    splice, changes = splice_between(pad.content, wanted.content), changes_between(pad, wanted)
    if splice is None and not changes:
        return pad
    target, now = scope.at(wanted.project_id), scope.store.now()
    revision, size = pad.revision + 1, len(wanted.content)
    columns = columns_of(wanted, only=[*changes, "content"] if splice else changes)
    columns |= {"revision": revision, "size": size, "updated_at": now, "editor_id": scope.actor.id}
    if "deleted" in changes:
        columns["deleted_at"] = now if wanted.deleted else None
    if pad.key is not None and not wanted.deleted:
        columns["key"] = _free_key(target, db, wanted.name, pad.id)
    if splice is not None:
        # The limit for notes may have been lowered since. A note that is over it may still shrink.
        _check_size(scope, size, is_note=pad.key is not None and size >= pad.size)
    db.update("scratchpads", pad.id, **columns)
    index_scratchpad(db, pad.project_id, pad.id)
    if "name" in changes:
        index_name(db, pad.id, wanted.name)
    if splice is not None:
        note_links(target, db, Record("scratchpad", pad.id), wanted.content)
    if "project_id" in changes:
        record_move(scope, db, "scratchpad", pad.id, target.project_id)
    recorded = {**changes, **(also or {})}
    record_event(
        target, db, kind, recorded, splice, scratchpad_id=pad.id, revision=revision, size=size
    )
    knew_it = reading_of(scope, "scratchpad", pad.id, pad.content) == "whole"
    if splice and (knew_it or kind == "scratchpad_replaced"):
        saw_text(scope, "scratchpad", pad.id, wanted.content)
    return load_scratchpad(target, pad.id, deleted=wanted.deleted)


def clean_key(key: str) -> str:
    return limits.clean_line(key.lower(), "The key", _LONGEST_KEY)


def note_id(scope: Scope, db: Db, key: str) -> int | None:
    sql = "SELECT id FROM scratchpads WHERE project_id = ? AND key = ? AND deleted_at IS NULL"
    found: int | None = db.value(sql, (scope.project_id, key))
    return found


def _free_key(scope: Scope, db: Db, key: str, own_id: int) -> str:
    if note_id(scope, db, key) not in (None, own_id):
        message = f"The project has another note with the key “{key}”. Rename one of them first."
        raise SoloError("in_use", message)
    return key


def _check_size(scope: Scope, size: int, *, is_note: bool) -> None:
    advice = "Move part of it to a new scratchpad."
    # The cap keeps agents' context small. The person's own text is never refused for it.
    if is_note and not scope.actor.is_person:
        advice = "Write a summary, and put the detail in a scratchpad."
        limits.within(size, load_settings(scope.store).note_limit, "The note", advice=advice)
    limits.within(size, limits.SCRATCHPAD, "The scratchpad", advice=advice)
