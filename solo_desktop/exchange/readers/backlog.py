"""Backlog.md's `backlog/` folder: a Markdown file with front matter for each task and document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.core.bundles.model import (
    Bundle,
    BundleComment,
    BundleLink,
    BundleScratchpad,
    BundleTodo,
    Skipped,
)
from solo_desktop.core.todos.model import Status
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, reading
from solo_desktop.exchange.readers.wording import body_of, standing_of
from solo_desktop.markdown.front_matter import front_matter_fields, split_front_matter

_ORIGIN = "Backlog.md"
# A task's folder can overrule its status.
_TASK_FOLDERS: dict[str, Status | None] = {
    "tasks": None,
    "completed": "completed",
    "drafts": "backlog",
}
_MARKER = re.compile(r"^ *<!-- (?:SECTION:\w+|AC|DOD):(?:BEGIN|END) --> *(?:\n|\Z)", re.MULTILINE)
_COMMENTS = re.compile(
    r"(?:^## Comments\s*+)?<!-- COMMENTS:BEGIN -->(.*?)(?:<!-- COMMENTS:END -->|\Z)",
    re.MULTILINE | re.DOTALL,
)
_COMMENT_HEADER = re.compile(r"^((?:(?:author|created):.*\n){1,2})--- *\n", re.MULTILINE)
# Backlog.md reads `assignee: @mira`, which YAML forbids.
_BARE_HANDLE = re.compile(r"(^ *- +|^(?:assignee|reporter): *\[?|(?<=[\w'\"]), *)(@[\w.-]+)", re.M)


class _Entry(NamedTuple):
    fields: Fields
    body: str

    @property
    def key(self) -> str:
        return _key(self.fields.required("id"))

    @property
    def source(self) -> str:
        """Every project counts from 1 and numbers are reused, so the id alone is not enough."""
        born = self.fields.time("created_date") or self.fields.word("title")
        return f"backlog/{born}:{self.key}"


def is_backlog(folder: Input) -> bool:
    tasks = folder.path / "tasks"
    has_config = (folder.path / "config.yml").is_file() or folder.path.name.lstrip(".") == "backlog"
    return tasks.is_dir() and (has_config or any(tasks.glob("*-[0-9]* - *.md")))


def read(folder: Input) -> Bundle:
    bundle = Bundle(_ORIGIN, [], [], [])
    with reading(folder.path):
        skipped = bundle.skipped
        tasks = [(e, name) for name in _TASK_FOLDERS for e in _entries(folder, name, skipped)]
        sources = {entry.key: entry.source for entry, _ in reversed(tasks)}
        milestones = {
            e.key: e.fields.word("title") for e in _entries(folder, "milestones", skipped)
        }
        for entry, name in tasks:
            bundle.todos.append(_todo(entry, _TASK_FOLDERS[name], sources, milestones))
        for name, tags in (("docs", ()), ("decisions", ("decision",))):
            bundle.scratchpads.extend(_scratchpad(e, tags) for e in _entries(folder, name, skipped))
        for file in (folder / "archive").files((".md",)):
            skipped.append(Skipped(file.name_within(folder), "It is archived."))
    return bundle


def _entries(folder: Input, name: str, skipped: list[Skipped]) -> list[_Entry]:
    entries = []
    for file in (folder / name).files((".md",)):
        where = file.name_within(folder)
        with reading(where):
            text = file.text().lstrip()
            front_matter, body = split_front_matter(text)
            if not front_matter and text.startswith("---") and name in _TASK_FOLDERS:
                raise SoloError("invalid", "The front matter that opens on line 1 is never closed.")
            fields = Fields(_front_matter(front_matter), where)
        if name in ("docs", "decisions"):
            fields.values = {"id": where, "title": where.split("/")[-1][:-3]} | fields.values
        if fields.values:
            entries.append(_Entry(fields, body))
        else:
            skipped.append(Skipped(where, "It has no front matter, so it is not a task."))
    return sorted(entries, key=lambda entry: re.sub(r"\d+", lambda n: n[0].zfill(12), entry.key))


def _front_matter(block: str) -> dict[str, object]:
    try:
        fields = front_matter_fields(block)
    except SoloError:
        fields = front_matter_fields(_BARE_HANDLE.sub(r"\1'\2'", block))
    return {name: value for name, value in fields.items() if value not in ("null", "~")}


def _key(label: str) -> str:
    """`TASK-2`, `task-002` and `2` are one task."""
    key = re.sub(r"(?<!\d)0+(?=\d)", "", label.lower())
    return f"task-{key}" if key[:1].isdigit() else key


def _todo(
    entry: _Entry, forced: Status | None, sources: dict[str, str], milestones: dict[str, str]
) -> BundleTodo:
    def source_of(label: str) -> str:
        return label and sources.get(_key(label), f"backlog:{label}")

    task = entry.fields
    standing = standing_of(task.word("status"), task.word("priority"))
    milestone = milestones.get(_key(task.word("milestone")), task.word("milestone"))
    references = (*task.words("references"), *task.words("documentation"))
    urls = [each for each in references if each.startswith(("http://", "https://"))]
    facts = {
        "Backlog.md": task.required("id"),
        "Type": task.word("type"),
        "Assignee": ", ".join(task.words("assignee")),
        "Due": task.word("due_date"),
        "See": ", ".join(each for each in references if each not in urls),
    }
    description = _MARKER.sub("", _COMMENTS.sub("", entry.body)).strip()
    return BundleTodo(
        source=entry.source,
        label=task.required("id"),
        title=task.required("title"),
        body=body_of(re.sub(r"\A## Description *(\n|\Z)", "", description), {}, facts),
        status=forced or standing.status,
        priority=standing.priority,
        tags=(*task.words("labels"), *standing.tags, *filter(None, [milestone])),
        author=task.word("reporter"),
        created_at=task.time("created_date"),
        updated_at=task.time("updated_date"),
        blockers=tuple(map(source_of, task.words("dependencies"))),
        parent=source_of(task.word("parent_task_id")),
        comments=tuple(_comments(entry)),
        links=tuple(BundleLink(url) for url in urls),
    )


def _comments(entry: _Entry) -> Iterator[BundleComment]:
    """Headers find the comments, since `---` may also stand inside one."""
    for block in _COMMENTS.findall(entry.body):
        headless, *parts = _COMMENT_HEADER.split(block)
        for header, text in [("", headless), *zip(parts[::2], parts[1::2], strict=True)]:
            pairs = dict(line.split(":", 1) for line in header.split("\n") if line)
            fields = Fields(pairs, f"{entry.fields.where}, a comment")
            if body := text.strip().removesuffix("---").strip():
                author = fields.word("author") or _ORIGIN
                yield BundleComment(body, author, fields.time("created"))


def _scratchpad(entry: _Entry, tags: tuple[str, ...]) -> BundleScratchpad:
    fields = entry.fields
    return BundleScratchpad(
        source=entry.source,
        label=fields.where,
        name=fields.required("title"),
        content=entry.body.lstrip("\n"),
        tags=(*tags, *fields.words("tags"), *fields.words("status")),
        created_at=fields.time("created_date") or fields.time("date"),
        updated_at=fields.time("updated_date"),
    )
