"""CommonMark's block structure (plus tables), as far as headings and task boxes depend on it.

A full parser takes hundreds of milliseconds on a large note and gives up on deep nesting. This
scanner is linear, and remembers its result for each piece of a text, so that after an edit only
the changed pieces are read again. A property test holds it to markdown-it's answers.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from solo_desktop.markdown import syntax
from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.inline import LONGEST_SOURCE, plain

_Leaf = Literal["none", "empty item", "paragraph", "definition", "table", "fence", "html"]
_QUOTE = 0
_DEEPEST = 40  # Deeper containers are read but not tracked, which bounds the work for each line.
_PIECE = 4096
_NOT_SPACE = re.compile("[^ ]")


class _State(NamedTuple):
    """What is still open after a line. A container is a quote, or a list item's indent."""

    containers: tuple[int, ...] = ()
    leaf: _Leaf = "none"
    closer: str = ""
    paragraph: str = ""
    paragraph_lines: int = 0
    previous: str = ""


class Blocks(NamedTuple):
    """What a piece holds. Lines count from its start, so an underlined title may begin before 0."""

    headings: tuple[tuple[int, str, int, int], ...]  # level, title, line, body line
    boxes: tuple[tuple[int, bool, str], ...]  # line, checked, label
    lines: int
    state: _State


def scan(text: str) -> Iterator[tuple[int, Blocks]]:
    """Each piece of the text after its front matter, with the number of its first line."""
    front_matter, body = split_front_matter(text)
    line, state = front_matter.count("\n"), _State()
    for piece in _pieces(body):
        blocks = (_read_remembered if len(piece) <= 2 * _PIECE else _read)(piece, state)
        yield line, blocks
        line += blocks.lines
        state = blocks.state


def _pieces(text: str) -> Iterator[str]:
    """Cut before likely headings, so that an edit leaves the other pieces as they were."""
    start = 0
    while start <= len(text):
        end = text.find("\n#", start, start + _PIECE)
        if end < 0:
            end = text.find("\n", start + _PIECE)
        if end < 0:
            end = len(text)
        yield text[start:end]
        start = end + 1


def _read(piece: str, state: _State) -> Blocks:
    return _Scanner(state).read(piece)


_read_remembered = lru_cache(maxsize=8192)(_read)


class _Scanner:
    def __init__(self, state: _State) -> None:
        self.containers = list(state.containers)
        self.leaf = state.leaf
        self.closer = state.closer
        self.paragraph = state.paragraph
        self.paragraph_lines = state.paragraph_lines
        self.previous = state.previous
        self.number = 0
        self.headings: list[tuple[int, str, int, int]] = []
        self.boxes: list[tuple[int, bool, str]] = []

    def read(self, piece: str) -> Blocks:
        for line in piece.expandtabs(4).split("\n"):
            self._read_line(line.rstrip(" "))
            self.number += 1
        paragraph = ("", 0, "")
        if self.leaf == "paragraph":
            paragraph = (self.paragraph, self.paragraph_lines, self.previous)
        closer = self.closer if self.leaf in ("fence", "html") else ""
        state = _State(tuple(self.containers), self.leaf, closer, *paragraph)
        return Blocks(tuple(self.headings), tuple(self.boxes), self.number, state)

    def _read_line(self, line: str) -> None:
        position, depth = self._continue_containers(line) if self.containers else (0, 0)
        if depth == len(self.containers) and self.leaf in ("fence", "html"):
            if syntax.closes(self.leaf, self.closer, line[position:]):
                self.leaf = "none"
            return
        start = _skip_spaces(line, position)
        if start == len(line):
            self._open(depth, "none")
        elif start - position >= 4:
            self._read_indented(line[start:], depth)
        elif line[start] not in syntax.OPENERS:
            self._read_text(line[start:], depth)
        elif not self._transform_paragraph(line[start:], depth):
            self._open_blocks(line, position, depth)

    def _continue_containers(self, line: str) -> tuple[int, int]:
        """Where the line's content starts, and how many containers it stays inside."""
        position, start = 0, _skip_spaces(line, 0)
        for depth, width in enumerate(self.containers):
            if width == _QUOTE:
                if start - position >= 4 or not line.startswith(">", start):
                    return position, depth
                position = start + 1 + line.startswith(" ", start + 1)
                start = _skip_spaces(line, position)
            elif start - position >= width:
                position += width
            elif start < len(line):
                return position, depth
        if start == len(line) and self.leaf == "empty item":
            return position, len(self.containers) - 1
        return position, len(self.containers)

    def _transform_paragraph(self, text: str, depth: int) -> bool:
        """An underline makes the open paragraph a heading, and a row of dashes a table."""
        if self.leaf != "paragraph" or depth < len(self.containers):
            return False
        if syntax.starts_table(self.previous, text):
            self.leaf = "table"
            return True
        if text[0] not in "=-" or text.strip(text[0]):
            return False
        if not self.containers:
            level, first = 1 if text[0] == "=" else 2, self.number - self.paragraph_lines
            self.headings.append((level, plain(self.paragraph), first, self.number + 1))
        self.leaf = "none"
        return True

    def _open_blocks(self, line: str, position: int, depth: int) -> None:
        rule_from = syntax.earliest_rule(line)
        start = _skip_spaces(line, position)
        while start < len(line) and start - position < 4:
            if start >= rule_from and line.count(line[-1], start) >= 3:
                self._open(depth, "none")
                return
            interrupts = self.leaf == "paragraph" and depth == len(self.containers)
            content = syntax.container_content(line, start, interrupts)
            if content is None:
                self._read_leaf(line[start:], depth)
                return
            self._open_container(line, position, start, content, depth)
            position, depth = min(content, len(line)), len(self.containers)
            start = _skip_spaces(line, position)

    def _open_container(self, line: str, outer: int, start: int, content: int, depth: int) -> None:
        is_quote = line[start] == ">"
        self._open(depth, "empty item" if not is_quote and content >= len(line) else "none")
        if depth < _DEEPEST:
            self.containers.append(_QUOTE if is_quote else content - outer)
        if not is_quote and (box := syntax.BOX.match(line, content)):
            self.boxes.append((self.number, box[1] != " ", line[box.end() :].strip()))

    def _read_leaf(self, text: str, depth: int) -> None:
        if heading := syntax.atx_heading(text):
            self._open(depth, "none")
            if not depth:
                self.headings.append((heading[0], plain(heading[1]), self.number, self.number + 1))
        elif fence := syntax.fence(text):
            self._open(depth, "fence")
            self.closer = fence
        elif (closer := syntax.html_closer(text, self._within_text(depth))) is not None:
            self._open(depth, "none" if syntax.closes("html", closer, text) else "html")
            self.closer = closer
        elif not self._within_text(depth) and syntax.DEFINITION.fullmatch(text):
            self._open(depth, "none" if text[-1] in "\"')" else "definition")
        else:
            self._read_text(text, depth)

    def _within_text(self, depth: int) -> bool:
        return self.leaf == "paragraph" or (self.leaf == "table" and depth == len(self.containers))

    def _read_indented(self, text: str, depth: int) -> None:
        if self.leaf == "paragraph":
            self._read_text(text, depth)
            self.previous = ""
        else:
            self._open(depth, "none")

    def _read_text(self, text: str, depth: int) -> None:
        self.previous = text if depth == len(self.containers) or self.leaf != "paragraph" else ""
        if self.leaf == "paragraph":
            self.paragraph_lines += 1
            if len(self.paragraph) < LONGEST_SOURCE:
                self.paragraph += " " + text
        elif self.leaf == "definition" and syntax.DEFINITION_TITLE.fullmatch(text):
            self.leaf = "none"
        elif not self._within_text(depth):
            self._open(depth, "paragraph")
            self.paragraph, self.paragraph_lines = text, 1

    def _open(self, depth: int, leaf: _Leaf) -> None:
        del self.containers[depth:]
        self.leaf = leaf


def _skip_spaces(line: str, position: int) -> int:
    if not line.startswith(" ", position):
        return position
    found = _NOT_SPACE.search(line, position)
    return found.start() if found else len(line)
