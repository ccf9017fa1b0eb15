"""What one line can open or close. Lines come with tabs expanded and no trailing spaces.

Every pattern takes linear time, whatever the line.
"""

import re
from functools import cache

OPENERS = frozenset("#`~<>[-+*_=|:0123456789")
BOX = re.compile(r"\[([ xX])\](?: |$)")
_TITLE = r"""(?:"(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^'\\]|\\.)*)'|\((?>(?:[^()\\]|\\.)*)\))"""
DEFINITION = re.compile(
    rf"\[ *+(?>(?:[^\[\]\\]|\\.)+)\]: *+(?:<[^<>]*+>|[^ <][^ ]*+)(?: ++{_TITLE})?"
)
DEFINITION_TITLE = re.compile(_TITLE)

_ITEM = re.compile(r"(?:[-+*]|([0-9]{1,9})[.)])( +|$)")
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
# Most notes hold no HTML, so its patterns are compiled when first needed.
_compiled = cache(re.compile)


def atx_heading(text: str) -> tuple[int, str] | None:
    """The level and source of a `## Title ##` line."""
    rest = text.lstrip("#")
    level = len(text) - len(rest)
    if not 1 <= level <= 6 or rest[:1] not in ("", " "):
        return None
    unclosed = rest.rstrip("#")
    return level, unclosed if unclosed.endswith(" ") else rest


def fence(text: str) -> str | None:
    found = _FENCE.match(text)
    return found[0] if found else None


def html_closer(text: str, interrupts: bool) -> str | None:
    """The pattern that ends the HTML block which this line opens, if it opens one."""
    if not text.startswith("<"):
        return None
    kinds = _HTML_BLOCKS[:-1] if interrupts else _HTML_BLOCKS
    return next((end for start, end in kinds if _compiled(start).match(text)), None)


def closes(kind: str, closer: str, line: str) -> bool:
    if kind == "html":
        return _compiled(closer).search(line) is not None
    return closer in line and not line.startswith("    ") and not line.lstrip(" ").strip(closer[0])


def earliest_rule(line: str) -> int:
    """The first position from which the line is only one of `-*_` and spaces."""
    if line[-1] not in "-*_":
        return len(line)
    return len(line.rstrip(line[-1] + " "))


def container_content(line: str, start: int, interrupts: bool) -> int | None:
    """Where the content begins, if a quote or list item opens at `start`."""
    if line[start] == ">":
        return start + 1 + line.startswith(" ", start + 1)
    item = _ITEM.match(line, start)
    if item is None or (interrupts and (not item[2] or int(item[1] or 1) != 1)):
        return None
    return item.end() if 1 <= len(item[2]) <= 4 else item.start(2) + 1


def starts_table(header: str, text: str) -> bool:
    if "|" not in header or len(text) < 2 or text.startswith("- "):
        return False
    return _DELIMITER_ROW.fullmatch(text) is not None and _cells(header) == _cells(text)


def _cells(row: str) -> int:
    return row.replace("\\|", "x").removeprefix("|").removesuffix("|").count("|") + 1
