"""Beads' `issues.jsonl`: one JSON record a line, or the one list that `bd list --json` prints."""

from collections import defaultdict
from collections.abc import Iterator

from solo_desktop.core.bundles.model import (
    Bundle,
    BundleComment,
    BundleScratchpad,
    BundleTodo,
    Skipped,
)
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, parse_json, reading
from solo_desktop.exchange.readers.wording import body_of, standing_of

_BLOCKING = ("", "blocks", "conditional-blocks", "waits-for")
_PARENT = "parent-child"
_SECTIONS = {
    "Design": "design",
    "Acceptance criteria": "acceptance_criteria",
    "Notes": "notes",
    "Close reason": "close_reason",
}
_FACTS = {"Type": "issue_type", "Assignee": "assignee", "Due": "due_at", "See": "external_ref"}


def read(file: Input) -> Bundle:
    bundle = Bundle("Beads", [], [], [])
    with reading(file.path):
        for record in _records(file.text()):
            _read_record(record, bundle)
    return bundle


def _records(text: str) -> Iterator[Fields]:
    if text.lstrip().startswith("["):
        yield from Fields({"issues": parse_json(text)}, "The list").records("issues")
        return
    for number, line in enumerate(text.split("\n"), 1):
        # Files that were joined end to end keep their byte-order marks.
        if line := line.lstrip("\ufeff").strip():
            yield Fields(parse_json(line, number), f"Line {number}")


def _read_record(record: Fields, bundle: Bundle) -> None:
    kind = record.word("_type") or ("header" if "_schema" in record.values else "issue")
    if kind == "memory":
        key = record.required("key")
        source = f"beads/memory:{key}"
        note = BundleScratchpad(
            source=source, label=f"Memory {key}", name=key, content=record.text("value"), key=key
        )
        bundle.scratchpads.append(note)
    elif kind != "issue":
        bundle.skipped.append(Skipped(record.where, f"It is a {kind}, not an issue."))
    elif record.word("status").lower() == "tombstone":
        bundle.skipped.append(Skipped(record.required("id"), "It was deleted in Beads."))
    else:
        bundle.todos.append(_todo(record, bundle.skipped))


def _todo(issue: Fields, skipped: list[Skipped]) -> BundleTodo:
    label = issue.required("id")
    standing = standing_of(issue.word("status"), issue.word("priority"))
    relations = _relations(issue)
    blockers = [other for kind in _BLOCKING for other in relations.pop(kind, [])]
    parent = relations[_PARENT].pop(0) if relations.get(_PARENT) else ""
    facts = {"Beads": label} | {name: issue.word(field) for name, field in _FACTS.items()}
    for kind, others in relations.items():
        facts[kind.capitalize()] = ", ".join(others)
        why = "It is no blocker, so only the body names it."
        skipped += [Skipped(f"{label} {kind} {other}", why) for other in others]
    sections = {title: issue.text(field) for title, field in _SECTIONS.items()}
    return BundleTodo(
        source=f"beads:{label}",
        label=label,
        title=issue.required("title"),
        body=body_of(issue.text("description"), sections, facts),
        status=standing.status,
        priority=standing.priority,
        tags=(*issue.words("labels"), *standing.tags),
        author=issue.word("created_by"),
        created_at=issue.time("created_at"),
        updated_at=issue.time("updated_at"),
        completed_at=issue.time("closed_at"),
        blockers=tuple(f"beads:{other}" for other in blockers),
        parent=parent and f"beads:{parent}",
        comments=tuple(
            BundleComment(
                each.text("text"), each.word("author") or "Beads", each.time("created_at")
            )
            for each in issue.records("comments")
        ),
    )


def _relations(issue: Fields) -> dict[str, list[str]]:
    relations = defaultdict(list)
    for edge in issue.records("dependencies"):
        relations[edge.word("type").lower()].append(edge.required("depends_on_id"))
    return relations
