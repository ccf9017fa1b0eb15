"""Finding the headings that a name such as `Plan`, `## Plan` or `Goals > Plan` refers to."""

from collections.abc import Sequence
from functools import lru_cache
from unicodedata import normalize

from solo_desktop.markdown.headings import Heading
from solo_desktop.markdown.inline import LONGEST_SOURCE, plain
from solo_desktop.markdown.syntax import atx_heading

_MOST_LEVELS = 6


def matching(headings: Sequence[Heading], name: str) -> list[Heading]:
    """A name is tried whole first, since a title may itself hold a `>`."""
    name = name.strip()[: _MOST_LEVELS * LONGEST_SOURCE]
    found = _titled(headings, name)
    for separator in (" > ", ">"):
        if not found and separator in name:
            found = _at_path(headings, name.split(separator, _MOST_LEVELS - 1))
    return found


def level_and_source(name: str) -> tuple[int | None, str]:
    """`## Goal` as its level and the rest; a name without marks has no level."""
    name = " ".join(name.split())
    return atx_heading(name) or (None, name)


def inside(headings: Sequence[Heading], parents: Sequence[Heading]) -> list[Heading]:
    """The headings that lie in a section of `parents`."""
    ends = {parent.line: parent.end_line for parent in parents}
    found, reach = [], 0
    for heading in headings:
        if heading.line < reach:
            found.append(heading)
        reach = max(reach, ends.get(heading.line, 0))
    return found


def _at_path(headings: Sequence[Heading], path: list[str]) -> list[Heading]:
    found = _titled(headings, path[0])
    for name in path[1:]:
        found = _titled(inside(headings, found), name)
    return found


def _titled(headings: Sequence[Heading], name: str) -> list[Heading]:
    """Try the name as written, then without its markup. The first that matches wins.

    If the name begins with `#`s and several titles match, those of that level are preferred.
    """
    level, source = level_and_source(name)
    readings = [source, plain(source), name, plain(source.lstrip("#")) or name]
    for key in dict.fromkeys(_key(reading[:LONGEST_SOURCE]) for reading in readings):
        if found := [heading for heading in headings if _key(heading.title) == key]:
            return [heading for heading in found if heading.level == level] or found
    return []


@lru_cache(maxsize=8192)
def _key(title: str) -> str:
    return normalize("NFC", "".join(title.casefold().split()))
