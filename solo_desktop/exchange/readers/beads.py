"""Beads' `issues.jsonl`: one JSON record a line, or the one list that `bd list --json` prints."""

from collections.abc import Iterator

from solo_desktop.core.bundles.model import Bundle, BundleComment, BundleScratchpad, BundleTodo
from solo_desktop.exchange.readers.beads_graph import IssueGraph
from solo_desktop.exchange.readers.bodies import body_of
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, parse_json, reading
from solo_desktop.exchange.readers.intake import Intake

FOLDER = ".beads"
HOW_TO_EXPORT = "Run `bd export -o .beads/issues.jsonl` in the repository, then import again."
_DATABASES = ("dolt", "embeddeddolt")
_SECTIONS = {
    "Design": "design",
    "Acceptance criteria": "acceptance_criteria",
    "Notes": "notes",
    "Close reason": "close_reason",
}
_FACTS = {"Type": "issue_type", "Assignee": "assignee", "Due": "due_at", "See": "external_ref"}
# High and low each stand for two of Beads' priorities, so the body names these.
_OUTER_PRIORITIES = ("0", "4")
_BOOKKEEPING = (
    *("content_hash", "source_repo", "compaction_level", "original_size"),
    *("dependency_count", "dependent_count", "comment_count"),
)


def read(file: Input) -> Bundle:
    intake, issues = Intake("Beads"), []
    with reading(file.path):
        for where, values in _records(file.text()):
            record = intake.open(values, where, "Beads' records")
            kind = record.word("_type") or ("header" if "_schema" in record.values else "issue")
            if kind == "memory":
                intake.scratchpads.append(_note(record))
            elif kind != "issue":
                intake.skip(where, f"It is a {kind}, not an issue.", record)
            elif record.word("status").lower() == "tombstone":
                intake.skip(record.required("id"), "It was deleted in Beads.", record)
            else:
                issues.append(record)
        graph = IssueGraph(issues)
        intake.todos += [_todo(issue, graph) for issue in issues]
    # The file is sorted by id, which is a hash. `bd ready` takes the older issue first.
    intake.todos.sort(key=lambda todo: todo.created_at or 0)
    for name in _DATABASES:
        if file.path.with_name(name).is_dir():
            intake.skip(name, f"Beads' database may be newer than this file. {HOW_TO_EXPORT}")
    return intake.bundle()


def _records(text: str) -> Iterator[tuple[str, object]]:
    if text.lstrip().startswith("["):
        listed = Fields({"issues": parse_json(text)}, "The list").records("issues")
        yield from ((each.where, each.values) for each in listed)
        return
    for number, line in enumerate(text.split("\n"), 1):
        # Files that were joined end to end keep their byte-order marks.
        if line := line.lstrip("\ufeff").strip():
            yield f"Line {number}", parse_json(line, number)


def _note(memory: Fields) -> BundleScratchpad:
    key = memory.required("key")
    return BundleScratchpad(
        source=f"beads/memory:{key}",
        label=f"Memory {key}",
        name=key,
        content=memory.text("value"),
        key=key,
    )


def _todo(issue: Fields, graph: IssueGraph) -> BundleTodo:
    label, standing, relations = issue.required("id"), graph.standing(issue), graph.relations(issue)
    facts = {"Beads": label} | {name: issue.word(field) for name, field in _FACTS.items()}
    if issue.word("priority") in _OUTER_PRIORITIES:
        facts["Priority"] = f"P{issue.word('priority')}"
    facts |= {kind.capitalize(): ", ".join(ids) for kind, ids in relations.others.items()}
    return BundleTodo(
        source=_source(label),
        label=label,
        distinction=str(issue.time("created_at") or issue.word("title")),
        title=issue.required("title"),
        status=standing.status,
        priority=standing.priority,
        resolution="duplicate" if relations.duplicate_of else standing.resolution,
        tags=(*issue.words("labels"), *standing.tags),
        author=issue.word("created_by"),
        created_at=issue.time("created_at"),
        updated_at=issue.time("updated_at"),
        completed_at=issue.time("closed_at"),
        not_before=issue.time("defer_until"),
        blockers=tuple(map(_source, relations.blockers)),
        parent=_source(relations.parent),
        duplicate_of=_source(relations.duplicate_of),
        discovered_from=_source(relations.discovered_from),
        comments=tuple(map(_comment, issue.records("comments"))),
        body=body_of(
            issue,
            issue.text("description"),
            sections={title: issue.text(field) for title, field in _SECTIONS.items()},
            facts=facts,
            bookkeeping=_BOOKKEEPING,
        ),
    )


def _source(label: str) -> str:
    return label and f"beads:{label}"


def _comment(comment: Fields) -> BundleComment:
    author = comment.word("author") or "Beads"
    return BundleComment(comment.text("text"), author, comment.time("created_at"))
