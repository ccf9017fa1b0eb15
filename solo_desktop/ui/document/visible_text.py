"""Text in which nothing hides: each character with no look of its own is spelled out."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from solo_desktop.ui.document.offsets import qt_length

# Python counts these as printable, though they paint nothing: fillers, a joiner, the blank
# Braille cell, and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_EMOJI_STYLE = "\ufe0f"
# Python reads a file name's undecodable bytes as these.
_ESCAPED_BYTES = range(0xDC80, 0xDD00)


class VisibleText(NamedTuple):
    text: str
    # For each index in the source, up to its length: the position in `text`, as Qt counts.
    positions: Sequence[int]
    # The indexes in the source of the characters that are spelled out.
    spelled_out: list[int]

    def index_at(self, position: int) -> int:
        return bisect_right(self.positions, position) - 1


def visible_text(source: str) -> VisibleText:
    """Tabs stay as they are."""
    if source.isascii() and source.replace("\t", "").isprintable():
        return VisibleText(source, range(len(source) + 1), [])
    hidden = [index for index in range(len(source)) if _is_invisible(source, index)]
    shown = list(source)
    for index in hidden:
        shown[index] = _name(source[index])
    return VisibleText("".join(shown), [0, *accumulate(map(qt_length, shown))], hidden)


def visible_name(path: str) -> str:
    return visible_text(path).text.replace("\t", _name("\t"))


def _is_invisible(source: str, index: int) -> bool:
    character, before = source[index], source[index - 1 : index]
    if character == _EMOJI_STYLE and not before.isascii() and not _BLANK.match(before):
        return False
    return not (character.isprintable() or character == "\t") or bool(_BLANK.match(character))


def _name(character: str) -> str:
    code = ord(character)
    if code in _ESCAPED_BYTES:
        return f"‹0x{code & 0xFF:02X}›"
    return "‹CR›" if character == "\r" else f"‹U+{code:04X}›"
