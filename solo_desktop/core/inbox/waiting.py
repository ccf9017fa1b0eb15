"""Waiting until todos are completed, or come to need someone's attention."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from solo_desktop.core.history.events import latest_event_id, select_events
from solo_desktop.core.history.watching import Watcher
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.listing import claimed_todos
from solo_desktop.core.todos.loading import no_such_todo, todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.stages import AT_REST

Outcome = Literal[
    "completed",
    "review",
    "question",
    "stuck",
    "stopped",
    "stalled",
    "abandoned",
    "released",
    "removed",
]
_NEWS_KINDS = (
    "('todo_completed', 'todo_approved', 'todo_review_requested', 'todo_asked', 'todo_answered', "
    "'todo_merged', 'todo_stuck', 'todo_merge_held')"
)


class Finding(NamedTuple):
    id: int
    title: str
    outcome: Outcome


class TodoWait:
    """Waits for the given todos, which may be done already. With none, it waits for any news."""

    def __init__(self, scope: Scope, todo_ids: Sequence[int] = (), *, first: bool = False) -> None:
        self.ended = False
        self.findings: list[Finding] = []
        self._scope, self._first = scope, first
        self._watcher = Watcher(scope.store)
        self._has_looked = False
        with scope.read() as db:
            self._cursor = latest_event_id(db)
            self._titles = {row.id: row.title for row in todo_rows(scope, todo_ids)}
            self._old_trouble = {row.id for row in claimed_todos(scope) if row.trouble}
        for todo_id in todo_ids:
            if todo_id not in self._titles:
                raise no_such_todo(todo_id)

    def is_over(self) -> bool:
        """Brings `findings` up to date. While nothing changes, it costs microseconds."""
        if self._watcher.poll() is not None or not self._has_looked:
            self._has_looked = True
            with self._scope.read():
                self.findings = self._of_given_todos() if self._titles else self._news()
            needed = len(self._titles) if self._titles and not self._first else 1
            needs_attention = any(each.outcome != "completed" for each in self.findings)
            self.ended = needs_attention or len(self.findings) >= needed
        return self.ended

    def _of_given_todos(self) -> list[Finding]:
        rows = {row.id: row for row in todo_rows(self._scope, list(self._titles))}
        released = self._touched("('todo_released', 'todo_sent_back', 'todo_discarded')")
        findings = []
        for todo_id, title in self._titles.items():
            row = rows.get(todo_id)
            outcome = self._outcome(row) if row else "removed"
            if row and not outcome and todo_id in released and row.status == "open":
                outcome = "released"
            if outcome:
                findings.append(Finding(todo_id, row.title if row else title, outcome))
        return findings

    def _news(self) -> list[Finding]:
        troubled = {row.id for row in claimed_todos(self._scope) if row.trouble}
        self._old_trouble &= troubled
        ids = sorted(self._touched(_NEWS_KINDS) | (troubled - self._old_trouble))
        outcomes = [(row, self._outcome(row)) for row in todo_rows(self._scope, ids)]
        return [Finding(row.id, row.title, outcome) for row, outcome in outcomes if outcome]

    def _touched(self, kinds: str) -> set[int]:
        """The todos with an event of these kinds since the last look."""
        with self._scope.read() as db:
            clauses = f"WHERE e.project_id = ? AND e.id > ? AND e.kind IN {kinds}"
            events = select_events(db, clauses, (self._scope.project_id, self._cursor))
            self._cursor = latest_event_id(db)
        return {event.todo_id for event in events if event.todo_id}

    def _outcome(self, row: TodoRow) -> Outcome | None:
        if row.status == "completed":
            return "completed"
        if row.in_review:
            return "review"
        if row.stage in ("held", *AT_REST):
            return "stopped" if row.stage in ("stopped", "halted") else "stuck"
        # A caller that gave a question's id wants the answer, so the question alone ends no wait.
        if row.is_question and not self._titles:
            return "question"
        blockers = todo_rows(self._scope, row.waiting_on) if row.waiting_on else []
        return "question" if any(each.is_question for each in blockers) else row.trouble
