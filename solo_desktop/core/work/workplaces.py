"""Where the code for a todo is, whichever agent writes it, and whether that is merged yet."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.history.events import record_event
from solo_desktop.core.projects.checkouts import find_checkout
from solo_desktop.core.projects.registry import find_project, get_project, working_folder
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import UNMERGED, Todo
from solo_desktop.core.work.jobs import WorkerJob, latest_job
from solo_desktop.core.work.settings import project_settings


class Workplace(NamedTuple):
    todo_id: int
    worktree: str
    branch: str
    # The commit that was checked out at the claim. Empty if it was completed without one.
    base: str
    # Until git has been asked, this only says that the work is on another branch than the target.
    is_unmerged: bool
    # The commit of the target for which git was last asked.
    compared_with: str = ""
    # While it is unmerged, the runner starts nothing that waits on it. The person can lift that.
    holds_dependents: bool = True
    # The work as it was when the person last sent it back.
    sent_back_commit: str = ""
    # The size of the change when it was last measured.
    files: int = 0
    added: int = 0
    removed: int = 0


def select_workplaces(scope: Scope, condition: str, *values: object) -> list[Workplace]:
    """`condition` may name the columns of the todo too."""
    with scope.read() as db:
        rows = db.records(
            "SELECT workplaces.* FROM workplaces CROSS JOIN todos ON id = todo_id "
            f"WHERE project_id = ? AND deleted_at IS NULL AND {condition} ORDER BY todo_id",
            (scope.project_id, *values),
        )
    for row in rows:
        row |= {name: bool(row[name]) for name in ("is_unmerged", "holds_dependents")}
    return [Workplace(**row) for row in rows]


def find_workplace(scope: Scope, todo_id: int) -> Workplace | None:
    return next(iter(select_workplaces(scope, "todo_id = ?", todo_id)), None)


def job_behind(scope: Scope, todo_id: int, place: Workplace | None) -> WorkerJob | None:
    """The job whose work the todo shows, unless another agent has worked on it since."""
    job = latest_job(scope, todo_id)
    is_current = job and job.folder and (place is None or place.worktree == job.folder)
    return job if is_current else None


def unmerged_workplaces(scope: Scope) -> list[Workplace]:
    """Those of completed todos."""
    return select_workplaces(scope, f"is_unmerged AND {UNMERGED}")


def save_workplace(scope: Scope, workplace: Workplace) -> None:
    with scope.write() as db:
        forget_workplace(scope, workplace.todo_id)
        db.insert("workplaces", **workplace._asdict())


def forget_workplace(scope: Scope, todo_id: int) -> None:
    with scope.write() as db:
        db.execute("DELETE FROM workplaces WHERE todo_id = ?", (todo_id,))


def note_workplace(scope: Scope, todo_id: int, *, is_claim: bool) -> None:
    """Record the caller's checkout, as it claims or completes a todo that has no worker."""
    checkout = find_checkout(working_folder(scope))
    if checkout is None:
        return
    known, branch = find_workplace(scope, todo_id), checkout.branch()
    if known is None or known.worktree != str(checkout.root):
        base = checkout.commit() if is_claim else ""
        known = Workplace(todo_id, str(checkout.root), branch, base, is_unmerged=False)
    # With no target set, it is whichever branch the project's own folder is on.
    target, project = (
        project_settings(scope).target_branch,
        get_project(scope.store, scope.project_id),
    )
    is_unmerged = branch != target if target else checkout != find_checkout(Path(project.path))
    save_workplace(scope, known._replace(branch=branch, is_unmerged=is_unmerged, compared_with=""))


class TargetBranch(NamedTuple):
    # Each is empty where it cannot be told.
    branch: str
    commit: str


def target_of(scope: Scope) -> TargetBranch:
    """The setting, or else the branch of the project's folder."""
    project = find_project(scope.store, scope.project_id)
    checkout = find_checkout(Path(project.path)) if project else None
    if checkout is None:
        return TargetBranch("", "")
    branch = project_settings(scope).target_branch or checkout.branch()
    return TargetBranch(branch, checkout.commit(branch))


def uncompared_workplaces(scope: Scope) -> list[Workplace]:
    """The unmerged ones that git has not been asked about since the target last moved."""
    unmerged = unmerged_workplaces(scope)
    tip = target_of(scope).commit if unmerged else ""
    return [each for each in unmerged if tip and each.compared_with != tip]


def record_comparison(scope: Scope, todo_id: int, tip: str, *, is_merged: bool) -> None:
    with scope.write() as db:
        sql = "UPDATE workplaces SET compared_with = ?, is_unmerged = ? WHERE todo_id = ?"
        changed = db.execute(f"{sql} AND is_unmerged", (tip, not is_merged, todo_id)).rowcount
        if changed and is_merged:
            record_event(scope, db, "todo_seen_merged", todo_id=todo_id)


def note_sent_back(scope: Scope, todo: Todo) -> None:
    """So that the next review can show what has changed since."""
    place = find_workplace(scope, todo.id)
    if place and todo.work and todo.work.commit:
        save_workplace(scope, place._replace(sent_back_commit=todo.work.commit))
