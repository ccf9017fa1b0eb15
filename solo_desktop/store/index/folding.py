"""Text without the differences that a search should not see."""

import re
import unicodedata
from functools import cache


def fold(text: str) -> str:
    """Without case, accents or differences in spacing. Lines stay lines."""
    text = without_accents(text).casefold().replace("\t", " ").replace("\0", " ")
    return re.sub("  +", " ", text) if "  " in text else text


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    text = _accents().sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", text).replace("’", "'")


@cache
def _accents() -> re.Pattern[str]:
    return re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe00-\ufe0f]")
