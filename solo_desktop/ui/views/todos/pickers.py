"""Choosing a value for one todo or many.

A value that all of them have is ticked, and picking it again removes it.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from solo_desktop.core.scope import PERSON, PERSON_SESSION, Scope
from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.todos.browsing import find_todos
from solo_desktop.core.todos.bulk import named
from solo_desktop.core.todos.listing import dependencies_among, todo_tags
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import PRIORITIES, STATUS_LABELS, Status, TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.projects.choosing import pick_other_project
from solo_desktop.ui.views.search_picker import MOST_CHOICES, search_picker
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.link_picker import pick_link
from solo_desktop.ui.views.todos.snooze_picker import pick_snooze
from solo_desktop.ui.widgets.inputs.choices import matching
from solo_desktop.ui.widgets.inputs.picker import Create, Picker, PickerChoice

T = TypeVar("T")
WORKFLOW: tuple[Status, ...] = ("backlog", "open", "in_progress", "completed")


def people(scope: Scope, ticked: Iterable[int | str | None]) -> list[PickerChoice]:
    """You, the running sessions, and then the ended ones."""
    ticks = set(ticked)
    found = [
        PickerChoice(PERSON_SESSION, PERSON.name, icon="user", checked=PERSON_SESSION in ticks)
    ]
    for each in list_sessions(scope):
        detail = "running" if each.running else "ended"
        found.append(PickerChoice(each.id, each.name, detail, "agent", checked=each.id in ticks))
    return found


def review_label(context: ViewContext, review: bool | None) -> str:
    if review is None:
        default = bool(context.project and context.project.review)
        return f"{review_label(context, default)} (the project’s setting)"
    return "I approve it first" if review else "No review"


class Pickers:
    def __init__(self, context: ViewContext, anchor: QWidget, commands: TodoCommands) -> None:
        self._context, self._anchor, self._commands = context, anchor, commands
        self._scope = context.scope

    def status(self, ids: Ids, at: QPoint) -> None:
        commands, dropped = self._commands, ("status-dropped", theme.colors().muted)
        offered: dict[str, PickerChoice] = {}
        for status in WORKFLOW:
            change = partial(commands.set_status, ids, status)
            offered[status] = PickerChoice(
                change, STATUS_LABELS[status], "", *icons.status_icon(status)
            )
        drop, pick_original = partial(commands.drop, ids), partial(self.original, ids, at)
        offered["not_planned"] = PickerChoice(drop, "Not planned", "", *dropped)
        offered["duplicate"] = PickerChoice(pick_original, "Duplicate of…", "", *dropped)

        def choices(rows: list[TodoRow]) -> list[PickerChoice]:
            now = _shared([row.resolution or row.status] for row in rows)
            return [replace(choice, checked=key in now) for key, choice in offered.items()]

        self._offer(ids, at, "Status", choices, _run)

    def original(self, ids: Ids, at: QPoint) -> None:
        drop = partial(self._commands.drop, ids)
        self._other_todo(ids, at, f"Todo of which {named(ids)} is a duplicate", drop)

    def parent(self, ids: Ids, at: QPoint) -> None:
        def no_parent() -> list[PickerChoice]:
            has_one = any(row.parent_id for row in todo_rows(self._scope, ids))
            return [PickerChoice(None, "No parent", icon="close")] if has_one else []

        set_parent = partial(self._commands.set_parent, ids)
        self._other_todo(ids, at, f"Parent of {named(ids)}", set_parent, no_parent)

    def snooze(self, ids: Ids, at: QPoint) -> None:
        pick_snooze(self._context, self._anchor, ids, at, partial(self._commands.snooze, ids))

    def priority(self, ids: Ids, at: QPoint) -> None:
        colors = {"high": theme.colors().danger}

        def choices(rows: list[TodoRow]) -> list[PickerChoice]:
            now = _shared([row.priority] for row in rows)
            return [
                PickerChoice(
                    each, each.capitalize(), "", f"priority-{each}", colors.get(each), each in now
                )
                for each in PRIORITIES
            ]

        self._offer(ids, at, "Priority", choices, partial(self._commands.set_priority, ids))

    def assignees(self, ids: Ids, at: QPoint) -> None:
        def choices(rows: list[TodoRow]) -> list[PickerChoice]:
            now = _shared(row.assignees for row in rows)
            found = people(self._scope, (each.session_id for each in now))
            listed = {choice.value for choice in found}
            cleared = [each for each in now if each.session_id not in listed]
            found += [PickerChoice(*each, "ended", "agent", checked=True) for each in cleared]
            return _toggles(found, ids, self._commands.assign, self._commands.unassign)

        self._offer(ids, at, "Assignees", choices, _run)

    def tags(self, ids: Ids, at: QPoint) -> None:
        def choices(rows: list[TodoRow]) -> list[PickerChoice]:
            now = _shared(row.tags for row in rows)
            known = dict.fromkeys([*sorted(now), *todo_tags(self._scope)])
            found = [PickerChoice(tag, tag, icon="tag", checked=tag in now) for tag in known]
            return _toggles(found, ids, self._commands.tag, self._commands.untag)

        create = ("Add “{}”".format, partial(self._commands.tag, ids))
        self._offer(ids, at, "Tags", choices, _run, create)

    def blockers(self, ids: Ids, at: QPoint) -> None:
        self._dependencies(ids, at, f"Todo for {named(ids)} to wait on", waiting=True)

    def blocked(self, ids: Ids, at: QPoint) -> None:
        self._dependencies(ids, at, f"Todo that waits on {named(ids)}", waiting=False)

    def link(self, ids: Ids, at: QPoint) -> None:
        pick_link(self._context, self._anchor, at, partial(self._commands.link, ids))

    def review(self, ids: Ids, at: QPoint) -> None:
        options = (None, True, False)
        choices = [PickerChoice(each, review_label(self._context, each)) for each in options]
        choose = partial(self._commands.set_review, ids)
        Picker(self._anchor, f"When an agent completes {named(ids)}", choices, choose).open(at)

    def project(self, ids: Ids, at: QPoint) -> None:
        move = partial(self._commands.move, ids)
        pick_other_project(self._context, self._anchor, f"Move {named(ids)} to", move, at)

    def _offer(
        self,
        ids: Ids,
        at: QPoint,
        field: str,
        choices: Callable[[list[TodoRow]], list[PickerChoice]],
        on_pick: Callable[[Any], object],
        create: Create | None = None,
    ) -> None:
        def find(query: str) -> list[PickerChoice]:
            return matching(choices(todo_rows(self._scope, ids)), query)

        placeholder = f"{field} of {named(ids)}"
        search_picker(self._context, self._anchor, placeholder, find, on_pick, create).open(at)

    def _other_todo(
        self,
        ids: Ids,
        at: QPoint,
        placeholder: str,
        on_pick: Callable[[Any], object],
        first: Callable[[], list[PickerChoice]] = list,
    ) -> None:
        looks = {status: icons.status_icon(status) for status in WORKFLOW}

        def find(query: str) -> list[PickerChoice]:
            return matching(first(), query) + [
                PickerChoice(row.id, row.title, f"#{row.id}", *looks[row.status])
                for row in find_todos(self._scope, query, MOST_CHOICES)
                if row.id not in ids
            ]

        search_picker(self._context, self._anchor, placeholder, find, on_pick).open(at)

    def _dependencies(self, ids: Ids, at: QPoint, placeholder: str, waiting: bool) -> None:
        looks = {status: icons.status_icon(status) for status in WORKFLOW}
        commands, scope = self._commands, self._scope

        def find(query: str) -> list[PickerChoice]:
            edges, found = set(dependencies_among(scope, ids)), []
            for row in find_todos(scope, query, MOST_CHOICES):
                pair = (ids, [row.id]) if waiting else ([row.id], ids)
                has = all((todo, blocker) in edges for todo in pair[0] for blocker in pair[1])
                change = partial(commands.stop_waiting if has else commands.wait_on, *pair)
                if row.id not in ids:
                    found.append(
                        PickerChoice(change, row.title, f"#{row.id}", *looks[row.status], has)
                    )
            return found

        search_picker(self._context, self._anchor, placeholder, find, _run).open(at)


def _shared(values: Iterable[Iterable[T]]) -> set[T]:
    sets = [set(each) for each in values]
    return set.intersection(*sets) if sets else set()


def _toggles(
    choices: list[PickerChoice],
    ids: Ids,
    add: Callable[[Ids, Any], None],
    remove: Callable[[Ids, Any], None],
) -> list[PickerChoice]:
    return [
        PickerChoice(
            partial(remove if c.checked else add, ids, c.value),
            c.text,
            c.detail,
            c.icon,
            checked=c.checked,
        )
        for c in choices
    ]


def _run(change: Callable[[], object]) -> None:
    change()
