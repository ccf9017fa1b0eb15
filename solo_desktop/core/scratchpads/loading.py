"""Reading and listing scratchpads."""

from collections.abc import Sequence

from solo_desktop.core import limits
from solo_desktop.core.history.reading import saw_record
from solo_desktop.core.limits import Listed
from solo_desktop.core.records.storage import read_fields
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.core.search.terms import filter_terms, scratchpads_holding
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, each


def get_scratchpad(scope: Scope, scratchpad_id: int) -> Scratchpad:
    """The caller counts as having seen its revision. For the content, see `saw_text`."""
    pad = load_scratchpad(scope, scratchpad_id)
    saw_record(scope, "scratchpad", pad.id, pad.revision, pad.name)
    return pad


def load_scratchpad(scope: Scope, scratchpad_id: int, *, deleted: bool = False) -> Scratchpad:
    with scope.read() as db:
        condition = visible(scope, deleted=deleted)
        for row in read_fields(
            db, Scratchpad, "scratchpads s", [scratchpad_id], condition
        ).values():
            return Scratchpad(**row)
    raise SoloError(
        "not_found",
        f"This project has no scratchpad {scratchpad_id}; it may have been deleted or moved.",
        "Find the right id with scratchpad_list or search.",
    )


def scratchpad_rows(scope: Scope, ids: Sequence[int]) -> list[ScratchpadRow]:
    """In the order given, without any that the caller may not see."""
    with scope.read() as db:
        found = read_fields(db, ScratchpadRow, "scratchpads s", ids, visible(scope))
    return [ScratchpadRow(**row) for row in found.values()]


def list_scratchpads(
    scope: Scope,
    *,
    archived: bool | None = False,
    query: str = "",
    tags: Sequence[str] = (),
    offset: int = 0,
    limit: int | None = limits.PAGE,
) -> Listed[ScratchpadRow]:
    """Pinned first, then the latest changed. `archived=None` lists both kinds."""
    with scope.read():
        ids = scratchpad_ids(scope, archived=archived, query=query, tags=tags)
        return Listed(scratchpad_rows(scope, ids[offset:][:limit]), len(ids))


def scratchpad_ids(
    scope: Scope, *, archived: bool | None = False, query: str = "", tags: Sequence[str] = ()
) -> list[int]:
    sql, values = f"SELECT id FROM scratchpads s WHERE {visible(scope, indexed=True)}", []
    with scope.read() as db:
        if archived is not None:
            sql += f" AND archived = {archived:d}"
        if tags:
            sql += f" AND EXISTS (SELECT 1 FROM json_each(s.tags) WHERE value IN {EACH})"
            values.append(each(limits.clean_tags(tags)))
        if terms := filter_terms(query):
            sql += f" AND id IN {EACH}"
            values.append(each(scratchpads_holding(db, scope.project_id, terms)))
        return db.column(f"{sql} ORDER BY pinned DESC, updated_at DESC, id DESC", values)


def count_scratchpads(scope: Scope, *, archived: bool = False) -> int:
    with scope.read() as db:
        sql = f"SELECT count(*) FROM scratchpads s WHERE {visible(scope, indexed=True)}"
        return int(db.value(f"{sql} AND archived = ?", (archived,)))


def scratchpad_tags(scope: Scope) -> list[str]:
    with scope.read() as db:
        sql = f"SELECT DISTINCT value FROM scratchpads s, json_each(s.tags) WHERE {visible(scope)}"
        return db.column(f"{sql} ORDER BY value")


def visible(scope: Scope, *, deleted: bool = False, indexed: bool = False) -> str:
    """The condition on `scratchpads s`: in this project, and of a group that is switched on."""
    kinds = {"scratchpads": "s.key IS NULL", "notes": "s.key IS NOT NULL"}
    allowed = " OR ".join(clause for group, clause in kinds.items() if group in scope.groups)
    project = f"{'' if indexed else '+'}s.project_id = {scope.project_id:d}"
    return f"{project} AND s.deleted_at {'NOTNULL' if deleted else 'ISNULL'} AND ({allowed or 0})"
