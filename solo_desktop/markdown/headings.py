"""A note's outline: CommonMark's top-level headings."""

from functools import lru_cache
from typing import NamedTuple

from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.inline import plain
from solo_desktop.markdown.lines import count_lines
from solo_desktop.markdown.scanning import headings_and_boxes


class Heading(NamedTuple):
    """A heading and its section. Lines count from 0, and `end_line` is the first one after it."""

    level: int
    title: str
    line: int
    body_line: int
    end_line: int


@lru_cache(maxsize=8)
def outline(text: str) -> tuple[Heading, ...]:
    found = [(number, line) for number, line in headings_and_boxes(text) if line.level]
    # Going upwards: for each level, the line of the next heading of that level or a higher one.
    ends = [count_lines(text)] * 7
    headings = []
    for number, line in reversed(found):
        level, first = line.level, number - line.paragraph_lines
        headings.append(Heading(level, plain(line.text), first, number + 1, ends[level]))
        ends[level:] = [first] * (7 - level)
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
