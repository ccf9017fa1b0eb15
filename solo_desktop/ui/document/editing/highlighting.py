"""Markdown source, styled a line at a time. Only the lines on screen are styled.

QSyntaxHighlighter would style every line of a note before showing it. For the same reason these
patterns look at single lines, and only approximate what `markdown.blocks` finds.
"""

import re
from collections.abc import Iterator

from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout

from solo_desktop.ui import theme
from solo_desktop.ui.document.offsets import qt_length
from solo_desktop.ui.document.reading.runs import char_format, format_range
from solo_desktop.ui.document.reading.typesetting import HEADING_GROWTH

_FENCE = r"[ \t>]{0,40}(?:[-+*] )?(`{3,}(?=[^`\n]*$)|~{3,})(.*)"
_FENCE_LINE = re.compile(_FENCE)
_FENCE_LINES = re.compile(f"^{_FENCE}", re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6})(?: |$)")
_MARKERS = re.compile(r"(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?= )))+(?: \[[ xX]\])?")
_RULE = re.compile(r" {0,3}(?:[-*_=] *){3,}")
_INLINE = re.compile(
    r"(?P<code>`[^`]+`)"
    r"|(?P<bold>\*\*(?=\S)[^*]+\*\*)"
    r"|(?P<italic>\*(?=[^\s*])[^*]+\*|\b_(?=[^\s_])[^_]+_\b)"
    r"|(?P<struck>~~[^~]+~~)"
    r"|(?P<accent>\[\[[^\s\[\]][^\[\]]*\]\]|\[[!^][^\s\[\]]+\]|!?\[[^\[\]]+\](?=\()"
    r"|(?:https?|solo-desktop)://[^\s<>)]+|(?<![\w&/#])#\d+\b)"
    r"|(?P<muted>(?<=\])\([^()\s]*\))"
)
_MARK_LENGTHS = {"code": 1, "bold": 2, "italic": 1, "struck": 2}
_MOST_STRETCHES = 150


def fence_after(line: str, fence: str) -> str:
    """The code fence that is open after a line, given the one open before it."""
    found = _FENCE_LINE.match(line)
    return _toggled(found, fence) if found else fence


def _toggled(found: re.Match[str], fence: str) -> str:
    if not fence:
        return found[1]
    return "" if found[1].startswith(fence) and not found[2].strip() else fence


def fence_open_at(text: str, line_start: int) -> str:
    fence = ""
    for found in _FENCE_LINES.finditer(text, 0, line_start):
        fence = _toggled(found, fence)
    return fence


class LineStyles:
    def __init__(self, font: QFont) -> None:
        names = (*_MARK_LENGTHS, "accent", "muted", "faint")
        self._looks = {name: char_format(frozenset({name}), font) for name in names}
        for level in range(1, 7):
            look = self._looks[f"heading {level}"] = char_format(frozenset({"bold"}), font)
            size = font.pixelSize() + theme.px(HEADING_GROWTH[level])
            look.setProperty(QTextCharFormat.Property.FontPixelSize, size)

    def of(self, line: str, *, is_code: bool) -> list[QTextLayout.FormatRange]:
        stretches = zip(_stretches(line, is_code), range(_MOST_STRETCHES), strict=False)
        return [
            format_range(qt_length(line[:start]), qt_length(line[start:end]), self._looks[name])
            for (start, end, name), _ in stretches
        ]


def _stretches(line: str, is_code: bool) -> Iterator[tuple[int, int, str]]:
    if is_code or line.lstrip().startswith("|"):
        yield 0, len(line), "code"
        if _FENCE_LINE.match(line):
            yield 0, len(line), "muted"
        return
    if _RULE.fullmatch(line):
        yield 0, len(line), "faint"
        return
    start = 0
    if heading := _HEADING.match(line):
        yield 0, len(line), f"heading {len(heading[1])}"
        yield 0, heading.end(), "faint"
    elif markers := _MARKERS.match(line):
        start = markers.end()
        yield 0, start, "muted"
    if line.startswith(" "):
        # The text font's spaces are too narrow to show how deep an item is.
        yield 0, len(line) - len(line.lstrip(" ")), "code"
    for found in _INLINE.finditer(line, start):
        name = found.lastgroup or ""
        yield *found.span(), name
        if length := _MARK_LENGTHS.get(name):
            yield found.start(), found.start() + length, "muted"
            yield found.end() - length, found.end(), "muted"
