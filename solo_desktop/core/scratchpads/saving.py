"""The one place where a scratchpad's fields are written, each time with its event."""

import json
from typing import Any

from solo_desktop.core import limits
from solo_desktop.core.history.events import Changes, Kind, differences, record_event, record_move
from solo_desktop.core.history.splices import splice_between
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.search.search_index import index_scratchpad
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

_COLUMNS = ("name", "archived", "pinned", "project_id")
_LONGEST_KEY = 200


def insert_scratchpad(
    scope: Scope, db: Db, name: str, content: str, tags: tuple[str, ...] = (), **columns: Any
) -> int:
    """`columns` may give a `key`, or the times and the author of an imported scratchpad."""
    get_project(scope.store, scope.project_id)
    _check_size(scope, len(content), is_note="key" in columns and columns["key"] is not None)
    now, actor_id = scope.store.now(), scope.actor.id
    defaults = {"author_id": actor_id, "editor_id": actor_id, "created_at": now, "updated_at": now}
    pad_id = db.insert(
        "scratchpads",
        project_id=scope.project_id,
        name=name,
        content=content,
        size=len(content),
        tags=json.dumps(tags),
        **(defaults | columns),
    )
    index_scratchpad(db, scope.project_id, pad_id, name, content)
    record_event(
        scope, db, "scratchpad_created", scratchpad_id=pad_id, revision=1, size=len(content)
    )
    return pad_id


def save_scratchpad(
    scope: Scope, db: Db, pad: Scratchpad, kind: Kind, also: Changes | None = None, **wanted: Any
) -> Scratchpad:
    """Give `pad` the `wanted` clean values as one revision. With no difference, do nothing.

    `also` goes into the event, for what the caller has changed beside the row.
    """
    content = wanted.pop("content", pad.content)
    if pad.key is not None and "name" in wanted:
        wanted["name"] = clean_key(wanted["name"])
    splice, changes = splice_between(pad.content, content), differences(pad, wanted, ["tags"])
    if splice is None and not changes:
        return pad
    after = scope.at(wanted.get("project_id", pad.project_id))
    name, deleted = wanted.get("name", pad.name), wanted.get("deleted", pad.deleted)
    columns = _columns(scope, wanted, changes) | {"revision": pad.revision + 1}
    if pad.key is not None and not deleted:
        columns["key"] = _free_key(after, db, name, pad.id)
    if splice is not None:
        # A note over a cap that was since lowered may still shrink.
        shrinks = len(content) < pad.size
        _check_size(scope, len(content), is_note=pad.key is not None and not shrinks)
        columns |= {"content": content, "size": len(content)}
    db.update("scratchpads", pad.id, **columns)
    if deleted or "project_id" in changes:
        index_scratchpad(db, pad.project_id, pad.id, "", "")
    if not deleted:
        index_scratchpad(db, after.project_id, pad.id, name, content)
    if "project_id" in changes:
        record_move(scope, db, "scratchpad", pad.id, after.project_id)
    recorded = {"scratchpad_id": pad.id, "revision": pad.revision + 1, "size": len(content)}
    record_event(after, db, kind, {**changes, **(also or {})}, splice, **recorded)
    return load_scratchpad(after, pad.id, deleted=deleted)


def clean_key(key: str) -> str:
    return limits.clean_line(key.lower(), "The key", _LONGEST_KEY)


def note_id(scope: Scope, db: Db, key: str) -> int | None:
    sql = "SELECT id FROM scratchpads WHERE project_id = ? AND key = ? AND deleted_at IS NULL"
    found: int | None = db.value(sql, (scope.project_id, key))
    return found


def _columns(scope: Scope, wanted: dict[str, Any], changes: Changes) -> dict[str, object]:
    now = scope.store.now()
    columns = {field: wanted[field] for field in _COLUMNS if field in changes}
    if "tags" in changes:
        columns["tags"] = json.dumps(wanted["tags"])
    if "deleted" in changes:
        columns["deleted_at"] = now if wanted["deleted"] else None
    return columns | {"updated_at": now, "editor_id": scope.actor.id}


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
