"""What a reader fetches in the background as it comes across it: lexers and todos."""

from collections.abc import Iterable
from functools import partial

from pygments.lexer import Lexer
from PySide6.QtCore import QObject, QTimer, Signal

from solo_desktop.core.history.events import Event
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.document.reading.code_colors import find_lexer
from solo_desktop.ui.views.context import ViewContext


class Lookups(QObject):
    reshaped = Signal()
    """Blocks must be laid out again."""
    recolored = Signal()

    def __init__(self, context: ViewContext, parent: QObject) -> None:
        super().__init__(parent)
        self.project_id = context.project_id
        self._context = context
        self._lexers: dict[str, Lexer | None] = {}
        self._todos: dict[int, TodoRow | None] = {}
        self._fresh: set[int] = set()
        self._wanted: set[int] = set()
        self._asking = QTimer(self, singleShot=True, interval=0)
        self._asking.timeout.connect(self._ask)
        context.live.changed.connect(self._store_changed)

    def look_in(self, project_id: int) -> None:
        if project_id != self.project_id:
            self.project_id = project_id
            self._todos.clear()
            self._fresh.clear()
            self.reshaped.emit()

    def lexer(self, language: str) -> Lexer | None:
        if language not in self._lexers:
            self._lexers[language] = None
            work, then = partial(find_lexer, language), partial(self._take_lexer, language)
            self._context.read(self, work, then, key=f"lexer {language}")
        return self._lexers[language]

    def todo(self, todo_id: int) -> TodoRow | None:
        if todo_id not in self._fresh:
            self._want([todo_id])
        return self._todos.get(todo_id)

    def may_be_todo(self, todo_id: int) -> bool:
        """A number that is no todo of this project, such as a pull request's, stays plain text."""
        return self.todo(todo_id) is not None or todo_id not in self._todos

    def _take_lexer(self, language: str, lexer: Lexer | None) -> None:
        if lexer is not None:
            self._lexers[language] = lexer
            self.reshaped.emit()

    def _want(self, ids: Iterable[int]) -> None:
        self._wanted.update(ids)
        self._fresh.update(ids)
        self._asking.start()

    def _ask(self) -> None:
        # A new read cancels one that is still queued, so each asks for every id not yet answered.
        ids = frozenset(self._wanted)
        scope = Scope(self._context.store, self.project_id or UNREGISTERED)
        work = partial(todo_rows, scope, list(ids))
        self._context.read(self, work, partial(self._take_todos, ids))

    def _take_todos(self, ids: frozenset[int], rows: list[TodoRow]) -> None:
        found = {row.id: row for row in rows}
        linked = {each for each in ids if self._todos.get(each, True)}
        self._todos.update({each: found.get(each) for each in ids})
        if not self._asking.isActive():
            self._wanted -= ids
        (self.recolored if linked == found.keys() else self.reshaped).emit()

    def _store_changed(self, events: list[Event]) -> None:
        touched = {event.todo_id for event in events}
        is_restore = any(event.kind == "database_restored" for event in events)
        if stale := [each for each in self._fresh if is_restore or each in touched]:
            self._want(stale)
