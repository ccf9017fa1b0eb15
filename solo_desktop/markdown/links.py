"""The two ways in which a text names a record: `[[Name#Section|text]]`, and its address."""

import re
from typing import NamedTuple
from unicodedata import normalize

ADDRESS = (
    r"solo-desktop://project/(?P<project>[0-9]{1,15})"
    r"(?:/(?P<kind>todo|scratchpad)/(?P<id>[0-9]{1,15}))?"
)
# No space may follow the opening, as in a shell's `[[ -f x ]]`, and `[[1]](address)` is an ordinary
# link. In a table the bar is written `\|`.
WIKI_LINK = (
    r"\[\[(?P<target>[^\s\[\]|][^\[\]|\n]{0,800}?)(?:\\?\|(?P<label>[^\[\]\n]{0,800}))?\]\](?!\()"
)
# A `#` with a space beside it is part of a name, as in "Plan for #12" or "C# notes".
SECTION_MARK = r"(?<!\s)#(?!\s|$)"


class WikiLink(NamedTuple):
    name: str
    """Of a scratchpad. Empty for a section of the same text."""
    section: str = ""
    label: str = ""

    @classmethod
    def of(cls, found: re.Match[str]) -> "WikiLink":
        name, *sections = re.split(SECTION_MARK, found["target"].strip())
        return cls(name, " > ".join(sections), (found["label"] or "").strip())


def name_key(name: str) -> str:
    """A link finds a name whatever its case and spacing."""
    return normalize("NFC", " ".join(name.casefold().split()))


def is_linkable(name: str) -> bool:
    """Whether `[[name]]` would be read as that name, and not as a section or a label."""
    found = re.fullmatch(WIKI_LINK, f"[[{name}]]")
    return found is not None and WikiLink.of(found) == WikiLink(name)


def may_link(text: str) -> bool:
    return "[[" in text or "solo-desktop://project" in text
