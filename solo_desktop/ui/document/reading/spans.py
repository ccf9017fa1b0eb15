"""Inline Markdown as styled runs of plain text. Nothing here is ever read as HTML."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from markdown_it.token import Token

from solo_desktop.ui.document.reading.inline_parser import inline_tokens

_NOTABLE = re.compile(
    r"(?<![\w&/#])#(?P<todo>[1-9]\d{0,14})(?![\w-])"
    r"|(?P<html></?[a-z][a-z1-6]*(?: [^<>=]*+=[^<>]*|/| /)?>|<!--[^<>]*-->)"
    r"|\b(?:https?|solo-desktop)://(?:[!#-&*-;=?-Z^_a-z~]|\([^\s()<>]*\))+(?<![.,:;!?*_~])"
)
_OPENABLE = re.compile(r"(?i)(?:https?|solo-desktop)://[^/\s]|mailto:|#.")
_BREAK_TAG = re.compile(r"<br ?/?>")
_SENTENCE_ENDS = (".", ":", "!", "?")
_MARGINS = (68, 120)
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}
# Text with more markup than this is shown as it is, because parsing it would stall the window.
# Real prose has far less.
_MOST_BRACKETS = 120
_MOST_MARKS = 600


class Span(NamedTuple):
    text: str
    styles: frozenset[str] = frozenset()
    """Any of bold, italic, struck, code and muted; in code, the kind of token."""
    url: str = ""
    todo_id: int | None = None


def spans(source: str, references: Mapping[str, Any], *, in_cell: bool = False) -> list[Span]:
    source = _rejoined(source) if "\n" in source else source
    marks = sum(map(source.count, "*_`~[<&\\"))
    if marks > _MOST_MARKS or source.count("[") > _MOST_BRACKETS:
        return [Span(source)]
    if not marks:
        # Most cells of a table are plain, and a screen holds hundreds of them.
        return list(_linked(Span(re.sub(r"\n[ \t]+", "\n", source))))
    found = list(_flatten(inline_tokens(source, references)))
    if in_cell:
        # A cell has no other way to break a line.
        return [each if "code" in each.styles else _with_breaks(each) for each in found]
    return found


def _rejoined(source: str) -> str:
    """Join lines that only wrap a sentence at a margin. Other breaks stay, as logs need them."""
    if not source.rstrip("*_`)\"'").endswith(_SENTENCE_ENDS):
        return source
    lines = [line.lstrip() for line in source.split("\n")]
    parts = []
    for line, following in pairwise(lines):
        is_full = len(line) + len(following.partition(" ")[0]) >= _MARGINS[0]
        is_meant = line.endswith((*_SENTENCE_ENDS, "  ", "\\")) or following.startswith("**")
        parts.append(
            line + (" " if is_full and len(line) <= _MARGINS[1] and not is_meant else "\n")
        )
    return "".join(parts) + lines[-1]


def _with_breaks(span: Span) -> Span:
    return span._replace(text=_BREAK_TAG.sub("\n", span.text))


def _flatten(tokens: list[Token]) -> Iterator[Span]:
    styles: list[str] = []
    url: str | None = None
    for token in tokens:
        like = Span(token.content, frozenset(styles), url or "")
        if token.tag in _STYLES:
            styles = [*styles, _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
        elif token.type in ("link_open", "link_close"):
            url = _openable(token, "href") if token.nesting > 0 else None
        elif token.type in ("softbreak", "hardbreak"):
            yield Span("\n")
        elif token.type == "code_inline":
            yield like._replace(styles=like.styles | {"code"})
        elif token.type == "image":
            label = f"[{token.content or 'Image'}]"
            yield Span(label, like.styles | {"muted"}, url or _openable(token, "src"))
        elif token.type == "text" and url is None:
            yield from _linked(like)
        else:
            yield like


def _openable(token: Token, attribute: str) -> str:
    address = str(token.attrs.get(attribute, ""))
    return address if _OPENABLE.match(address) else ""


def _linked(span: Span) -> Iterator[Span]:
    position = 0
    for found in _NOTABLE.finditer(span.text):
        yield span._replace(text=span.text[position : found.start()])
        if found["todo"]:
            yield span._replace(text=found[0], todo_id=int(found["todo"]))
        elif found["html"]:
            yield span._replace(text=found[0], styles=span.styles | {"muted"})
        else:
            yield span._replace(text=found[0], url=found[0])
        position = found.end()
    yield span._replace(text=span.text[position:]) if position else span
