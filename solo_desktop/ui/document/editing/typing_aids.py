"""What Enter, Tab and the formatting keys do to Markdown source."""

import re

from solo_desktop.ui.document.editing.replacement import Replacement

_ITEM = re.compile(
    r"(?P<lead>[ \t>]*)(?:(?P<bullet>[-+*])|(?P<number>\d{1,9})(?P<dot>[.)]))(?P<gap>[ \t]+)"
    r"(?:\[(?P<box>[ xX])\](?: |$))?"
)
_LEAD = re.compile(r"[ \t>]*")
_INDENT = 4


def line_around(text: str, index: int) -> tuple[int, int]:
    end = text.find("\n", index)
    return text.rfind("\n", 0, index) + 1, end if end >= 0 else len(text)


def is_list_item(text: str, index: int) -> bool:
    return _ITEM.match(text[slice(*line_around(text, index))]) is not None


def new_line(text: str, index: int, *, in_code: bool) -> Replacement:
    """Carry on the list, quote or indentation. On an empty item, step out of it."""
    start, end = line_around(text, index)
    line, before = text[start:end], text[start:index]
    if in_code:
        return Replacement(index, "", "\n" + before[: len(before) - len(before.lstrip(" \t"))])
    item = _ITEM.match(before)
    if item is None:
        lead = _lead(before)
        return (
            Replacement(start, line, "")
            if lead and lead == line
            else Replacement(index, "", "\n" + lead)
        )
    if line[item.end() :].strip():
        marker = item["bullet"] or f"{int(item['number']) + 1}{item['dot']}"
        box = "[ ] " if item["box"] else ""
        return Replacement(index, "", f"\n{item['lead']}{marker}{item['gap']}{box}")
    is_nested = line[0] in " \t"
    return Replacement(start, line, _outdented(text, start, line) if is_nested else item["lead"])


def indent(text: str, first: int, last: int, *, outwards: bool) -> Replacement:
    """Shift the lines between two positions. An item moves by one level of its list."""
    start, end = line_around(text, first)[0], line_around(text, max(first, last - 1))[1]
    old = text[start:end]
    line = old.partition("\n")[0]
    if outwards:
        width = len(line) - len(_outdented(text, start, line)) or _INDENT
        return Replacement(start, old, re.sub(f"(?m)^(?:\t| {{1,{width}}})", "", old))
    sibling = _item_above(text, start, _depth(line)) if _ITEM.match(line) else None
    width = max(2, sibling.end("gap") - _depth(line)) if sibling else _INDENT
    return Replacement(start, old, re.sub(r"(?m)^(?=.)", " " * width, old))


def toggle_task(text: str, index: int) -> Replacement:
    """Give the line a task box, or toggle the one that it has."""
    start, end = line_around(text, index)
    line = text[start:end]
    item = _ITEM.match(line)
    if item is None:
        return Replacement(start + len(_lead(line)), "", "- [ ] ")
    if item["box"] is None:
        return Replacement(start + item.end(), "", "[ ] ")
    return Replacement(start + item.start("box"), item["box"], "x" if item["box"] == " " else " ")


def toggle_marks(text: str, first: int, last: int, mark: str) -> Replacement:
    """Put `mark` around a stretch, or take it away."""
    inside = text[first:last]
    if text.endswith(mark, 0, first) and text.startswith(mark, last):
        return Replacement(first - len(mark), mark + inside + mark, inside)
    return Replacement(first, inside, mark + inside + mark)


def _lead(line: str) -> str:
    return found[0] if (found := _LEAD.match(line)) else ""


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _outdented(text: str, start: int, line: str) -> str:
    parent = _item_above(text, start, _depth(line) - 1) if _ITEM.match(line) else None
    return line[_depth(line) - _depth(parent.string) if parent else min(_depth(line), _INDENT) :]


def _item_above(text: str, start: int, deepest: int) -> re.Match[str] | None:
    for line in reversed(text[max(0, start - 8000) : start].split("\n")):
        if line.strip() and _depth(line) <= deepest:
            return _ITEM.match(line)
    return None
