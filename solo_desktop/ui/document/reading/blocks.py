"""The unit of layout: a paragraph, a heading, a table row, a run of code or a line of a diff."""

from typing import Literal, NamedTuple

from solo_desktop.ui.document.reading.callouts import Callout

Kind = Literal[
    "text", "heading", "callout", "code", "row", "rule", "same", "added", "removed", "skipped"
]
QUOTE = ">"
ITEM = "-"
BULLET = "•"
MERMAID = "mermaid"
MOST_DIAGRAM_LINES, LONGEST_DIAGRAM = 1000, 50_000


class TableColumn(NamedTuple):
    align: str
    longest_cell: str
    longest_word: str


class Block(NamedTuple):
    """Equal blocks look the same, so a block holds no line number and can key a cache."""

    kind: Kind
    text: str = ""
    nesting: str = ""
    """The containers around it, outermost first: QUOTE or ITEM."""
    markers: tuple[tuple[int, str], ...] = ()
    """The bullets and numbers of the items that start here, each with its place in `nesting`."""
    callouts: tuple[tuple[int, Callout], ...] = ()
    """The quotes in `nesting` that are callouts. A block of that kind is a callout's title."""
    opens_quote: bool = False
    """The outermost quote around it starts here."""
    footnote: str = ""
    """The label of the footnote that it is."""
    checked: bool | None = None
    level: int = 0
    """Of a heading. One that starts no section has the kind `text`, and is only shown bold."""
    language: str = ""
    is_below_fence: bool = False
    """Its first source line is a code fence, which is not shown."""
    diagram: str = ""
    """All the source of the Mermaid diagram that this code is, or is a part of."""
    cells: tuple[str, ...] = ()
    columns: tuple[TableColumn, ...] = ()
    tight: bool = False
    """No blank line stands above it."""
    continues: bool = False
    """It continues the table, code or line of the block above."""
    mid_line: bool = False
    """It starts inside a line that was too long for one block."""
    marked: tuple[tuple[int, int], ...] = ()
    """The stretches that differ, in a line of a diff."""


def estimated_height(block: Block) -> int:
    """Pixels, for the scroll bar, until the block has been laid out."""
    rows = 1 + block.text.count("\n") + len(block.text) // 100
    return rows * 22 + (2 if block.tight else 12)
