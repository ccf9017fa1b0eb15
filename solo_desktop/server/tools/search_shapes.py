"""What a search found, as replies show it."""

from collections.abc import Mapping, Sequence

from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.search.hits import Hit
from solo_desktop.core.search.searching import SearchResults, advice_when_empty
from solo_desktop.core.search.similar import similar_todos
from solo_desktop.core.times import span
from solo_desktop.server.tools.paging import Json, fitting, json_bytes, listed

_RELATED_BYTES, _SIMILAR_BYTES = 3900, 3000
# This many hits of a list come with their whole passage, and the others with one line of it.
_WHOLE_PASSAGES = 3
_LINE = 120


def found_reply(scope: Scope, found: SearchResults, offset: int | None, room: int) -> Json:
    now = scope.store.now()
    related = _rows([_short_titled(hit) for hit in found.related], now, _RELATED_BYTES)
    rows = _rows(found.items, now)
    reply = listed("results", rows, found.total, offset, room - json_bytes(related))
    if related:
        return reply | {"related": related}
    return reply if found.total else reply | {"related": [], "hint": advice_when_empty(scope)}


def similar_rows(scope: Scope, title: str, new_ids: Sequence[int]) -> list[Json]:
    return [
        {"id": todo.id, "title": shortened(todo.title, _LINE), "status": todo.status}
        for todo in similar_todos(scope, title, apart_from=new_ids)
    ]


def similar_in_plan(scope: Scope, titles: Sequence[str], ids: Mapping[str, int]) -> Json:
    """By key. The plan's own todos are not compared with each other."""
    similar: Json = {}
    for key, title in zip(ids, titles, strict=True):
        if json_bytes(similar) > _SIMILAR_BYTES:
            break
        if rows := similar_rows(scope, title, list(ids.values())):
            similar[key] = rows
    return {"similar": similar} if similar else {}


def _short_titled(hit: Hit) -> Hit:
    return hit._replace(title=shortened(hit.title, _LINE))


def _rows(hits: Sequence[Hit], now: float, room: int | None = None) -> list[Json]:
    rows = [_row(hit, now, whole=at < _WHOLE_PASSAGES) for at, hit in enumerate(hits)]
    if room is None:
        return rows
    # Where they do not fit, the later passages give way before any hit does.
    for at in reversed(range(1, min(_WHOLE_PASSAGES, len(rows)))):
        if json_bytes(rows) > room:
            rows[at] = _row(hits[at], now, whole=False)
    if json_bytes(rows[:1]) > room // 2:
        rows[0] = _row(hits[0], now, whole=False)
    return [row for row in fitting(rows, room) if json_bytes(row) <= room]


def _row(hit: Hit, now: float, *, whole: bool) -> Json:
    snippet = hit.passage if whole else hit.snippet
    row: Json = {"kind": hit.kind, "id": hit.id, "title": hit.title, "snippet": snippet}
    if hit.kind == "scratchpad":
        row["section"] = hit.section
        more: Json = {"occurrence": hit.occurrence, "key": hit.key, "archived": hit.archived}
    else:
        row["status"] = hit.status
        more = {"resolution": hit.resolution, "locked_by": hit.holder}
        if hit.kind == "comment":
            more |= {"todo_id": hit.todo_id, "author": hit.author}
        elif hit.outcome and hit.is_question:
            more["answer"] = hit.outcome if whole else shortened(hit.outcome, _LINE)
        elif whole:
            more["closing_comment"] = hit.outcome
    row["age"] = span(now - hit.changed_at)
    for key, value in more.items():
        if value:
            row[key] = value
    return row
