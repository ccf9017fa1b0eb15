"""Removing inline markup from titles. A long title is cut first, which bounds the work."""

import html
import re

LONGEST_SOURCE = 2000
LONGEST_TITLE = 300

_MARKUP = re.compile(r"[\\`*_~\[<&]")
_LITERAL = r"\\([!-/:-@\[-`{-~])|(?<!`)(`{1,8}+)(?!`)(.+?)(?<!`)\2(?!`)|<(\w++:[^ <>]++)>"
_LINK = r"!?\[([^\[\]]*+)\]\((?>(?:[^()]|\([^()]*+\))*)\)"
# Only known HTML tags are removed, so that `List<String>` keeps its meaning.
_TAG = r"(?i)<!--[^<>]*-->|</?(?:a|b|br|code|del|em|i|img|kbd|small|span|strong|su[bp])\b[^<>]*+>"
_EMPHASIS = (
    r"(\*\*?)(?![ *])([^*]++)(?<! )\1"
    r"|(?<![^\W_])(__?)(?![ _])((?>(?:[^_]|(?<=[^\W_])_(?=[^\W_]))+))(?<! )\3(?![^\W_])"
    r"|~~(?! )([^~]++)(?<! )~~"
)
_ENTITY = r"&#?\w{1,32};"
# Escaped punctuation, and that in code, is swapped for unused code points while markup is removed.
_PUNCTUATION = "*_~[]<>&()!"
_STAND_INS = "".join(chr(0xFDD0 + index) for index in range(len(_PUNCTUATION)))
_HIDE = str.maketrans(_PUNCTUATION, _STAND_INS)
_REVEAL = str.maketrans(_STAND_INS, _PUNCTUATION)


def plain(source: str) -> str:
    """What a reader sees of a line of Markdown: one line, of bounded length."""
    text = " ".join(source.strip()[:LONGEST_SOURCE].split())
    if _MARKUP.search(text):
        text = " ".join(_without_markup(text).split())
    return text if len(text) <= LONGEST_TITLE else text[: LONGEST_TITLE - 1] + "…"


def _without_markup(text: str) -> str:
    text = re.sub(_LITERAL, lambda found: (found[1] or found[3] or found[4]).translate(_HIDE), text)
    text = re.sub(_TAG, "", text)
    text = re.sub(_LINK, r"\1", re.sub(_LINK, r"\1", text))  # An image may be inside a link.
    for _ in range(4):
        text, changes = re.subn(_EMPHASIS, lambda found: found[2] or found[4] or found[5], text)
        if not changes:
            break
    return re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), text).translate(_REVEAL)
