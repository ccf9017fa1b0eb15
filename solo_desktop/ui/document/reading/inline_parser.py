"""The one place where markdown-it is configured. It reads the markup inside a block.

Which blocks a text has is decided in `markdown/blocks.py`, because the tools must see the same
ones. So a new kind of inline markup is a rule here and a case in `spans.py`, and a new way to show
a quote, a fence or a paragraph is a case in `parsing.py`.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

References = dict[str, Any]
"""The addresses of `[label]: address` lines, in markdown-it's own form."""


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 8})
    parser.block.ruler.enableOnly(["reference", "paragraph"])
    # `text_join` would merge an escaped `\#12` with its neighbours, and it would pass for a todo.
    return parser.enable("strikethrough").disable("text_join")


def inline_tokens(source: str, references: Mapping[str, Any]) -> list[Token]:
    return _parser().parseInline(source, {"references": references})[0].children or []


def without_definitions(text: str, references: References) -> str:
    """A paragraph without the link definitions that open it. They are added to `references`."""
    if not text.startswith("[") or "]:" not in text:
        return text
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), {"references": references}, tokens)
    return "".join(token.content for token in tokens)
