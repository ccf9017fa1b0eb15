"""Fitting lists and long text into one reply, always with the way to the rest."""

from collections.abc import Mapping, Sequence
from typing import Any

from solo_desktop.markdown.lines import Page, page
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
    end: int | None = None,
) -> Json:
    """`record` with as much of `text` as fits, from the `offset`, `limit` and `column` in `at`."""
    at = at or {}
    shown = page(
        text,
        at.get("offset") or 0,
        at.get("limit"),
        at.get("column") or 0,
        max_bytes=max(room - json_bytes(record), 200),
        end=end,
    )
    return record | {key: shown.content} | way_on(shown, hint)


def way_on(shown: Page, hint: str) -> Json:
    if shown.next_offset is None:
        return {}
    place = f"offset {shown.next_offset}"
    way: Json = {
        "partial": True,
        "total_lines": shown.total_lines,
        "next_offset": shown.next_offset,
    }
    if shown.next_column is not None:
        way["next_column"] = shown.next_column
        place += f" and column {shown.next_column}"
    return way | {"hint": f"For the rest, call {hint} with {place}."}
