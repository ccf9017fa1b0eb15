"""A regular look at the work in progress: its size, its overlaps, and changes made in review."""

from contextlib import suppress

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work import progress
from solo_desktop.core.work.overlaps import record_change, workplaces_in_use
from solo_desktop.core.work.workplaces import Workplace, job_behind
from solo_desktop.errors import SoloError
from solo_desktop.workers.git.changes import read_change
from solo_desktop.workers.reading import compare_with_target, find_span


def survey(scope: Scope) -> None:
    compare_with_target(scope)
    for place in workplaces_in_use(scope):
        # A worktree may be made or removed at any moment. The next look sees it whole.
        with suppress(SoloError, OSError):
            _look_at(scope, place)


def _look_at(scope: Scope, place: Workplace) -> None:
    todo, job = load_todo(scope, place.todo_id), job_behind(scope, place.todo_id, place)
    if job and (not job.is_set_up or todo.stage in ("starting", "checking", "merging")):
        return
    span = find_span(scope, todo, place, job)
    change = read_change(span.git, span.base, span.tree)
    paths = {name for file in change.files for name in (file.path, file.old_path)}
    size = {"files": len(change.files), "added": change.added, "removed": change.removed}
    with scope.write():
        if load_todo(scope, todo.id).revision != todo.revision:
            return
        record_change(scope, todo.id, span.branch, paths, **size)
    checked = todo.work and span.git.resolve(f"{todo.work.commit}^{{tree}}")
    if job and todo.stage == "review" and checked not in (None, span.tree):
        progress.move(scope, job, ("review",), "checking")
