"""Task Master's `tasks.json`: named lists of tasks with subtasks, or in old files one list."""

from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.core.bundles.model import Bundle, BundleTodo, Skipped
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, parse_json, reading
from solo_desktop.exchange.readers.wording import body_of, standing_of
from solo_desktop.markdown.decoding import storable

_MAIN_LIST = "master"
_SECTIONS = {"Details": "details", "Test strategy": "testStrategy"}


class _Task(NamedTuple):
    number: str
    fields: Fields
    parent: "_Task | None"


def read(file: Input) -> Bundle:
    with reading(file.path):
        document = Fields(parse_json(file.text()), "The file")
        lists = {_MAIN_LIST: document.values} if _is_list(document.values) else document.values
        if not any(map(_is_list, lists.values())):
            message = "It is not a Solo Desktop export, Task Master's tasks or Beads' issues."
            raise SoloError("invalid", message)
        bundle = Bundle("Task Master", [], [], [])
        for name, value in lists.items():
            if _is_list(value):
                bundle.todos.extend(_todos(storable(name), Fields(value, f"List {name!r}")))
            else:
                bundle.skipped.append(Skipped(storable(name), "It is not a list of tasks."))
        return bundle


def _is_list(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("tasks"), list)


def _todos(name: str, task_list: Fields) -> list[BundleTodo]:
    tasks = list(_tasks(task_list))
    sources = {task.number: _source(name, task) for task in tasks}
    return [_todo(name, task, sources) for task in tasks]


def _tasks(task_list: Fields) -> Iterator[_Task]:
    for fields in task_list.records("tasks"):
        task = _Task(fields.required("id"), fields, None)
        yield task
        for subtask in fields.records("subtasks"):
            yield _Task(f"{task.number}.{subtask.required('id').split('.')[-1]}", subtask, task)


def _source(name: str, task: _Task) -> str:
    """Every file counts from 1, so only the title tells two files' tasks apart."""
    return f"task-master/{name}/{task.fields.required('title')}:{task.number}"


def _todo(name: str, task: _Task, sources: dict[str, str]) -> BundleTodo:
    fields, parent = task.fields, task.parent
    label = task.number if name == _MAIN_LIST else f"{name} {task.number}"
    priority = fields.word("priority") or (parent or task).fields.word("priority")
    standing = standing_of(fields.word("status"), priority)
    sections = {title: fields.text(field) for title, field in _SECTIONS.items()}
    return BundleTodo(
        source=_source(name, task),
        label=f"Task {label}",
        title=fields.required("title"),
        body=body_of(fields.text("description"), sections, {"Task Master": label}),
        status=standing.status,
        priority=standing.priority,
        tags=standing.tags if name == _MAIN_LIST else (name, *standing.tags),
        created_at=fields.time("createdAt"),
        updated_at=fields.time("updatedAt"),
        blockers=tuple(_blocker(task, number, sources) for number in fields.words("dependencies")),
        parent=_source(name, parent) if parent else "",
    )


def _blocker(task: _Task, number: str, sources: dict[str, str]) -> str:
    """In a subtask, a bare number means a sibling if there is one."""
    sibling = f"{task.parent.number}.{number}" if task.parent else number
    chosen = sibling if sibling in sources and sibling != task.number else number
    return sources.get(chosen, f"task-master:{number}")
