"""The one place where markdown-it is configured. It reads the markup inside a block.

Which blocks a text has is decided in `markdown/blocks.py`, because the tools must see the same
ones. So a new kind of inline markup is a rule here and a case in `spans.py`, and a new way to show
a quote, a fence or a paragraph is a case in `parsing.py`.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from solo_desktop.markdown.links import WIKI_LINK, WikiLink

References = dict[str, Any]
"""The addresses of `[label]: address` lines, in markdown-it's own form.

Under its `footnote_key`, each footnote has its `text` and its `number` here too.
"""
FOOTNOTE = r"\[\^(?P<label>[^\s\[\]]{1,100})\]"
_FOOTNOTE_REFERENCE = re.compile(FOOTNOTE)
# Obsidian shows an image or another note in place with `![[name]]`.
_WIKI_LINK = re.compile(f"(?P<embed>!)?{WIKI_LINK}")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 8})
    parser.block.ruler.enableOnly(["reference", "paragraph"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("link", "footnote", _footnote)
    # `text_join` would merge an escaped `\#12` with its neighbours, and it would pass for a todo.
    return parser.enable("strikethrough").disable("text_join")


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    # When silent, markdown-it is looking for the end of another link's label, which may hold none.
    if found is None or silent:
        return False
    state.push("wiki_link", "", 0).meta = {"link": WikiLink.of(found), "embed": found["embed"]}
    state.pos = found.end()
    return True


def _footnote(state: StateInline, silent: bool) -> bool:
    found = _FOOTNOTE_REFERENCE.match(state.src, state.pos, state.posMax)
    if found is None or silent or footnote_key(found["label"]) not in state.env["references"]:
        return False
    state.push("footnote", "", 0).content = found["label"]
    state.pos = found.end()
    return True


def footnote_key(label: str) -> str:
    """markdown-it's own keys have no leading space, so no link can find this one."""
    return f" ^{label.casefold()}"


def inline_tokens(source: str, references: Mapping[str, Any]) -> list[Token]:
    return _parser().parseInline(source, {"references": references})[0].children or []


def without_definitions(text: str, references: References) -> str:
    """A paragraph without the link definitions that open it. They are added to `references`."""
    if not text.startswith("[") or "]:" not in text:
        return text
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), {"references": references}, tokens)
    return "".join(token.content for token in tokens)
