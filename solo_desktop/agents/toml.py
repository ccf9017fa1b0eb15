"""Edits to TOML that keep comments and layout, with the same three functions as `jsonc`.

tomlkit counts a comment as part of the table above it, though people write it to head the one
below. So we add and remove whole lines ourselves, and use tomlkit only where that fails.
"""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit

from solo_desktop.agents.jsonc import KeyPath

_TABLE_DEPTH = 2
# From inside a table's header to the end of its last value, leaving out the comments after it.
_TABLE_BODY = r".*\n?((^[ \t]*(#.*)?\r?\n)*^[ \t]*[^\s#\[].*\n?)*"


def parse(text: str) -> Any:
    return tomllib.loads(text)


def put(text: str, path: KeyPath, value: object) -> str:
    # Adding lines does not parse when the key exists, or its parent is an inline table.
    with suppress(tomllib.TOMLDecodeError):
        added = _with_lines(text, path, value)
        if added is not None and parse(added):
            return _with_line_ends_of(text, added)
    document = tomlkit.parse(text)
    _walk(document, path[:-1])[path[-1]] = _inline(value)
    return _with_line_ends_of(text, tomlkit.dumps(document))


def remove(text: str, path: KeyPath) -> str:
    document = tomlkit.parse(text)
    del _walk(document, path[:-1])[path[-1]]
    edited = tomlkit.dumps(document)
    cut = re.sub(rf"(?m)(^\r?\n)?^\[{_dotted(path)}[.\]]{_TABLE_BODY}", "", text)
    with suppress(tomllib.TOMLDecodeError):
        if _without_empty(parse(cut)) == _without_empty(parse(edited)):
            return cut
    return edited


def _with_lines(text: str, path: KeyPath, value: object) -> str | None:
    text += "\n" if text and not text.endswith("\n") else ""
    if isinstance(value, Mapping) and len(path) == _TABLE_DEPTH:
        gap = "\n" if text else ""
        return f"{text}{gap}[{'.'.join(map(str, path))}]\n{_lines(value)}"
    table = re.search(rf"(?m)^\[{_dotted(path[:-1])}\]{_TABLE_BODY}", text)
    if table is None:
        return None
    return text[: table.end()] + _lines({str(path[-1]): value}) + text[table.end() :]


def _lines(values: Mapping[str, object]) -> str:
    return tomlkit.dumps({key: _inline(value) for key, value in values.items()})


def _dotted(path: KeyPath) -> str:
    return re.escape(".".join(map(str, path)))


def _without_empty(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value != {}}


def _walk(document: Any, path: KeyPath) -> Any:
    return reduce(getitem, path, document)


def _inline(value: object) -> object:
    if not isinstance(value, Mapping):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(inner) for key, inner in value.items()})
    return table


def _with_line_ends_of(original: str, edited: str) -> str:
    all_crlf = 0 < original.count("\r\n") == original.count("\n")
    return edited.replace("\r\n", "\n").replace("\n", "\r\n") if all_crlf else edited
