"""Edits to TOML that keep comments and layout, with the same three functions as `jsonc`.

tomlkit counts a comment as part of the table above it, though people write it to head the one
below. So whole tables are added at the end, and taken out by their lines.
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


def parse(text: str) -> Any:
    return tomllib.loads(text)


def put(text: str, path: KeyPath, value: object) -> str:
    if isinstance(value, Mapping) and len(path) == _TABLE_DEPTH:
        # This does not parse when the parent is an inline table, or the table exists.
        with suppress(tomllib.TOMLDecodeError):
            parse(appended := _with_table(text, path, value))
            return _with_line_ends_of(text, appended)
    document = tomlkit.parse(text)
    _walk(document, path[:-1])[path[-1]] = _inline(value)
    return _with_line_ends_of(text, tomlkit.dumps(document))


def remove(text: str, path: KeyPath) -> str:
    document = tomlkit.parse(text)
    del _walk(document, path[:-1])[path[-1]]
    edited = tomlkit.dumps(document)
    with suppress(tomllib.TOMLDecodeError):
        if _without_empty(parse(cut := _without_table(text, path))) == _without_empty(
            parse(edited)
        ):
            return cut
    return edited


def _with_table(text: str, path: KeyPath, values: Mapping[str, object]) -> str:
    body = tomlkit.dumps({key: _inline(value) for key, value in values.items()})
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    return f"{text}{gap}[{'.'.join(map(str, path))}]\n{body}"


def _without_table(text: str, path: KeyPath) -> str:
    """Take out the table and its subtables, each from its header to its last value."""
    header = rf"^\[{re.escape('.'.join(map(str, path)))}[.\]].*\n?"
    value_line = r"[ \t]*[^\s#\[].*\n?"
    table = rf"(^\r?\n)?{header}((^[ \t]*(#.*)?\r?\n)*^{value_line})*"
    return re.sub(table, "", text, flags=re.MULTILINE)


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
