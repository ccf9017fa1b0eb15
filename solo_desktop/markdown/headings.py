"""A note's outline: CommonMark's top-level headings."""

from functools import lru_cache
from typing import NamedTuple

from solo_desktop.markdown.blocks import scan
from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.lines import count_lines


class Heading(NamedTuple):
    """A heading and its section. Lines count from 0, and `end_line` is the first one after it."""

    level: int
    title: str
    line: int
    body_line: int
    end_line: int


@lru_cache(maxsize=8)
def outline(text: str) -> tuple[Heading, ...]:
    found = [(first, heading) for first, blocks in scan(text) for heading in blocks.headings]
    ends = [count_lines(text)] * 7
    headings = []
    for first, (level, title, line, body_line) in reversed(found):
        headings.append(Heading(level, title, first + line, first + body_line, ends[level]))
        ends[level:] = [first + line] * (7 - level)
    return tuple(reversed(headings))


def opening_heading(text: str) -> Heading | None:
    """The first heading, if only front matter and blank lines come before it."""
    front_matter, body = split_front_matter(text)
    first_line = front_matter.count("\n") + body.count("\n", 0, len(body) - len(body.lstrip()))
    headings = outline(text)
    return headings[0] if headings and headings[0].line <= first_line else None


def leading_title(text: str) -> str | None:
    heading = opening_heading(text)
    return heading.title if heading and heading.level == 1 and heading.title else None
