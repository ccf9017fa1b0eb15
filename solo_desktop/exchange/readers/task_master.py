"""Task Master's `tasks.json`: named lists of tasks with subtasks, or in old files one list."""

from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.core.bundles.model import Bundle, BundleTodo
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.bodies import body_of
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, parse_json, reading
from solo_desktop.exchange.readers.intake import Intake
from solo_desktop.exchange.readers.wording import (
    Standing,
    shelve_those_missing_a_blocker,
    standing_of,
)
from solo_desktop.markdown.decoding import storable

_MAIN_LIST = "master"
_SECTIONS = {"Details": "details", "Test strategy": "testStrategy"}
_BOOKKEEPING = ("parentId", "parentTaskId")


class _Task(NamedTuple):
    number: str
    fields: Fields
    parent: "_Task | None"


def read(file: Input) -> Bundle:
    intake = Intake("Task Master")
    with reading(file.path):
        document = intake.open(parse_json(file.text()), "The file", "the file")
        if _is_list(document.values):
            intake.todos += _todos(_MAIN_LIST, document)
        elif not any(map(_is_list, document.values.values())):
            message = "It is not a Solo Desktop export, Task Master's tasks or Beads' issues."
            raise SoloError("invalid", message)
        for name in [name for name, value in document.values.items() if _is_list(value)]:
            task_list = intake.open(document.take(name), f"List {name!r}", "the lists")
            intake.todos += _todos(storable(name), task_list)
    shelve_those_missing_a_blocker(intake)
    return intake.bundle()


def _is_list(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("tasks"), list)


def _todos(name: str, task_list: Fields) -> list[BundleTodo]:
    tasks = list(_tasks(task_list.records("tasks"), None))
    sources: dict[str, list[str]] = {}
    for task in tasks:
        sources.setdefault(task.number, []).append(_source(name, task))
    return [_todo(name, task, sources) for task in tasks]


def _tasks(records: list[Fields], parent: _Task | None) -> Iterator[_Task]:
    for fields in records:
        number = fields.required("id")
        if parent:
            number = f"{parent.number}.{number.split('.')[-1]}"
        task = _Task(number, fields, parent)
        yield task
        if not parent:
            yield from _tasks(fields.records("subtasks"), task)


def _source(name: str, task: _Task) -> str:
    """Every file counts from 1, so only the title tells two files' tasks apart."""
    return f"task-master/{name}/{task.fields.required('title')}:{task.number}"


def _todo(name: str, task: _Task, sources: dict[str, list[str]]) -> BundleTodo:
    fields, parent = task.fields, task.parent
    label = task.number if name == _MAIN_LIST else f"{name} {task.number}"
    standing = _standing(task)
    return BundleTodo(
        source=_source(name, task),
        label=f"Task {label}",
        distinction=(parent or task).fields.required("title"),
        title=fields.required("title"),
        status=standing.status,
        priority=standing.priority,
        resolution=standing.resolution,
        tags=standing.tags if name == _MAIN_LIST else (name, *standing.tags),
        created_at=fields.time("createdAt"),
        updated_at=fields.time("updatedAt"),
        blockers=tuple(_blockers(task, sources)),
        parent=_source(name, parent) if parent else "",
        body=body_of(
            fields,
            fields.text("description"),
            sections={title: fields.text(field) for title, field in _SECTIONS.items()},
            facts={"Task Master": label},
            bookkeeping=_BOOKKEEPING,
        ),
    )


def _standing(task: _Task) -> Standing:
    """Task Master offers no task of an unknown status, and no subtask of a finished task."""
    priority = task.fields.word("priority") or (task.parent or task).fields.word("priority")
    own = standing_of(task.fields.word("status"), priority, if_unknown="backlog")
    above = task.parent and _standing(task.parent)
    if not above or above.status != "completed" or own.status != "open":
        return own
    if above.resolution:
        return own._replace(status="completed", resolution="not_planned")
    return own._replace(status="backlog")


def _blockers(task: _Task, sources: dict[str, list[str]]) -> Iterator[str]:
    """In a subtask, a bare number means a sibling if there is one."""
    for number in task.fields.words("dependencies"):
        sibling = f"{task.parent.number}.{number}" if task.parent else number
        chosen = sibling if sibling in sources and sibling != task.number else number
        yield from sources.get(chosen, [f"task-master:{number}"])
