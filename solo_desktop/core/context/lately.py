"""What was settled lately: the person's answers, and completed todos."""

from solo_desktop.core.context.parts import Clock, Section, entry, named
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import PERSON, Scope
from solo_desktop.core.todos.model import COMPLETED

_MOST_ANSWERS, _MOST_COMPLETED, _LONGEST_ANSWER = 3, 3, 200
_COMPLETED = f"t.project_id = ? AND status = {COMPLETED} AND t.deleted_at IS NULL"
_ANSWERS = f"""
    SELECT t.id, title, completed_at, c.body FROM todos t INDEXED BY answered_questions
    JOIN comments c ON c.id = closing_comment_id
    WHERE {_COMPLETED} AND options IS NOT NULL
        AND c.author_id = {PERSON.id} AND c.deleted_at IS NULL
    ORDER BY completed_at DESC LIMIT {_MOST_ANSWERS}
"""
_WORK = f"""
    SELECT id, title, completed_at FROM todos t INDEXED BY todos_by_completion
    WHERE {_COMPLETED} AND options IS NULL AND resolution IS NULL
    ORDER BY completed_at DESC LIMIT {_MOST_COMPLETED}
"""


def lately_settled(scope: Scope, clock: Clock) -> list[Section]:
    with scope.read() as db:
        answers = [
            entry(f"#{todo_id} {named(title)}", clock.age(at))
            + f"\n  > {shortened(answer, _LONGEST_ANSWER)}"
            for todo_id, title, at, answer in db.rows(_ANSWERS, (scope.project_id,))
        ]
        completed = [
            entry(f"#{todo_id} {named(title)}", clock.age(at))
            for todo_id, title, at in db.rows(_WORK, (scope.project_id,))
        ]
    return [
        Section("The person's latest answers", answers, "answers (search)"),
        Section("Completed last", completed, "completed (todo_list)"),
    ]
