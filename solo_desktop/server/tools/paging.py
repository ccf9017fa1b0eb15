"""Fitting lists and long text into one reply, which says how to get the rest."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from solo_desktop.markdown.lines import Page, line_start, page
from solo_desktop.server.replies import compact, size

Json = dict[str, Any]


def json_bytes(value: object) -> int:
    return size(compact(value))


def fitting(rows: Sequence[Any], room: int) -> list[Any]:
    """The first rows that fit, and at least one."""
    if json_bytes(rows) <= room:
        return list(rows)
    kept: list[Any] = []
    for row in rows:
        room -= json_bytes(row) + 1
        if room < 0 and kept:
            break
        kept.append(row)
    return kept


def listed(key: str, rows: Sequence[Json], total: int, offset: int | None, room: int) -> Json:
    kept = fitting(rows, room)
    end = (offset or 0) + len(kept)
    return {key: kept, "total": total} | ({"next_offset": end} if end < total else {})


def listed_tags(tags: Sequence[str], room: int) -> Json:
    kept = fitting(tags, room)
    return {"tags": kept} | ({"partial": True, "total_tags": len(tags)} if kept != tags else {})


def with_text(
    record: Json,
    key: str,
    text: str,
    room: int,
    at: Mapping[str, Any] | None = None,
    *,
    hint: str,
    start: int = 0,
    end: int | None = None,
    given: Callable[[str, int, int], None] | None = None,
) -> Json:
    """`record` with as much of `text` as fits, from the `offset`, `limit` and `column` in `at`.

    Only the lines from `start` to `end` are paged through. `given` is called with the text, and
    the indexes at which the part in the reply starts and ends.
    """
    at = at or {}
    offset, column = max(at.get("offset") or 0, start), at.get("column") or 0
    shown = page(
        text,
        offset,
        at.get("limit"),
        column,
        max_bytes=max(room - json_bytes(record), 200),
        end=end,
    )
    if given:
        first = line_start(text, offset) + column
        given(text, first, first + len(shown.content))
    # The last page has no `next_offset`, so only its `offset` shows that there was text before it.
    skipped = {"offset": offset} if offset > start or column else {}
    return record | {key: shown.content} | skipped | _next_page_keys(shown, hint)


def _next_page_keys(shown: Page, hint: str) -> Json:
    if shown.next_offset is None:
        return {}
    place = f"offset {shown.next_offset}"
    keys: Json = {
        "partial": True,
        "total_lines": shown.total_lines,
        "next_offset": shown.next_offset,
    }
    if shown.next_column is not None:
        keys["next_column"] = shown.next_column
        place += f" and column {shown.next_column}"
    return keys | {"hint": f"For the rest, call {hint} with {place}."}
