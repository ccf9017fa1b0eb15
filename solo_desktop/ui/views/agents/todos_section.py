"""A session's todos, in its sidebar."""

from collections.abc import Callable
from functools import partial

from solo_desktop.core.limits import Listed
from solo_desktop.core.todos.browsing import todo_numbered
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import assign, unassign
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.agents.sections import ListSection, SectionEntry
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.inputs.picker import Deliver, Picker, PickerChoice

_MOST_CHOICES = 30


class TodosSection(ListSection):
    def __init__(self, context: ViewContext, session_id: Callable[[], int]) -> None:
        plus = IconButton("plus", "Assign a todo", self.pick, small=True)
        super().__init__("Todos", plus, context.open_todo, ("Unassign", self._unassign))
        self._context, self._session_id, self.plus = context, session_id, plus

    def show_todos(self, todos: Listed[TodoRow]) -> None:
        more = todos.total - len(todos.items)
        note = f"And {more:,} more." if more else "" if todos.items else "None assigned."
        self.show_entries([self._entry(todo) for todo in todos.items], note)

    def pick(self) -> None:
        scope, session_id, write = self._context.scope, self._session_id(), self._context.write

        def on_pick(todo_id: int) -> None:
            write(
                partial(assign, scope, todo_id, session_id), undo=f"Assigned #{todo_id}", quiet=True
            )

        def on_create(title: str) -> None:
            new = NewTodo(title, assignee=session_id)
            write(partial(create_todo, scope, new), undo="Created a todo", quiet=True)

        create = (lambda title: f"Create “{title}”", on_create)
        Picker(self.plus, "Find or create a todo", self._find, on_pick, create).open()

    def _find(self, query: str, deliver: Deliver) -> None:
        scope = self._context.scope

        def work() -> list[TodoRow]:
            wanted = TodoFilter(completed=False, query=query)
            return (
                todo_numbered(scope, query) or list_todos(scope, wanted, limit=_MOST_CHOICES).items
            )

        self._context.read(self, work, lambda rows: deliver([self._choice(row) for row in rows]))

    def _unassign(self, todo_id: int) -> None:
        work = partial(unassign, self._context.scope, todo_id, self._session_id())
        self._context.write(work, undo=f"Unassigned #{todo_id}")

    def _is_assigned(self, todo: TodoRow) -> bool:
        return any(each.session_id == self._session_id() for each in todo.assignees)

    def _choice(self, todo: TodoRow) -> PickerChoice:
        icon, color = icons.status_icon(todo.status)
        return PickerChoice(
            todo.id, todo.title, f"#{todo.id}", icon, color, self._is_assigned(todo)
        )

    def _entry(self, todo: TodoRow) -> SectionEntry:
        lease = todo.claim.of_agent
        is_held = lease is not None and lease.session_id == self._session_id()
        detail = (todo.trouble or "claimed") if is_held else "blocked" if todo.is_blocked else ""
        icon, tone = f"status-{todo.status}", icons.STATUS_TONES[todo.status]
        text = f"#{todo.id} {todo.title}"
        return SectionEntry(
            todo.id, icon, text, detail, tone=tone, removable=self._is_assigned(todo)
        )
