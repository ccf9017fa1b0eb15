"""Reading and replacing by line. Only LF ends a line, and a final LF opens no new one."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.errors import SoloError


class Page(NamedTuple):
    """`next_offset` is None on the last page; `next_column` is set when a line was cut."""

    content: str
    total_lines: int
    next_offset: int | None
    next_column: int | None


def count_lines(text: str) -> int:
    return text.count("\n") + (text[-1:] not in ("", "\n"))


def line_start(text: str, line: int) -> int:
    """The index at which a line starts; the text's length for a line past its end."""
    parts = text.split("\n", min(line, len(text)))
    return len(text) - len(parts[-1]) if len(parts) > line else len(text)


def replace_lines(text: str, offset: int, limit: int, content: str) -> str:
    """Put `content` in place of `limit` lines. The lines around it stay lines of their own."""
    total = count_lines(text)
    if not 0 <= offset <= total or limit < 0:
        message = f"The text has {total} lines: give an offset from 0 to {total}"
        raise SoloError("invalid", f"{message}, and a limit of 0 or more.", total_lines=total)
    start, end = line_start(text, offset), line_start(text, offset + limit)
    if content and (end < len(text) or text[start:end].endswith("\n")):
        content = ended(content)
    return (ended(text[:start]) if content else text[:start]) + content + text[end:]


def ended(text: str) -> str:
    """The text with its last line ended, if it has one."""
    return text if text[-1:] in ("", "\n") else text + "\n"


def common_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many leading and trailing items are the same. The two never overlap."""
    most = min(len(old), len(new))
    head = _common_head(old, new, most)
    return head, _common_head(old[::-1], new[::-1], most - head)


def _common_head(old: Sequence[object], new: Sequence[object], most: int) -> int:
    # A binary search compares whole slices in C. A loop over a full note would slow each keystroke.
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        if old[low:middle] == new[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def replace_once(text: str, old: str, new: str) -> str:
    if not old:
        raise SoloError("invalid", "old_text is empty. Send the exact text to replace.")
    first = text.find(old)
    if first < 0:
        message = "old_text does not occur. Read the text again and copy it exactly, spaces too."
        raise SoloError("not_found", message)
    if text.find(old, first + 1) >= 0:
        message = "old_text occurs more than once. Add the text around it until it is unique."
        raise SoloError("ambiguous", message, lines=_lines_holding(text, old))
    return text[:first] + new + text[first + len(old) :]


def _lines_holding(text: str, part: str, most: int = 20) -> list[int]:
    lines: list[int] = []
    index = text.find(part)
    while index >= 0 and len(lines) < most:
        lines.append(text.count("\n", 0, index))
        index = text.find(part, index + 1)
    return lines


def page(
    text: str,
    offset: int = 0,
    limit: int | None = None,
    column: int = 0,
    *,
    max_bytes: int,
    end: int | None = None,
) -> Page:
    """Up to `limit` lines before line `end`, in at most `max_bytes` once escaped as JSON.

    A line is cut only when it does not fit by itself. A page always makes progress.
    """
    if offset < 0 or column < 0 or (limit is not None and limit < 1):
        raise SoloError("invalid", "offset and column count from 0, and limit from 1.")
    total = count_lines(text)
    end = total if end is None else min(end, total)
    if offset >= end:
        return Page("", total, None, None)
    start = line_start(text, offset)
    if column and (start + column >= len(text) or text.find("\n", start, start + column) >= 0):
        message = f"Line {offset} has no column {column}. Read again from column 0."
        raise SoloError("invalid", message)
    stop = end if limit is None else min(end, offset + limit)
    wanted = text[start + column : line_start(text, stop)]
    content = wanted[: _fitting(wanted, max_bytes)]
    if len(content) == len(wanted):
        return Page(content, total, stop if stop < end else None, None)
    if whole_lines := content.count("\n"):
        return Page(content[: content.rfind("\n") + 1], total, offset + whole_lines, None)
    return Page(content, total, offset, column + len(content))


def json_size(text: str) -> int:
    """The bytes that the text takes inside a JSON string."""
    return len(json.dumps(text, ensure_ascii=False).encode("utf-8", "surrogatepass")) - 2


def _fitting(text: str, max_bytes: int) -> int:
    longest = min(len(text), max(1, max_bytes))
    if json_size(text[:longest]) <= max_bytes:
        return longest
    return max(1, bisect_right(range(1, longest), max_bytes, key=lambda n: json_size(text[:n])))
