"""The lines of scratchpads that hold a literal text."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad, scratchpad_ids
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.errors import SoloError
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.sections import section_at

Within = Literal["all", "headings", "content"]
_LINE, _BEFORE = 300, 100


class Match(NamedTuple):
    scratchpad_id: int
    name: str
    # Counted from 0, as `offset` is.
    line: int
    section: str | None
    text: str
    before: list[str]
    after: list[str]


def find_lines(
    scope: Scope,
    query: str,
    *,
    scratchpad_id: int | None = None,
    within: Within = "all",
    case_sensitive: bool = False,
    context_lines: int = 0,
    offset: int = 0,
    limit: int = limits.PAGE,
) -> Listed[Match]:
    if not query.strip():
        raise SoloError("invalid", "The query is empty. Send the text to look for.")
    matches: list[Match] = []
    total = 0
    with scope.read():
        # Any line that holds the text holds its words, so the index can rule scratchpads out.
        words = " ".join(query.split()[:8])
        for pad_id in [scratchpad_id] if scratchpad_id else scratchpad_ids(scope, query=words):
            pad = load_scratchpad(scope, pad_id)
            lines = pad.content.split("\n")
            for line, column in _places(pad, query, within, case_sensitive):
                if offset <= total < offset + limit:
                    matches.append(_match(pad, lines, line, column, context_lines))
                total += 1
    return Listed(matches, total)


def _places(
    pad: Scratchpad, query: str, within: Within, case_sensitive: bool
) -> Iterator[tuple[int, int]]:
    text, query = (pad.content, query) if case_sensitive else (pad.content.lower(), query.lower())
    headings = set() if within == "all" else {heading.line for heading in outline(pad.content)}
    for number, line in enumerate(text.split("\n")):
        if query in line and (number in headings) == (within == "headings"):
            yield number, line.find(query)


def _match(pad: Scratchpad, lines: list[str], line: int, column: int, around: int) -> Match:
    start = max(0, column - _BEFORE) if len(lines[line]) > _LINE else 0
    heading = section_at(pad.content, line)
    return Match(
        pad.id,
        pad.name,
        line,
        heading and limits.shortened(heading.title, limits.TITLE),
        ("…" if start else "") + _clipped(lines[line][start:]),
        [_clipped(each) for each in lines[max(0, line - around) : line]],
        [_clipped(each) for each in lines[line + 1 : line + 1 + around]],
    )


def _clipped(line: str) -> str:
    return line if len(line) <= _LINE else f"{line[:_LINE]}…"
