"""Approving work and sending it back, wherever the person does that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import numbered
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.completing import approve, send_back
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.reviewing import Review
from solo_desktop.core.work.stages import is_reserved
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.review.taking_back import ask_to_undo_merge
from solo_desktop.ui.widgets.dialogs import confirm, inform
from solo_desktop.ui.wording import counted
from solo_desktop.workers.landing.approving import (
    approve_and_merge,
    approve_without_merging,
    finish_approval,
    record_approval,
)
from solo_desktop.workers.reading import WorkFacts

_SHORT_CAUSE = 300


def would_merge(review: Review, facts: WorkFacts | None) -> bool:
    todo = review.todo
    if is_reserved(todo.stage):
        return review.awaits_verdict
    is_offered = (todo.in_review or todo.is_unmerged) and review.place and review.place.is_unmerged
    return bool(is_offered and facts and (facts.can_merge or (facts.job and not facts.is_merged)))


def approval_title(review: Review, facts: WorkFacts | None) -> str:
    """Empty if there is nothing to approve."""
    if would_merge(review, facts):
        return "Merge" if review.todo.status == "completed" else "Approve and merge"
    return "Approve" if review.todo.in_review else ""


class Verdicts(QObject):
    given = Signal(int)
    """The verdict on this todo is stored, with the words that went with it."""
    ended = Signal()
    """A merge has ended, either way."""

    def __init__(self, context: ViewContext, widget: QWidget) -> None:
        super().__init__(widget)
        self._context, self._widget = context, widget
        self._is_writing = False

    def approve(
        self, review: Review, facts: WorkFacts | None, comment: str, *, is_diff_shown: bool
    ) -> None:
        """Unless the diff is on the screen, it covers a worker's files as they last were."""
        if not would_merge(review, facts):
            self.approve_without_merging(review, comment)
            return
        todo, doubts = review.todo, _doubts(review)
        if is_reserved(todo.stage):
            shown = facts if is_diff_shown else None
            self._ask_first(todo, doubts, partial(self._merge_workers, todo, comment, shown))
            return
        if facts and facts.uncommitted:
            edited = counted(len(facts.uncommitted), "file")
            doubts.append(
                f"Only commits are merged. Its uncommitted edits to {edited} stay behind."
            )
        is_closing = self._context.services.jobs.is_closing
        work = partial(
            approve_and_merge,
            self._scope(todo),
            todo.id,
            comment,
            shown=facts,
            is_closing=is_closing,
        )
        self._ask_first(todo, doubts, partial(self._run, todo, work, gives_verdict=True))

    def approve_without_merging(self, review: Review, comment: str) -> None:
        todo = review.todo
        if is_reserved(todo.stage):
            work = partial(approve_without_merging, self._scope(todo), todo.id, comment)
            self._ask_first(
                todo, _doubts(review), partial(self._run, todo, work, gives_verdict=True)
            )
            return
        doubts = _doubts(review)
        if todo.is_blocked:
            doubts.append(f"It still waits on {numbered(todo.waiting_on) or 'another todo'}.")
        complete = partial(approve, self._scope(todo), todo.id, comment, force=todo.is_blocked)
        self._ask_first(
            todo, doubts, partial(self._write, todo, complete, undo=f"Approved #{todo.id}")
        )

    def send_back(self, review: Review, text: str) -> None:
        todo, count = review.todo, len(review.line_comments)
        done = f"Sent #{todo.id} back" + (
            f", with {counted(count, 'line comment')}" if count else ""
        )
        work = partial(send_back, self._scope(todo), todo.id, text)
        # Undo can neither call a worker back nor put line comments on their lines again.
        if is_reserved(todo.stage) or count:
            self._write(todo, work, then=partial(self._context.toast, done))
        else:
            self._write(todo, work, undo=done)

    def _scope(self, todo: Todo) -> Scope:
        return Scope(self._context.store, todo.project_id)

    def _ask_first(self, todo: Todo, doubts: list[str], go_on: Callable[[], object]) -> None:
        if doubts:
            confirm(
                self._widget, f"Approve #{todo.id} anyway?", "\n\n".join(doubts), "Approve", go_on
            )
        else:
            go_on()

    def _merge_workers(self, todo: Todo, comment: str, shown: WorkFacts | None) -> None:
        scope, is_closing = self._scope(todo), self._context.services.jobs.is_closing
        merge = partial(finish_approval, scope, todo.id, is_closing)
        record = partial(record_approval, scope, todo.id, comment, shown)
        self._write(todo, record, then=partial(self._run, todo, merge, gives_verdict=False))

    def _write(
        self,
        todo: Todo,
        work: Callable[[], object],
        undo: str = "",
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def stored(_: object) -> None:
            self._is_writing = False
            self.given.emit(todo.id)
            then()

        def refused(error: SoloError) -> None:
            self._is_writing = False
            self._context.show_error(error)

        if not self._is_writing:
            self._is_writing = True
            self._context.write(work, stored, refused, undo, self)

    def _run(self, todo: Todo, work: Callable[[], Todo], *, gives_verdict: bool) -> None:
        services = self._context.services

        def end() -> None:
            services.set_merging(todo.id, False)
            self.ended.emit()

        def approved(completed: Todo) -> None:
            end()
            if gives_verdict:
                self.given.emit(todo.id)
            self._report(completed)

        def refused(error: SoloError) -> None:
            end()
            self._explain(todo, error.message)

        if todo.id not in services.merging:
            services.set_merging(todo.id, True)
            self._context.run_slow(self, work, approved, refused)

    def _report(self, todo: Todo) -> None:
        if todo.is_unmerged or todo.work is None:
            self._context.toast(f"Approved #{todo.id}. It is not merged.")
        elif todo.work.commit:
            done = f"Merged #{todo.id} into {todo.work.branch} as {todo.work.commit[:7]}"
            undo = partial(
                ask_to_undo_merge, self._context, self._widget.window(), self._scope(todo), todo.id
            )
            self._context.offer_undo(done, undo)
        else:
            self._context.toast(f"Completed #{todo.id}. It changed no file.")

    def _explain(self, todo: Todo, cause: str) -> None:
        summary, _, rest = cause.partition("\n")
        if not summary.startswith(f"#{todo.id} "):
            summary = f"#{todo.id} is not merged. {summary}"
        details = partial(inform, self._widget.window(), "What went wrong", summary, rest)
        has_more = rest or len(summary) > _SHORT_CAUSE
        self._context.services.toast_asked.emit(
            summary, ("Details", details) if has_more else None, True
        )


def _doubts(review: Review) -> list[str]:
    doubts = []
    if count := len(review.line_comments):
        doubts.append(f"You wrote {counted(count, 'line comment')}, which only Send back delivers.")
    if review.todo.stage in ("stuck", "stopped", "halted") and not review.todo.work:
        doubts.append("Its worker has not said that it is done.")
    return doubts
