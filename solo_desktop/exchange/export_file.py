"""The JSON file of an export, written and read side by side so that the two stay alike."""

from datetime import UTC, datetime
from typing import Any, TypeVar

from solo_desktop.core.bundles.model import (
    Bundle,
    BundleComment,
    BundleLink,
    BundleScratchpad,
    BundleTodo,
    id_in,
    own_source,
)
from solo_desktop.core.scope import RecordKind
from solo_desktop.core.todos.model import PRIORITIES, STATUSES, Work
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields

FILE_NAME = "solo-export.json"
FORMAT = "solo-desktop"
VERSION = 1

Word = TypeVar("Word", bound=str)
_Sources = dict[tuple[RecordKind, int | None], str]


def to_json(bundle: Bundle) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "project": bundle.origin,
        "todos": [_todo_json(todo) for todo in bundle.todos],
        "scratchpads": [_record_json(scratchpad) for scratchpad in bundle.scratchpads],
    }


def from_json(document: Fields) -> Bundle:
    if document.word("format") != FORMAT:
        raise document.wrong("format", repr(FORMAT))
    if (document.number("version") or 0) > VERSION:
        raise SoloError("invalid", "A newer Solo Desktop wrote it. Upgrade, then import it.")
    todos, scratchpads = document.records("todos"), document.records("scratchpads")
    sources: _Sources = {("todo", each.number("id")): _source("todo", each) for each in todos}
    for each in scratchpads:
        sources["scratchpad", each.number("id")] = _source("scratchpad", each)
    return Bundle(
        "Solo Desktop export",
        [_todo(each, sources) for each in todos],
        [_scratchpad(each) for each in scratchpads],
        [],
    )


def _record_json(record: BundleTodo | BundleScratchpad) -> dict[str, Any]:
    values = _with_times(record._asdict())
    del values["label"]
    return {"id": int(id_in(values.pop("source"))), **values}


def _todo_json(todo: BundleTodo) -> dict[str, Any]:
    values = _record_json(todo)
    del values["parent"], values["blockers"]
    return values | {
        "blocker_ids": [int(id_in(source)) for source in todo.blockers],
        "comments": [_with_times(comment._asdict()) for comment in todo.comments],
        "links": [_link_json(link) for link in todo.links],
        "work": todo.work._asdict() if todo.work else None,
    }


def _link_json(link: BundleLink) -> dict[str, Any]:
    if link.url:
        return {"url": link.url, "title": link.title}
    target = int(id_in(link.scratchpad))
    return {"scratchpad_id": target, "section": link.section, "occurrence": link.occurrence}


def _with_times(values: dict[str, Any]) -> dict[str, Any]:
    for name, seconds in values.items():
        if name.endswith("_at") and seconds is not None:
            values[name] = datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")
    return values


def _source(kind: RecordKind, record: Fields) -> str:
    record.required("id")
    return own_source(kind, record.number("id") or 0, record.time("created_at"))


def _todo(todo: Fields, sources: _Sources) -> BundleTodo:
    work = Work(*map(todo.record("work").text, Work._fields))
    blockers = (
        Fields({"id": each}, f"{todo.where}, blocker_ids") for each in todo.words("blocker_ids")
    )
    return BundleTodo(
        source=_source("todo", todo),
        label=f"#{todo.number('id')}",
        title=todo.required("title"),
        body=todo.text("body"),
        status=_choice(todo, "status", STATUSES, "open"),
        priority=_choice(todo, "priority", PRIORITIES, "medium"),
        tags=todo.words("tags"),
        author=todo.word("author"),
        created_at=todo.time("created_at"),
        updated_at=todo.time("updated_at"),
        completed_at=todo.time("completed_at"),
        blockers=tuple(_reference(sources, "todo", each.number("id")) for each in blockers),
        comments=tuple(map(_comment, todo.records("comments"))),
        links=tuple(_link(each, sources) for each in todo.records("links")),
        assigned_to_person=bool(todo.flag("assigned_to_person")),
        options=None if todo.values.get("options") is None else todo.words("options"),
        review=todo.flag("review"),
        in_review=bool(todo.flag("in_review")),
        work=work if any(work) else None,
    )


def _reference(sources: _Sources, kind: RecordKind, record_id: int | None) -> str:
    return sources.get((kind, record_id), f"solo/missing:{record_id}")


def _choice(record: Fields, name: str, choices: tuple[Word, ...], default: Word) -> Word:
    for choice in choices:
        if choice == (record.word(name).lower() or default):
            return choice
    raise record.wrong(name, f"one of {', '.join(choices)}")


def _comment(comment: Fields) -> BundleComment:
    return BundleComment(
        body=comment.text("body"),
        author=comment.word("author"),
        created_at=comment.time("created_at"),
        closing=bool(comment.flag("closing")),
        returned=bool(comment.flag("returned")),
    )


def _link(link: Fields, sources: _Sources) -> BundleLink:
    if link.word("url"):
        return BundleLink(link.word("url"), link.text("title"))
    target = _reference(sources, "scratchpad", link.number("scratchpad_id"))
    return BundleLink("", "", target, link.text("section"), link.number("occurrence"))


def _scratchpad(scratchpad: Fields) -> BundleScratchpad:
    return BundleScratchpad(
        source=_source("scratchpad", scratchpad),
        label=scratchpad.required("name"),
        name=scratchpad.required("name"),
        content=scratchpad.text("content"),
        tags=scratchpad.words("tags"),
        key=scratchpad.word("key"),
        archived=bool(scratchpad.flag("archived")),
        pinned=bool(scratchpad.flag("pinned")),
        author=scratchpad.word("author"),
        created_at=scratchpad.time("created_at"),
        updated_at=scratchpad.time("updated_at"),
    )
