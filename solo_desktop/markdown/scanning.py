"""Finding a whole note's headings, task boxes and links.

One edit of a section asks for the outline several times while it holds the write lock. So a note
is read in pieces whose results are cached, and after an edit only changed pieces are read again.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from solo_desktop.markdown.blocks import SourceLine, read_lines
from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.links import ADDRESS, WIKI_LINK, may_link

_PIECE_LENGTH = 4096
_WITHOUT_LINKS = ("fence", "fenced code", "indented code", "underline")
_CODE_OR_ESCAPE = r"\\.|(?<!`)(?P<ticks>`{1,8}+)(?!`).{1,2000}?(?<!`)(?P=ticks)(?!`)"
_LINK = f"(?P<literal>{_CODE_OR_ESCAPE})|{WIKI_LINK}|{ADDRESS}"


def headings_and_boxes(text: str) -> Iterator[tuple[int, SourceLine]]:
    """The lines that are a section's heading or hold a task box, each with its number."""
    for number, line in _notable_lines(text):
        if line.is_section_heading or line.checked is not None:
            yield number, line


def links_in(text: str) -> Iterator[re.Match[str]]:
    """The matches of `WIKI_LINK` and `ADDRESS` that are not in code, and not escaped."""
    for _, line in _notable_lines(text):
        if line.kind not in _WITHOUT_LINKS:
            yield from (each for each in re.finditer(_LINK, line.text) if not each["literal"])


def _notable_lines(text: str) -> Iterator[tuple[int, SourceLine]]:
    front_matter, body = split_front_matter(text)
    first, above = front_matter.count("\n"), SourceLine()
    for piece in _pieces(body):
        # Pieces that hold a very long line would fill the memory if they were cached.
        read = _read_cached if len(piece) <= 2 * _PIECE_LENGTH else _read
        found, above = read(piece, above)
        yield from ((first + number, line) for number, line in found)
        first += piece.count("\n") + 1


def _pieces(text: str) -> Iterator[str]:
    """Cut before likely headings, so that an edit leaves the other pieces as they were."""
    start = 0
    while start <= len(text):
        end = text.find("\n#", start, start + _PIECE_LENGTH)
        if end < 0:
            end = text.find("\n", start + _PIECE_LENGTH)
        if end < 0:
            end = len(text)
        yield text[start:end]
        start = end + 1


def _read(piece: str, above: SourceLine) -> tuple[list[tuple[int, SourceLine]], SourceLine]:
    """What the piece holds, numbered from its start, and its last line."""
    lines = read_lines(piece.split("\n"), above)
    found = [
        (number, line)
        for number, line in enumerate(lines)
        if line.is_section_heading or line.checked is not None or may_link(line.text)
    ]
    return found, lines[-1]


_read_cached = lru_cache(maxsize=8192)(_read)
