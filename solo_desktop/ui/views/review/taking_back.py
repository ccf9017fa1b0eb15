"""Discarding work, and undoing a Discard or a merge."""

from functools import partial

from PySide6.QtWidgets import QWidget

from solo_desktop.core.history.events import Event
from solo_desktop.core.scope import Scope
from solo_desktop.ui.document.visible_text import visible_name
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import code_box, confirm
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.workers.landing.removing import Discarded, discard, files_not_kept
from solo_desktop.workers.landing.undoing import undo_discard, undo_merge

_MOST_LISTED = 500


def ask_to_discard(context: ViewContext, widget: QWidget, scope: Scope, todo_id: int) -> None:
    def discarded(result: Discarded) -> None:
        done = f"Discarded the work on #{todo_id}"
        if result.job.kept_because:
            done += f". Its worktree stays. {result.job.kept_because}"
        if result.job.folder:
            context.offer_undo(done, partial(bring_back, context, scope, todo_id))
        else:
            context.toast(done)

    def ask(not_kept: list[str]) -> None:
        text = (
            "Its worker is stopped, and its worktree and branch are removed. "
            "A snapshot is kept, so Undo can bring the work back."
        )
        go_on = partial(
            context.run_slow, context.services, partial(discard, scope, todo_id), discarded
        )
        title, details = f"Discard the work on #{todo_id}?", _lost_files(not_kept)
        confirm(widget, title, text, "Discard", go_on, danger=True, details=details)

    context.run_slow(widget, partial(files_not_kept, scope, todo_id), ask)


def take_back_event(context: ViewContext, widget: QWidget, event: Event) -> None:
    """For one that `can_take_back` accepts."""
    scope, todo_id = Scope(context.store, event.project_id or 0), event.todo_id or 0
    if event.kind == "todo_merged":
        ask_to_undo_merge(context, widget, scope, todo_id)
    else:
        bring_back(context, scope, todo_id)


def bring_back(context: ViewContext, scope: Scope, todo_id: int) -> None:
    done = f"Brought back the work on #{todo_id}. Its worker is stopped."
    context.run_slow(
        context.services, partial(undo_discard, scope, todo_id), lambda _: context.toast(done)
    )


def ask_to_undo_merge(context: ViewContext, widget: QWidget, scope: Scope, todo_id: int) -> None:
    """It asks even after Ctrl+Z, since it adds a commit to the person's branch."""

    def undone(revert: str) -> None:
        context.toast(f"Reverted #{todo_id} with {revert[:7]}. It is open again.")

    text = (
        "This adds a commit that reverts it, without running the check. The todo is opened "
        "again, and a run is paused, since later work may build on it."
    )
    go_on = partial(context.run_slow, context.services, partial(undo_merge, scope, todo_id), undone)
    confirm(widget, f"Undo the merge of #{todo_id}?", text, "Revert", go_on, danger=True)


def _lost_files(paths: list[str]) -> list[QWidget]:
    if not paths:
        return []
    names = [visible_name(path) for path in paths[:_MOST_LISTED]]
    if more := len(paths) - len(names):
        names.append(f"and {more:,} more")
    warning = "Git ignores these, so the snapshot leaves them out. They are deleted for good:"
    return [Label(warning, "warning", wrap=True), code_box("\n".join(names))]
