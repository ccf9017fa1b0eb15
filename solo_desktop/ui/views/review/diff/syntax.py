"""Syntax colours for one file, worked out a block of lines at a time."""

from pathlib import PurePosixPath
from typing import NamedTuple

from solo_desktop.ui.document.reading.code_colors import ColorRun, colored_lines, find_lexer
from solo_desktop.ui.views.review.diff.rows import LinePiece, Side

_BLOCK_LINES = 1000
_LONGEST_RUN_UP = 200
BlockColors = list[list[ColorRun]]


class LineBlock(NamedTuple):
    side: Side
    first: int


def block_of(piece: LinePiece) -> LineBlock:
    return LineBlock(piece.side, piece.number - piece.number % _BLOCK_LINES)


def color_block(path: str, lines: list[str], first: int) -> BlockColors:
    """By line, from `first` on. Empty for a language that Pygments does not know."""
    name = PurePosixPath(path.lower())
    lexer = find_lexer(name.suffix.lstrip(".") or name.name)
    if lexer is None:
        return []
    # Starting at the top of a long file would take seconds. A line that is not indented, after an
    # empty one, is seldom inside a string or a comment.
    run_up = range(first, max(first - _LONGEST_RUN_UP, 0), -1)
    start = next((n for n in run_up if lines[n][:1].strip() and not lines[n - 1].strip()), first)
    code = [line.removesuffix("\r") for line in lines[start : first + _BLOCK_LINES]]
    return colored_lines(code, lexer)[first - start :]
