"""What one line can open or close. Lines come with tabs expanded and no spaces at either end.

Every pattern takes time in proportion to the line's length, so no note can stall its reader.
"""

import re
from typing import NamedTuple

BOX = re.compile(r"\[([ xX])\](?: |$)")
_TITLE = r"""(?:"(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^'\\]|\\.)*)'|\((?>(?:[^()\\]|\\.)*)\))"""
DEFINITION = re.compile(
    rf"\[ *+(?>(?:[^\[\]\\]|\\.)+)\]: *+(?:<[^<>]*+>|[^ <][^ ]*+)(?: ++{_TITLE})?"
)
DEFINITION_TITLE = re.compile(_TITLE)

_ITEM = re.compile(r"(?P<marker>[-+*]|(?P<number>[0-9]{1,9})[.)])(?P<gap> +|$)")
_FENCE = re.compile(r"`{3,}+(?=[^`]*+$)|~{3,}")
_DELIMITER_ROW = re.compile(r"\|? *+:?-++:? *+(?>(?:\| *+:?-++:? *+)*)\|?")
_BLOCK_TAGS = (
    "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|"
    "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|"
    "header|hr|html|iframe|legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|"
    "param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul"
)
_ATTRIBUTE = r""" ++[a-z_:][a-z0-9:._-]*+(?: *+= *+(?:[^"'=<>` ]++|'[^']*+'|"[^"]*+"))?"""
_BLANK_LINE = "^$"
# How each kind of HTML block starts and ends. The last kind cannot interrupt a paragraph.
_HTML_BLOCKS = (
    ("(?i)<(?:script|pre|style|textarea)(?: |>|$)", "(?i)</(?:script|pre|style|textarea)>"),
    ("<!--", "-->"),
    (r"<\?", r"\?>"),
    (r"<!\[CDATA\[", r"\]\]>"),
    ("<![A-Za-z]", ">"),
    (f"(?i)</?(?:{_BLOCK_TAGS})(?: |/?>|$)", _BLANK_LINE),
    (f"(?i)(?:<[a-z][a-z0-9-]*+(?>(?:{_ATTRIBUTE})*) *+/?>|</[a-z][a-z0-9-]*+ *+>)$", _BLANK_LINE),
)


class Fence(NamedTuple):
    mark: str
    indent: int
    language: str

    def is_closed_by(self, text: str) -> bool:
        return text.startswith(self.mark) and not text.strip(self.mark[0])


def atx_heading(text: str) -> tuple[int, str] | None:
    """The level and source of a `## Title ##` line."""
    rest = text.lstrip("#")
    level = len(text) - len(rest)
    if not 1 <= level <= 6 or rest[:1] not in ("", " "):
        return None
    unclosed = rest.rstrip("#")
    return level, unclosed if unclosed.endswith(" ") else rest


def underline_level(text: str) -> int:
    """1 for `===`, 2 for `---`, and 0 for anything else."""
    if not text or text.strip(text[0]):
        return 0
    return {"=": 1, "-": 2}.get(text[0], 0)


def is_rule(text: str) -> bool:
    if not text.startswith(("-", "*", "_")):
        return False
    marks = text.count(text[0])
    return marks >= 3 and marks + text.count(" ") == len(text)


def fence(text: str, indent: int) -> Fence | None:
    if not (found := _FENCE.match(text)):
        return None
    return Fence(found[0], indent, text[found.end() :].strip().partition(" ")[0].lower())


def html_end(text: str, interrupts: bool) -> str | None:
    """The pattern that ends the HTML block which this line opens, if it opens one."""
    if not text.startswith("<"):
        return None
    kinds = _HTML_BLOCKS[:-1] if interrupts else _HTML_BLOCKS
    return next((end for start, end in kinds if re.match(start, text)), None)


def ends_html(end: str, text: str) -> bool:
    return re.search(end, text) is not None


def container(text: str, interrupts: bool) -> tuple[str, int] | None:
    """The marker of the quote or list item that opens here, and the columns up to its content."""
    if text.startswith(">"):
        return ">", quote_width(text)
    item = _ITEM.match(text)
    if item is None or is_rule(text):
        return None
    # An empty item, or a number other than 1, cannot interrupt a paragraph.
    if interrupts and (not item["gap"] or int(item["number"] or 1) != 1):
        return None
    return item["marker"], item.end() if 1 <= len(item["gap"]) <= 4 else item.end("marker") + 1


def quote_width(text: str) -> int:
    return 2 if text.startswith("> ") else 1


def starts_table(header: str, text: str) -> bool:
    if "|" not in header or len(text) < 2 or text.startswith("- "):
        return False
    return _DELIMITER_ROW.fullmatch(text) is not None and len(cells(header)) == len(cells(text))


def cells(row: str) -> list[str]:
    """The cells of a table's row. `\\|` is a bar inside a cell."""
    found = re.split(r"(?<!\\)\|", row.strip(" \t").removeprefix("|"))
    if len(found) > 1 and not found[-1]:
        found.pop()
    return [cell.strip().replace("\\|", "|") for cell in found]
