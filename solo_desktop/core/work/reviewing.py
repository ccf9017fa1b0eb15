"""What the store knows of a todo's work, for the person who judges it."""

from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.checklists import ChecklistStep, steps_in
from solo_desktop.core.todos.comments import Comment, find_comment
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.finishing import latest_merge
from solo_desktop.core.work.jobs import WorkerJob
from solo_desktop.core.work.line_comments import LineComment, list_line_comments, viewed_files
from solo_desktop.core.work.outlook import reason_of
from solo_desktop.core.work.settings import project_settings
from solo_desktop.core.work.stages import AWAITS_PERSON, is_reserved
from solo_desktop.core.work.workplaces import Workplace, find_workplace, job_behind


class Review(NamedTuple):
    todo: Todo
    closing_comment: Comment | None
    # The acceptance boxes in its notes.
    boxes: list[ChecklistStep]
    line_comments: list[LineComment]
    viewed: dict[str, str]
    # Why it needs the person, as Markdown. Empty for an ordinary review.
    cause: str
    place: Workplace | None
    job: WorkerJob | None
    check_command: str
    # The app has merged a commit for it, which has not been undone.
    has_merge: bool

    @property
    def has_work(self) -> bool:
        return bool(self.place or self.job)

    @property
    def awaits_verdict(self) -> bool:
        return self.todo.in_review or self.todo.stage in AWAITS_PERSON

    @property
    def can_discard(self) -> bool:
        has_worktree = self.job is not None and self.job.outcome in ("", "unmerged")
        return is_reserved(self.todo.stage) or (has_worktree and self.todo.is_unmerged)

    @property
    def is_discarded(self) -> bool:
        return self.job is not None and self.job.outcome == "discarded"


def load_review(scope: Scope, todo_id: int) -> Review:
    with scope.read():
        todo, place = load_todo(scope, todo_id), find_workplace(scope, todo_id)
        return Review(
            todo,
            find_comment(scope, todo.closing_comment_id),
            steps_in(scope, todo.body),
            list_line_comments(scope, todo_id),
            viewed_files(scope, todo_id),
            reason_of(scope, todo),
            place,
            job_behind(scope, todo_id, place),
            project_settings(scope).check_command,
            latest_merge(scope, todo_id) is not None,
        )
