"""Inline Markdown as styled runs of plain text. Nothing here is ever read as HTML."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, Literal, NamedTuple
from urllib.parse import quote, unquote

from markdown_it.token import Token

from solo_desktop.core.images.limits import SUFFIXES
from solo_desktop.core.images.stored import PREFIX as IMAGE_PREFIX
from solo_desktop.core.urls import find_address
from solo_desktop.markdown.links import WikiLink
from solo_desktop.ui.document.reading.inline_parser import footnote_key, inline_tokens

_LINE = r"(?:(?::|#L)[0-9]+(?:[-:]L?[0-9]+)?)?"
_NOTABLE = re.compile(
    r"(?<![\w&/#])#(?P<todo>[1-9]\d{0,14})(?![\w-])"
    r"|(?P<html></?[a-z][a-z1-6]*(?: [^<>=]*+=[^<>]*|/| /)?>|<!--[^<>]*-->)"
    r"|\b(?:https?|solo-desktop)://(?:[!#-&*-;=?-Z^_a-z~]|\([^\s()<>]*\))+(?<![.,:;!?*_~])"
    rf"|(?<![\w@./\\-])(?P<path>[\w@./\\-]{{1,300}}\.[A-Za-z]\w{{0,9}}{_LINE})(?![\w/])"
)
# In code, a path may also hold brackets, as some web frameworks' do, or have no suffix.
_PATH_IN_CODE = re.compile(rf"(?=.*[./\\]|.*:[0-9]|.*file$)[\w@.+/\\()\[\]$ -]{{1,300}}{_LINE}")
_OPENABLE = re.compile(r"(?i)(?:https?|solo-desktop)://[^/\s]|mailto:")
_REMOTE = re.compile(r"(?i)[a-z][a-z0-9+-]+:(?![0-9])|//")
_BREAK_TAG = re.compile(r"<br ?/?>")
_SENTENCE_ENDS = (".", ":", "!", "?")
_MARGINS = (68, 120)
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}
# Text with more markup than this is shown as it is, because parsing it would stall the window.
# Real prose has far less.
_MOST_BRACKETS = 120
_MOST_MARKS = 600


class TextLink(NamedTuple):
    kind: Literal[
        "web",
        "anchor",  # a heading of the same text
        "todo",  # `#12`
        "record",  # a `solo-desktop://` address
        "name",  # `[[Name]]`
        "file",
        "footnote",
        "back",  # from a footnote to the text that refers to it
        "image",
        "diagram",
        "source",  # shows a diagram's source, or the diagram again
    ]
    address: str
    label: str = ""
    """The words of a footnote or a button, or an image's description."""
    section: str = ""


class Span(NamedTuple):
    text: str
    styles: frozenset[str] = frozenset()
    """Any of bold, italic, struck, code, superscript, and the names of the theme's colours."""
    link: TextLink | None = None
    shows_title: bool = False
    """Its text gives way to the title of what it links to."""
    has_status: bool = False
    """A todo's status is drawn after it."""
    image: str = ""
    """The address of the image that is shown in its place."""


def spans(source: str, references: Mapping[str, Any], *, in_cell: bool = False) -> list[Span]:
    source = _rejoined(source) if "\n" in source else source
    marks = sum(map(source.count, "*_`~[<&\\"))
    if marks > _MOST_MARKS or source.count("[") > _MOST_BRACKETS:
        return [Span(source)]
    if not marks:
        # Most cells of a table are plain, and a screen holds hundreds of them.
        return list(_linked(Span(re.sub(r"\n[ \t]+", "\n", source))))
    found = list(_flatten(inline_tokens(source, references), references))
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


def footnote_span(label: str, references: Mapping[str, Any]) -> Span:
    """Its number. Footnotes are numbered in the order in which they are defined."""
    footnote = references.get(footnote_key(label))
    if footnote is None:
        return Span(label)
    return Span(str(footnote["number"]), link=TextLink("footnote", label, footnote["text"]))


def _flatten(tokens: list[Token], references: Mapping[str, Any]) -> Iterator[Span]:
    styles: list[str] = []
    link: TextLink | None = None
    is_label = is_bare = False
    for token in tokens:
        like = Span(token.content, frozenset(styles), link, shows_title=is_bare)
        if token.tag in _STYLES:
            styles = [*styles, _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
        elif token.type in ("link_open", "link_close"):
            is_label = token.nesting > 0
            link = _link_to(str(token.attrs["href"])) if is_label else None
            is_bare = token.markup == "autolink" and link is not None and link.kind == "record"
        elif token.type == "text" and not is_label:
            yield from _linked(like)
        else:
            yield _other(token, like, references)


def _other(token: Token, like: Span, references: Mapping[str, Any]) -> Span:
    match token.type:
        case "softbreak" | "hardbreak":
            return Span("\n")
        case "code_inline":
            path = TextLink("file", like.text) if _PATH_IN_CODE.fullmatch(like.text) else None
            return like._replace(styles=like.styles | {"code"}, link=like.link or path)
        case "image":
            return _image(like, str(token.attrs["src"]))
        case "wiki_link":
            return _wiki_link(like, token.meta["link"], is_embed=bool(token.meta["embed"]))
        case "footnote":
            return footnote_span(like.text, references)._replace(styles=frozenset({"superscript"}))
    return like


def _link_to(address: str) -> TextLink | None:
    """Any other scheme could start a program, so it makes no link."""
    if (record := find_address(address)) and record.kind:
        return TextLink("record", address, section=record.section)
    if address.startswith(IMAGE_PREFIX):
        return TextLink("image", address, "Image")
    if _OPENABLE.match(address):
        return TextLink("web", address)
    if address.startswith("#"):
        return TextLink("anchor", unquote(address[1:]))
    return TextLink("file", unquote(address)) if address and not _REMOTE.match(address) else None


def _image(like: Span, address: str) -> Span:
    """One that is not shown stays as its description, and links to where it is."""
    span = like._replace(text=f"[{like.text or 'Image'}]", styles=like.styles | {"muted"})
    link = _link_to(address.removesuffix("?raw=true"))
    if link and link.kind in ("image", "file") and link.address.lower().endswith(SUFFIXES):
        return span._replace(image=link.address)
    return span._replace(link=like.link or link, styles=like.styles if link else span.styles)


def _wiki_link(like: Span, wiki: WikiLink, *, is_embed: bool) -> Span:
    if is_embed and wiki.name.lower().endswith(SUFFIXES):
        return _image(like._replace(text=wiki.name), quote(wiki.name))
    text = wiki.label or " › ".join(filter(None, (wiki.name, wiki.section)))
    if not wiki.name:
        return like._replace(text=text, link=TextLink("anchor", wiki.section))
    link = TextLink("name", wiki.name, section=wiki.section)
    return like._replace(text=text, link=link, shows_title=not wiki.label)


def _linked(span: Span) -> Iterator[Span]:
    position = 0
    for found in _NOTABLE.finditer(span.text):
        yield span._replace(text=span.text[position : found.start()])
        if found["todo"]:
            yield span._replace(text=found[0], link=TextLink("todo", found["todo"]))
        elif found["html"]:
            yield span._replace(text=found[0], styles=span.styles | {"muted"})
        elif found["path"]:
            yield span._replace(text=found[0], link=TextLink("file", found[0]))
        else:
            link = _link_to(found[0])
            is_record = link is not None and link.kind == "record"
            yield span._replace(text=found[0], link=link, shows_title=is_record)
        position = found.end()
    yield span._replace(text=span.text[position:]) if position else span
