"""Putting text between lines without changing the headings around it."""

from solo_desktop.errors import SoloError
from solo_desktop.markdown.headings import Heading, outline
from solo_desktop.markdown.lines import count_lines, ended, line_start

_Place = tuple[int, int, int]
# What to try putting before and after the content, shortest first. The last is for content that
# ends in a list, which would swallow an indented heading below it. A blank line does not end a
# list, but a link definition does, and is not shown.
_SEAMS = (("", ""), ("\n", ""), ("", "\n"), ("\n", "\n"), ("\n", "\n[//]: #\n\n"))


def splice(text: str, first: int, end: int, content: str) -> str:
    """Replace lines `first` to `end`, adding blank lines around the content only if needed.

    Markdown joins neighbouring lines in many ways, so each attempt is checked by its outline.
    The text's other headings must survive. If possible, so must those of the content.
    """
    before, after = text[: line_start(text, first)], text[line_start(text, end) :]
    content = ended(content) if after else content
    headings = outline(text)
    earlier = _places([heading for heading in headings if heading.line < first], 0)
    later = [heading for heading in headings if heading.line >= end]
    own = outline("\n" + content)  # The line end keeps a leading rule from being front matter.
    passable = None
    for lead, trail in _SEAMS:
        result = ended(before) + lead + content + trail + after
        start = first + len(lead)
        resume = count_lines(result) - count_lines(after)
        found = _places(outline(result), 0)
        kept_earlier = [place for place in found if place[1] < first] == earlier
        kept_later = [place for place in found if place[2] > resume] == _places(later, resume - end)
        if kept_earlier and kept_later:
            if found[len(earlier) : len(found) - len(later)] == _places(own, start - 1):
                return result
            passable = passable or result
    if passable is None:
        raise SoloError(
            "invalid",
            "This text would swallow other headings of the note. Close its code fence (```), "
            "HTML block or comment, and send it again.",
        )
    return passable


def _places(headings: list[Heading] | tuple[Heading, ...], shift: int) -> list[_Place]:
    return [(level, line + shift, body + shift) for level, _, line, body, _ in headings]
