"""Finding a whole note's headings and task boxes.

One edit of a section asks for the outline several times while it holds the write lock. So a note
is read in pieces whose results are cached, and after an edit only changed pieces are read again.
"""

from collections.abc import Iterator
from functools import lru_cache

from solo_desktop.markdown.blocks import SourceLine, read_lines
from solo_desktop.markdown.front_matter import split_front_matter

_PIECE_LENGTH = 4096


def headings_and_boxes(text: str) -> Iterator[tuple[int, SourceLine]]:
    """The lines that are a section's heading or hold a task box, each with its number."""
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
        if line.is_section_heading or line.checked is not None
    ]
    return found, lines[-1]


_read_cached = lru_cache(maxsize=8192)(_read)
