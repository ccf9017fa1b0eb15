"""Edits to JSON that may hold comments and trailing commas. Text outside the edit stays as it is.

A path is a sequence of object keys and array positions. Faulty text raises `ValueError`.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

KeyPath = Sequence[str | int]

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_COMMENTS = re.compile(rf"({_STRING})|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMAS = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_SEPARATORS = re.compile(r"[\s,:]*")
_INDENT = re.compile(r"[ \t]*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    """A member of an object, or an element of an array."""

    key: str | int
    start: int
    value_start: int
    end: int


def parse(text: str) -> Any:
    return _Source(text).value()


def put(text: str, path: KeyPath, value: object) -> str:
    """Set a value, making missing objects on the way. A position past an array's end appends."""
    source = _Source(text)
    if not source.plain.strip():
        return put(_with_empty_object(text), path, value)
    opening = source.root
    for depth, key in enumerate(path):
        item = source.find(opening, key)
        if item is None:
            return source.insert(opening, key, _nested(path[depth + 1 :], value))
        parent, opening = opening, item.value_start
    assert item is not None
    rendered = source.render(value, source.indent_at(item.start), source.is_one_line(parent))
    return text[: item.value_start] + rendered + text[item.end :]


def remove(text: str, path: KeyPath) -> str:
    """Take out a value that exists, and then the containers that held nothing else."""
    source = _Source(text)
    opening = source.root
    for key in path[:-1]:
        opening = source.require(opening, key).value_start
    text = source.cut(opening, source.require(opening, path[-1]))
    emptied = re.compile(r"([{\[])\s*([}\]])").match(text, opening)
    if emptied is None:
        return text
    if len(path) > 1:
        return remove(text, path[:-1])
    return text[:opening] + emptied[1] + emptied[2] + text[emptied.end() :]


def _nested(path: KeyPath, value: object) -> object:
    for key in reversed(path):
        value = {key: value} if isinstance(key, str) else [value]
    return value


def _with_empty_object(text: str) -> str:
    return text + ("\n" if text and not text.endswith("\n") else "") + "{}\n"


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\r\n]", " ", match[0]), text)


class _Source:
    """The text, and copies in which comments and trailing commas are replaced by spaces."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.uncommented = _blanked(_COMMENTS, text)
        self.plain = _blanked(_TRAILING_COMMAS, self.uncommented)
        self.root = len(self.plain) - len(self.plain.lstrip())
        self.newline = "\r\n" if "\r\n" in text else "\n"
        indented = re.search(r'^([ \t]+)"', text, re.MULTILINE)
        self.step = indented[1] if indented else "  "

    def value(self) -> Any:
        return json.loads(self.plain) if self.plain.strip() else {}

    def items(self, opening: int) -> list[_Item]:
        items: list[_Item] = []
        start = self._skip(opening + 1)
        while self.plain[start] not in "]}":
            key, value_start = len(items), start
            if self.plain[opening] == "{":
                key, key_end = _DECODER.raw_decode(self.plain, start)
                value_start = self._skip(key_end)
            end = self._end_of(value_start)
            items.append(_Item(key, start, value_start, end))
            start = self._skip(end)
        return items

    def find(self, opening: int, key: str | int) -> _Item | None:
        if self.plain[opening] != ("{" if isinstance(key, str) else "["):
            raise ValueError(f"there is no place for {key!r} in the value that should hold it")
        # If a key is repeated, JSON parsers use the last.
        return next((item for item in reversed(self.items(opening)) if item.key == key), None)

    def require(self, opening: int, key: str | int) -> _Item:
        item = self.find(opening, key)
        if item is None:
            raise ValueError(f"{key!r} is missing")
        return item

    def insert(self, opening: int, key: str | int, value: object) -> str:
        items = self.items(opening)
        closing = self._end_of(opening) - 1
        label = f"{json.dumps(key, ensure_ascii=False)}: " if isinstance(key, str) else ""
        after = len(self.text[:closing].rstrip())
        if not items:
            outer = self.indent_at(opening)
            inner = outer + self.step
            added = f"{self.newline}{inner}{label}{self.render(value, inner, False)}"
            return self.text[:after] + added + self.newline + outer + self.text[closing:]
        one_line = self.is_one_line(opening)
        indent = self.indent_at(items[-1].start)
        gap = " " if one_line else self.newline + indent
        added = gap + label + self.render(value, indent, one_line)
        end = items[-1].end
        if self._comma_after(items[-1]) is not None:
            return self.text[:after] + added + "," + self.text[after:]
        return self.text[:end] + "," + self.text[end:after] + added + self.text[after:]

    def cut(self, opening: int, item: _Item) -> str:
        items = self.items(opening)
        comma = self._comma_after(item)
        if comma is None and item != items[0]:
            comma = self._comma_after(items[items.index(item) - 1])
        start = len(self.text[: item.start].rstrip())
        ends_its_line = re.compile(r",?[ \t]*[\r\n]").match(self.text, item.end)
        if not ends_its_line and "\n" in self.text[start : item.start]:
            start = item.start  # Keep the line end above: it may close a `//` comment.
        text = self.text
        spans = [(start, item.end)] + ([] if comma is None else [(comma, comma + 1)])
        for first, last in sorted(spans, reverse=True):
            text = text[:first] + text[last:]
        return text

    def render(self, value: object, indent: str, one_line: bool) -> str:
        text = json.dumps(value, ensure_ascii=False, indent=None if one_line else self.step)
        return text.replace("\n", self.newline + indent)

    def is_one_line(self, opening: int) -> bool:
        return "\n" not in self.text[opening : self._end_of(opening)]

    def indent_at(self, position: int) -> str:
        match = _INDENT.match(self.text, self.text.rfind("\n", 0, position) + 1)
        return match[0] if match else ""

    def _comma_after(self, item: _Item) -> int | None:
        match = re.compile(r"\s*,").match(self.uncommented, item.end)
        return match.end() - 1 if match else None

    def _skip(self, position: int) -> int:
        match = _SEPARATORS.match(self.plain, position)
        return match.end() if match else position

    def _end_of(self, value_start: int) -> int:
        return _DECODER.raw_decode(self.plain, value_start)[1]
