"""What each line of a text is: CommonMark's block structure, with tables and task boxes.

This is the only block parser. The tools find headings and task boxes with it and the window draws
from it, so the person sees exactly what an agent can address. A change here changes which sections
stored notes have. Markup inside a line is the business of `ui/document/reading/inline_parser.py`.

A line's meaning depends only on what was found for the line above it, so reading can resume
anywhere. markdown-it cannot do that, and needs hundreds of milliseconds for a large note. A
property test checks that the two find the same blocks.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from solo_desktop.markdown import syntax
from solo_desktop.markdown.inline import LONGEST_SOURCE

LineKind = Literal[
    "blank",
    "paragraph",
    "heading",
    "underline",  # `===` or `---`, which makes the paragraph above it a heading
    "rule",
    "fence",
    "fenced code",
    "indented code",
    "html",
    "definition",  # `[label]: address`
    "delimiter",  # `|---|---|`, which makes the line above it a table's header
    "row",
]
QUOTE = 0
# Deeper quote and list markers are left as text, which bounds the work for each line.
DEEPEST = 40


class SourceLine(NamedTuple):
    kind: LineKind = "blank"
    text: str = ""
    """Without the markers of its containers, or a heading's `#`s."""
    containers: tuple[int, ...] = ()
    """The quotes and list items around it, outermost first: QUOTE, or an item's indent."""
    markers: tuple[str, ...] = ()
    """Of the innermost containers, those that open on this line: `>`, `-`, `3.` and so on."""
    checked: bool | None = None
    """None unless it opens a list item with a task box."""
    continues: bool = False
    """It belongs to the same block as the line above."""
    level: int = 0
    """Of a heading or an underline."""
    fence: syntax.Fence | None = None
    """The code fence that is still open after it."""
    html_end: str = ""
    """The pattern that ends the HTML block which is still open after it."""
    paragraph: str = ""
    """The beginning of its paragraph, which an underline may yet turn into a title."""
    paragraph_lines: int = 0
    may_be_header: bool = True
    """False if it is indented too far, or too little, to become the header of a table."""

    @property
    def is_section_heading(self) -> bool:
        """A heading inside a quote or a list item starts no section."""
        return self.level > 0 and not self.containers

    @property
    def label(self) -> str:
        """The text after its task box, or all of it if it has none."""
        return self.text if self.checked is None else self.text[len("[ ]") :].lstrip(" \t")

    @property
    def opens_item(self) -> bool:
        return bool(self.markers) and self.markers[-1] != ">"


def read_lines(sources: Iterable[str], above: SourceLine) -> list[SourceLine]:
    """`above` is the line before the first, or `SourceLine()` at the start of a text."""
    return [above := _read_line(_Cursor(source), above) for source in sources]


class _Cursor:
    """A place in a line. It counts columns, with a tab stop at every fourth."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._line = source.expandtabs(4).rstrip(" ")
        self._column = 0
        self.advance(0)

    def advance(self, columns: int) -> None:
        self._column += columns
        self.rest = self._line[self._column :].lstrip(" ")
        self.indent = len(self._line) - len(self.rest) - self._column if self.rest else 0

    def text(self, dedent: int) -> str:
        """The source after `dedent` more columns, with its tabs and trailing spaces."""
        target, column = self._column + dedent, 0
        if "\t" not in self._source:
            return self._source[target:]
        for index, character in enumerate(self._source):
            if column >= target:
                return " " * (column - target) + self._source[index:]
            column += 4 - column % 4 if character == "\t" else 1
        return ""


def _read_line(cursor: _Cursor, above: SourceLine) -> SourceLine:
    containers = _continued_containers(cursor, above)
    is_inside = containers == above.containers
    if is_inside and (line := _within_block(cursor, above)):
        return line
    markers: tuple[str, ...] = ()
    while cursor.indent < 4 and len(containers) < DEEPEST:
        interrupts = is_inside and not markers and above.kind == "paragraph"
        if not (opened := syntax.container(cursor.rest, interrupts)):
            break
        marker, width = opened
        containers += (QUOTE if marker == ">" else cursor.indent + width,)
        markers += (marker,)
        cursor.advance(cursor.indent + width)
    if not markers:
        return _leaf(cursor, above, containers)
    box = syntax.BOX.match(cursor.rest) if markers[-1] != ">" and not cursor.indent else None
    checked = box[1] != " " if box else None
    return _leaf(cursor, SourceLine(), containers)._replace(markers=markers, checked=checked)


def _continued_containers(cursor: _Cursor, above: SourceLine) -> tuple[int, ...]:
    """The containers of the line above that this line stays in. The cursor moves past them."""
    for depth, width in enumerate(above.containers):
        if width == QUOTE:
            if cursor.indent >= 4 or not cursor.rest.startswith(">"):
                return above.containers[:depth]
            cursor.advance(cursor.indent + syntax.quote_width(cursor.rest))
        elif cursor.indent >= width or not cursor.rest:
            cursor.advance(width)
        else:
            return above.containers[:depth]
    # A blank line ends a list item that has no content yet.
    ends_item = not cursor.rest and above.kind == "blank" and above.opens_item
    return above.containers[:-1] if ends_item else above.containers


def _within_block(cursor: _Cursor, above: SourceLine) -> SourceLine | None:
    """The line, if the block that is open above takes it before any other could open."""
    rest, containers, fence = cursor.rest, above.containers, above.fence
    if fence:
        if cursor.indent < 4 and fence.is_closed_by(rest):
            return SourceLine("fence", rest, containers, continues=True)
        text = cursor.text(min(cursor.indent, fence.indent))
        return SourceLine("fenced code", text, containers, continues=True, fence=fence)
    if above.html_end:
        end = "" if syntax.ends_html(above.html_end, rest) else above.html_end
        return SourceLine("html" if rest else "blank", cursor.text(0), containers, html_end=end)
    if above.kind == "indented code" and (cursor.indent >= 4 or not rest):
        return SourceLine("indented code", cursor.text(4), containers, continues=True)
    if _is_definition_title(rest, above):
        return SourceLine("definition", rest, containers, continues=True)
    if above.kind == "paragraph" and cursor.indent < 4:
        if above.may_be_header and syntax.starts_table(above.text, rest):
            return SourceLine("delimiter", rest, containers, continues=True)
        if level := syntax.underline_level(rest):
            title = SourceLine("underline", above.paragraph, containers, continues=True)
            return title._replace(level=level, paragraph_lines=above.paragraph_lines)
    return None


def _leaf(cursor: _Cursor, above: SourceLine, containers: tuple[int, ...]) -> SourceLine:
    """The line, once the markers of its containers are read."""
    rest = cursor.rest
    in_table = above.kind in ("delimiter", "row") and containers == above.containers
    if not rest:
        return SourceLine("blank", "", containers)
    if cursor.indent >= 4 and above.kind != "paragraph":
        return SourceLine("indented code", cursor.text(4), containers)
    in_text = in_table or above.kind == "paragraph"
    if cursor.indent < 4 and (line := _opening(cursor, containers, in_text)):
        return line
    text = cursor.text(cursor.indent)
    if in_table:
        return SourceLine("row", text, containers, continues=True)
    # A paragraph or a definition goes on even where the line omits its containers' markers.
    if _is_definition_title(rest, above):
        return SourceLine("definition", rest, above.containers, continues=True)
    if above.kind != "paragraph":
        return SourceLine("paragraph", text, containers, paragraph=rest, paragraph_lines=1)
    return SourceLine(
        "paragraph",
        text,
        above.containers,
        continues=True,
        paragraph=f"{above.paragraph} {rest}"[:LONGEST_SOURCE],
        paragraph_lines=above.paragraph_lines + 1,
        may_be_header=cursor.indent < 4 and containers == above.containers,
    )


def _opening(cursor: _Cursor, containers: tuple[int, ...], in_text: bool) -> SourceLine | None:
    """The line, if it opens a block other than a paragraph. Not all kinds can interrupt text."""
    rest = cursor.rest
    if syntax.is_rule(rest):
        return SourceLine("rule", rest, containers)
    if heading := syntax.atx_heading(rest):
        level, title = heading
        return SourceLine("heading", title, containers, level=level)
    if fence := syntax.fence(rest, cursor.indent):
        return SourceLine("fence", rest, containers, fence=fence)
    if end := syntax.html_end(rest, in_text):
        end = "" if syntax.ends_html(end, rest) else end
        return SourceLine("html", cursor.text(cursor.indent), containers, html_end=end)
    if not in_text and syntax.DEFINITION.fullmatch(rest):
        return SourceLine("definition", rest, containers)
    return None


def _is_definition_title(text: str, above: SourceLine) -> bool:
    lacks_title = above.kind == "definition" and above.text[-1] not in "\"')"
    return lacks_title and syntax.DEFINITION_TITLE.fullmatch(text) is not None
