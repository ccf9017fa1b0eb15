"""Completing a todo without doing it: as not planned, or as a duplicate of another."""

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.completing import Completion, complete_todo
from solo_desktop.core.todos.families.derived import unblocked_among
from solo_desktop.core.todos.families.tree import descendants_of
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import refuse_agents_on_questions
from solo_desktop.errors import SoloError


def drop_todo(
    scope: Scope,
    todo_id: int,
    duplicate_of_id: int | None = None,
    *,
    comment: str | None = None,
    force: bool = False,
) -> Completion:
    """Its unfinished subtasks become not planned, so that no agent starts on one of them."""
    with scope.write() as db:
        refuse_agents_on_questions(scope, load_todo(scope, todo_id))
        subtask_ids = descendants_of(db, [todo_id])
        if duplicate_of_id is not None:
            _check_original(scope, todo_id, duplicate_of_id, subtask_ids)
        freed = []
        for subtask in todo_rows(scope, reversed(subtask_ids)):
            # Work that waits for review has been done, so the person still decides on it.
            if subtask.status != "completed" and not subtask.in_review:
                dropped = complete_todo(scope, subtask.id, force=force, resolution="not_planned")
                freed += dropped.unblocked_ids
        completion = complete_todo(
            scope,
            todo_id,
            comment=comment,
            force=force,
            resolution="not_planned" if duplicate_of_id is None else "duplicate",
            duplicate_of_id=duplicate_of_id,
        )
        freed += completion.unblocked_ids
        return completion._replace(unblocked_ids=unblocked_among(db, freed))


def mark_as_done(scope: Scope, todo_id: int) -> None:
    """Take back "not planned" or "duplicate" from a todo that stays completed."""
    scope.require_person("say that a todo was done after all")
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        save_todo(scope, db, todo, replace(todo, resolution=None, duplicate_of_id=None))


def _check_original(scope: Scope, todo_id: int, original_id: int, subtask_ids: list[int]) -> None:
    """Each of these would leave no todo for the work."""
    original = load_todo(scope, original_id)
    if original_id == todo_id or original_id in subtask_ids:
        why = "itself or of one of its own subtasks. Name another todo."
    elif original.resolution == "duplicate" and original.duplicate_of_id:
        why = f"#{original_id}, which is itself a {original.not_done}. Name the todo that stays."
    else:
        return
    raise SoloError("invalid", f"#{todo_id} cannot be a duplicate of {why}")
