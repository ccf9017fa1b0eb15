"""The JSON file of an export, written and read side by side so that the two stay alike."""

from datetime import UTC, datetime
from typing import Any

from solo_desktop.core.bundles.model import (
    Bundle,
    BundleComment,
    BundleLink,
    BundleScratchpad,
    BundleTodo,
    id_in,
    own_source,
)
from solo_desktop.core.records.fields import Field, fields_of
from solo_desktop.core.scope import RecordKind
from solo_desktop.core.scratchpads.model import ScratchpadFields
from solo_desktop.core.todos.model import REFERENCES, TodoFields, Work
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields

FILE_NAME = "solo-export.json"
IMAGES = "images"
FORMAT = "solo-desktop"
VERSION = 1

_Sources = dict[tuple[RecordKind, int | None], str]


def to_json(bundle: Bundle) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "project": bundle.origin,
        "todos": [_todo_json(todo) for todo in bundle.todos],
        "scratchpads": [_scratchpad_json(scratchpad) for scratchpad in bundle.scratchpads],
    }


def from_json(document: Fields) -> tuple[list[BundleTodo], list[BundleScratchpad]]:
    if document.word("format") != FORMAT:
        raise document.wrong("format", repr(FORMAT))
    if (document.number("version") or 0) > VERSION:
        raise SoloError("invalid", "A newer Solo Desktop wrote it. Upgrade, then import it.")
    todos, scratchpads = document.records("todos"), document.records("scratchpads")
    sources: _Sources = {("todo", each.number("id")): _source("todo", each) for each in todos}
    for each in scratchpads:
        sources["scratchpad", each.number("id")] = _source("scratchpad", each)
    # These two only let the next export to the same folder know what it may replace.
    document.take("project")
    document.take("files")
    return [_todo(each, sources) for each in todos], [_scratchpad(each) for each in scratchpads]


def _record_json(record: BundleTodo | BundleScratchpad, described: type) -> dict[str, Any]:
    return {
        "id": int(id_in(record.source)),
        **{
            name: _written(field, getattr(record, name))
            for name, field in fields_of(described).items()
        },
        "author": record.author,
        "created_at": _time(record.created_at),
        "updated_at": _time(record.updated_at),
    }


def _todo_json(todo: BundleTodo) -> dict[str, Any]:
    return _record_json(todo, TodoFields) | {
        "completed_at": _time(todo.completed_at),
        "body": todo.body,
        "assigned_to_person": todo.assigned_to_person,
        "blocker_ids": [int(id_in(source)) for source in todo.blockers],
        **dict.fromkeys(REFERENCES),
        **{field: int(id_in(source)) for field, source in todo.references.items()},
        "comments": [
            each._asdict() | {"created_at": _time(each.created_at)} for each in todo.comments
        ],
        "links": [_link_json(link) for link in todo.links],
    }


def _scratchpad_json(pad: BundleScratchpad) -> dict[str, Any]:
    more = {"key": pad.key, "former_names": pad.former_names, "content": pad.content}
    return _record_json(pad, ScratchpadFields) | more


def _link_json(link: BundleLink) -> dict[str, Any]:
    if link.url:
        return {"url": link.url, "title": link.title}
    target = int(id_in(link.scratchpad))
    return {"scratchpad_id": target, "section": link.section, "occurrence": link.occurrence}


def _written(field: Field, value: Any) -> object:
    if field.type.name == "time":
        return _time(value)
    return value._asdict() if isinstance(value, Work) else value


def _time(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")


def _described(record: Fields, described: type) -> dict[str, Any]:
    """A field that is absent or empty keeps its default. One that has no default is required."""
    values = {
        name: record.required(name) if field.is_required else _read(record, name, field)
        for name, field in fields_of(described).items()
        if field.is_required or record.values.get(name) not in (None, "")
    }
    return {name: value for name, value in values.items() if value is not None}


def _read(record: Fields, name: str, field: Field) -> object:
    match field.type.name:
        case "text":
            return record.text(name)
        case "number" | "reference":
            return record.number(name)
        case "time":
            return record.time(name)
        case "flag":
            return record.flag(name)
        case "words":
            return record.words(name)
        case "choice":
            if (word := record.word(name).lower()) and word not in field.type.choices:
                raise record.wrong(name, f"one of {', '.join(field.type.choices)}")
            return word or None
        case "work":
            work = Work(*map(record.record(name).text, Work._fields))
            return work if any(work) else None


def _source(kind: RecordKind, record: Fields) -> str:
    record.required("id")
    return own_source(kind, record.number("id") or 0, record.time("created_at"))


def _todo(todo: Fields, sources: _Sources) -> BundleTodo:
    blockers = (
        Fields({"id": each}, f"{todo.where}, blocker_ids") for each in todo.words("blocker_ids")
    )
    referred_to = {field: todo.number(field) for field in REFERENCES}
    return BundleTodo(
        **_described(todo, TodoFields),
        source=_source("todo", todo),
        label=f"#{todo.number('id')}",
        body=todo.text("body"),
        author=todo.word("author"),
        created_at=todo.time("created_at"),
        updated_at=todo.time("updated_at"),
        completed_at=todo.time("completed_at"),
        blockers=tuple(_reference(sources, "todo", each.number("id")) for each in blockers),
        comments=tuple(map(_comment, todo.records("comments"))),
        links=tuple(_link(each, sources) for each in todo.records("links")),
        assigned_to_person=bool(todo.flag("assigned_to_person")),
    ).referring_to(
        {field: _reference(sources, "todo", other) for field, other in referred_to.items() if other}
    )


def _reference(sources: _Sources, kind: RecordKind, record_id: int | None) -> str:
    return sources.get((kind, record_id), f"solo/missing:{record_id}")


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
        **_described(scratchpad, ScratchpadFields),
        source=_source("scratchpad", scratchpad),
        label=scratchpad.required("name"),
        content=scratchpad.text("content"),
        key=scratchpad.word("key"),
        former_names=scratchpad.words("former_names"),
        author=scratchpad.word("author"),
        created_at=scratchpad.time("created_at"),
        updated_at=scratchpad.time("updated_at"),
    )
