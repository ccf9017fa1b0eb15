"""Choosing a section, a todo, a tag or an agent session for a scratchpad."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from solo_desktop.core.scratchpads import attachments
from solo_desktop.core.scratchpads.loading import scratchpad_tags
from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.scratchpads.outline import ScratchpadOutline
from solo_desktop.ui.widgets.inputs.picker import Deliver, Picker, PickerChoice
from solo_desktop.ui.wording import counted

_MOST_SECTIONS = 300


def pick_section(
    anchor: QWidget, outline: ScratchpadOutline, on_line: Callable[[int], object]
) -> None:
    def find(query: str, deliver: Deliver) -> None:
        sought = query.casefold()
        found = (each for each in outline.headings if sought in each.title.casefold())
        choices = []
        for heading in islice(found, _MOST_SECTIONS):
            todos = outline.todos_at.get(heading.line)
            detail = counted(len(todos), "todo") if todos else "#" * heading.level
            choices.append(PickerChoice(heading.line, heading.title, detail))
        deliver(choices)

    Picker(anchor, "Go to a section", find, on_line).open()


def pick_todo(
    context: ViewContext, anchor: QWidget, ids: Sequence[int], position: QPoint | None = None
) -> None:
    def offer(todos: list[TodoRow]) -> None:
        choices = [
            PickerChoice(todo.id, f"#{todo.id} {todo.title}", "", *icons.status_icon(todo.status))
            for todo in todos
        ]
        Picker(anchor, "Open a linked todo", choices, context.open_todo).open(position)

    context.read(anchor, partial(todo_rows, context.scope, ids), offer, key="todos")


def pick_tag(
    context: ViewContext, anchor: QWidget, chosen: Sequence[str], on_tag: Callable[[str], object]
) -> None:
    """The empty tag stands for no filter."""

    def offer(tags: list[str]) -> None:
        known = dict.fromkeys([*chosen, *tags])
        choices = [PickerChoice(tag, tag, icon="tag", checked=tag in chosen) for tag in known]
        everything = PickerChoice("", "All scratchpads", icon="scratchpad", checked=not chosen)
        Picker(anchor, "Filter by tag", [everything, *choices], on_tag).open()

    context.read(anchor, partial(scratchpad_tags, context.scope), offer, key="tags")


def pick_session(context: ViewContext, anchor: QWidget, scratchpad_id: int) -> None:
    """Picking a session that has the scratchpad attached detaches it."""
    scope = context.scope

    def choices() -> list[PickerChoice]:
        found = []
        for session in list_sessions(scope):
            rows = attachments.attached_scratchpads(scope, session.id)
            attached = any(row.id == scratchpad_id for row in rows)
            detail = "" if session.running else "ended"
            value = session.id, attached
            found.append(PickerChoice(value, session.name, detail, "agent", checked=attached))
        return found

    def toggle(value: tuple[int, bool]) -> None:
        session_id, attached = value
        change = attachments.detach if attached else attachments.attach
        done = "Detached from the session" if attached else "Attached to the session"
        context.write(partial(change, scope, scratchpad_id, session_id), undo=done)

    def offer(found: list[PickerChoice]) -> None:
        if found:
            Picker(anchor, "Attach to an agent session", found, toggle).open()
        else:
            context.toast("No agent has worked in this project yet.")

    context.read(anchor, choices, offer, key="sessions")
