"""One file of Backlog.md: its front matter, its text and its comments."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.core.bundles.model import BundleComment
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input
from solo_desktop.exchange.readers.intake import Intake
from solo_desktop.markdown.front_matter import front_matter_fields, split_front_matter

_MARKER = re.compile(r"^ *<!-- (?:SECTION:\w+|AC|DOD):(?:BEGIN|END) --> *(?:\n|\Z)", re.MULTILINE)
_COMMENTS = re.compile(
    r"(?:^## Comments\s*+)?<!-- COMMENTS:BEGIN -->(.*?)(?:<!-- COMMENTS:END -->|\Z)",
    re.MULTILINE | re.DOTALL,
)
_COMMENT_HEADER = re.compile(r"^((?:(?:author|created):.*\n){1,2})--- *\n", re.MULTILINE)
# Backlog.md reads `assignee: [@mira]`, which YAML forbids.
_LIST = re.compile(r"^\w+: *(?:\[.*|(?:\n *- .*)+)", re.MULTILINE)
_BARE_HANDLE = re.compile(r"((?:\[|,|\n *- ) *)(@[\w.-]+)(?= *(?:[,\]\n]|$))")


class BacklogFile(NamedTuple):
    # Its path within Backlog.md's folder.
    name: str
    id: str
    title: str
    fields: Fields
    text: str

    @property
    def folder(self) -> str:
        return self.name.partition("/")[0]

    @property
    def key(self) -> str:
        return key_of(self.id)

    @property
    def source(self) -> str:
        """Every project counts from 1 and numbers are reused, so the id alone is not enough."""
        born = self.time("created_date") or self.title
        return f"backlog/{born}:{self.key}"

    @property
    def description(self) -> str:
        """Its text, without the comments and Backlog.md's own marks."""
        text = _MARKER.sub("", _COMMENTS.sub("", self.text)).strip()
        return re.sub(r"\A## Description *(\n|\Z)", "", text).strip()

    def time(self, name: str) -> float | None:
        return _time(self.fields, name)

    def comments(self, intake: Intake) -> Iterator[BundleComment]:
        """Headers find the comments, since `---` may also stand inside one."""
        for block in _COMMENTS.findall(self.text):
            headless, *parts = _COMMENT_HEADER.split(block)
            for header, text in [("", headless), *zip(parts[::2], parts[1::2], strict=True)]:
                pairs = dict(line.split(":", 1) for line in header.split("\n") if line)
                fields = intake.open(pairs, "A comment", f"comments in {self.name}")
                if body := text.strip().removesuffix("---").strip():
                    author = fields.word("author") or intake.origin
                    yield BundleComment(body, author, _time(fields, "created"))


def read_file(file: Input, name: str, intake: Intake, *, is_document: bool) -> BacklogFile:
    """A document needs no front matter: its file gives it an id and a title."""
    text = file.text().lstrip()
    front_matter, rest = split_front_matter(text)
    values = _front_matter(front_matter)
    if is_document:
        values = {"id": name, "title": name.split("/")[-1][:-3]} | values
    elif not front_matter and text.startswith("---"):
        raise SoloError("invalid", "The front matter that opens on line 1 is never closed.")
    elif not values:
        raise SoloError("invalid", "It has no front matter, so it is not a task.")
    for field, times in Counter(re.findall(r"^(\w+):", front_matter, re.MULTILINE)).items():
        if times > 1:
            intake.skip(f"An earlier {field} in {name}", "It is given twice; the last is taken.")
    named = Fields(values, "The front matter")
    label, title = named.required("id"), named.required("title")
    return BacklogFile(name, label, title, intake.open(named.unread(), named.where, name), rest)


def key_of(label: str) -> str:
    """`TASK-2`, `task-002` and `2` are one task."""
    key = re.sub(r"(?<!\d)0+(?=\d)", "", label.lower())
    return f"task-{key}" if key[:1].isdigit() else key


def _front_matter(block: str) -> dict[str, object]:
    block = _LIST.sub(lambda found: _BARE_HANDLE.sub(r"\1'\2'", found[0]), block)
    fields = front_matter_fields(block)
    return {name: value for name, value in fields.items() if value not in ("null", "~")}


def _time(fields: Fields, name: str) -> float | None:
    """These files are edited by hand. A date such as 01/02/26 is not guessed at, but kept."""
    try:
        return fields.time(name)
    except SoloError:
        fields.put_back(name)
        return None
