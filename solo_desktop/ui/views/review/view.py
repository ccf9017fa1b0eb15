"""The Changes view. What the person is reading never changes under them, unless they ask."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from solo_desktop.core.work.reviewing import Review, load_review
from solo_desktop.errors import SoloError
from solo_desktop.ui.actions import Action, BoundAction
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.reply_box import ReplyBox
from solo_desktop.ui.views.review import actions, taking_back
from solo_desktop.ui.views.review.bars import ReviewHeader, action_button
from solo_desktop.ui.views.review.page import ChangesPage
from solo_desktop.ui.views.review.standing import OUTDATED, WorkStanding, standing_of
from solo_desktop.ui.views.review.verdicts import Verdicts, approval_title, would_merge
from solo_desktop.ui.views.review.work_reader import WorkReader, WorkReading
from solo_desktop.ui.widgets.banner import Banner
from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.widgets.layout import Panel, column
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.workers.landing.approving import mark_shown
from solo_desktop.workers.reading import WorkFacts

_IN_MENU = (
    (actions.OPEN_TODO, actions.OPEN_WORKTREE, actions.SHELL, actions.CHECK_OUTPUT),
    (actions.APPROVE_ONLY, actions.DISCARD, actions.UNDO_MERGE, actions.UNDO_DISCARD),
)


class ReviewView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._todo_id = 0
        self.review: Review | None = None
        # What is on the screen, and a later reading that differs from it.
        self.reading: WorkReading | None = None
        self._newer: WorkReading | None = None
        self._standing: WorkStanding | None = None
        self.header = ReviewHeader(self._run, context.services.back_asked.emit)
        self.banner = Banner()
        self.reply = ReplyBox(context, "What should change?", "Send back", self._send_back)
        self._footer = Panel(column(self.reply, margins=(16, 10)), "top-edge")
        self.page = ChangesPage(context, self._run, self._footer, self)
        self.setLayout(column(self.header, self.banner, (self.page, 1), spacing=0))
        self.setFocusProxy(self.page)
        self.reader, self._verdicts = WorkReader(context, self), Verdicts(context, self)
        self._bound = self._bind_actions()
        self._connect()
        self._start_over(0)

    @property
    def facts(self) -> WorkFacts | None:
        return self.reading.facts if self.reading else None

    def open(self, place: Place) -> None:
        """Its `section` is the path of a file to start at."""
        self._start_over(place.record_id or 0)
        self.page.wanted_path = place.section
        self.refresh()

    def refresh(self) -> None:
        if todo_id := self._todo_id:
            work = partial(load_review, self.context.scope, todo_id)
            self.context.read(self, work, self._take_review, failed=partial(self._failed, todo_id))

    def leave(self) -> None:
        self.page.diff.commenting.finish()

    def _connect(self) -> None:
        self.reader.arrived.connect(self._take_reading)
        self.page.diff.notes_changed.connect(self.refresh)
        self.header.menu_button.clicked.connect(self._open_menu)
        self.reply.left.connect(self._leave_reply)
        self._verdicts.given.connect(self._given)
        self._verdicts.ended.connect(self.reader.read)
        self.context.services.merging_changed.connect(self.refresh)

    def _bind_actions(self) -> dict[Action, BoundAction]:
        page, context = self.page, self.context
        table: dict[Action, tuple[Callable[[], object], Callable[[Review], object]]] = {
            actions.APPROVE: (partial(self._approve, merges=True), lambda _: self._approval),
            actions.APPROVE_ONLY: (
                partial(self._approve, merges=False),
                lambda review: (
                    self._approval and review.awaits_verdict and would_merge(review, self.facts)
                ),
            ),
            actions.SEND_BACK: (self._start_reply, lambda review: review.awaits_verdict),
            actions.DISCARD: (
                lambda: taking_back.ask_to_discard(context, self, context.scope, self._todo_id),
                lambda review: review.can_discard,
            ),
            actions.UNDO_MERGE: (
                lambda: taking_back.ask_to_undo_merge(context, self, context.scope, self._todo_id),
                lambda review: review.has_merge,
            ),
            actions.UNDO_DISCARD: (
                lambda: taking_back.bring_back(context, context.scope, self._todo_id),
                lambda review: review.is_discarded,
            ),
            actions.LATEST: (
                self._show_latest,
                lambda _: self._newer,
            ),
            actions.COMPARISON: (
                page.next_comparison,
                lambda _: self.reading and self.reading.comparisons,
            ),
            actions.SPLIT: (page.toggle_split, bool),
            actions.SIDE_PANEL: (page.toggle_side, bool),
            actions.CHECK_OUTPUT: (
                page.summary.check.show_output,
                lambda _: page.summary.check.output,
            ),
            actions.OPEN_WORKTREE: (
                self._open_worktree,
                lambda _: self._worktree,
            ),
            actions.SHELL: (
                lambda: context.go(Place("agents", self._todo_id, intent="shell")),
                lambda _: self._worktree,
            ),
            actions.OPEN_TODO: (lambda: context.open_todo(self._todo_id), bool),
        }
        self.bind(actions.SUMMARY_DOWN, partial(page.summary.turn_page, 1))
        self.bind(actions.SUMMARY_UP, partial(page.summary.turn_page, -1))
        self.bind(actions.BACK, self._back).setAutoRepeat(False)
        bound = {
            action: self.bind(action, handler, partial(self._applies, condition))
            for action, (handler, condition) in table.items()
        }
        for each in bound.values():
            each.setAutoRepeat(False)
        return bound

    def _applies(self, condition: Callable[[Review], object]) -> object:
        return self.review and condition(self.review)

    def _run(self, action: Action) -> None:
        self._bound[action].run()

    def _start_over(self, todo_id: int) -> None:
        self.page.clear()
        self._todo_id = todo_id
        self.review = self.reading = self._newer = None
        self.reader.follow(None)
        self.reply.switch_to(todo_id)
        self._footer.setVisible(bool(self.reply.text))
        self._present()

    def _take_review(self, review: Review) -> None:
        if review.todo.id == self._todo_id:
            self.review = review
            self.reader.follow(review)
            self._present()

    def _failed(self, todo_id: int, error: SoloError) -> None:
        if error.code != "not_found":
            self.context.show_error(error)
        elif todo_id == self._todo_id:
            self._start_over(0)
            self.banner.present(
                "Not here.", f"#{todo_id} was deleted, or moved to another project."
            )

    def _take_reading(self, reading: WorkReading) -> None:
        shown = self.facts.change.files if self.facts else []
        is_settled = self.review is not None and self.review.has_merge
        if shown and reading.facts and reading.facts.change.files != shown and not is_settled:
            self._newer = reading
            self._present()
        elif reading.facts or not shown:
            self._show_reading(reading)

    def _show_reading(self, reading: WorkReading) -> None:
        earlier, self.reading, self._newer = self.facts, reading, None
        if reading.facts and (earlier is None or earlier.change.tree != reading.facts.change.tree):
            self.context.write(partial(mark_shown, self.context.scope, reading.facts))
        self._present()

    def _show_latest(self) -> None:
        if self._newer:
            self._show_reading(self._newer)

    def _open_worktree(self) -> None:
        if self._worktree:
            self.context.open_file(self._worktree)

    def _present(self) -> None:
        review, facts = self.review, self.facts
        self.header.show_review(review, self._approval, self._worktree is not None)
        self.page.summary.setVisible(review is not None)
        standing = None
        if review is not None:
            self.page.summary.show_review(review, facts)
            self.reply.allow_empty(bool(review.line_comments))
            if self.reading:
                self.page.show_work(review, self.reading)
            if not (review.awaits_verdict or self.reply.is_in_use):
                self._footer.hide()
            standing = (
                OUTDATED
                if self._newer and not self._is_merging
                else standing_of(review, facts, self._is_merging)
            )
        self._show_standing(standing)

    def _show_standing(self, standing: WorkStanding | None) -> None:
        if standing is None:
            self.banner.hide()
        elif standing != self._standing:
            offers = [action_button(standing.offer, self._run)] if standing.offer else []
            self.banner.present(standing.title, standing.text, offers, standing.tone)
        self._standing = standing

    @property
    def _is_merging(self) -> bool:
        return self._todo_id in self.context.services.merging

    @property
    def _approval(self) -> str:
        """Nothing can be approved before it has been shown."""
        if self.review is None or self.reading is None or self._is_merging:
            return ""
        return approval_title(self.review, self.facts)

    @property
    def _worktree(self) -> Path | None:
        is_removed = self.review and self.review.job and self.review.job.is_removed
        return Path(self.facts.worktree) if self.facts and not is_removed else None

    def _approve(self, merges: bool) -> None:
        if self._newer:
            message = "The work has changed since it was shown. Look at the latest first."
            self.context.show_error(SoloError("conflict", message))
        elif merges:
            self._with_comments(
                lambda review: self._verdicts.approve(
                    review, self.facts, self.reply.text, is_diff_shown=True
                )
            )
        else:
            self._with_comments(
                lambda review: self._verdicts.approve_without_merging(review, self.reply.text)
            )

    def _send_back(self, text: str) -> None:
        self._with_comments(lambda review: self._verdicts.send_back(review, text))

    def _with_comments(self, decide: Callable[[Review], object]) -> None:
        """Reading on the writer's thread waits for the comment that is still being written."""
        self.page.diff.commenting.finish()
        work = partial(load_review, self.context.scope, self._todo_id)
        self.context.write(
            work, lambda review: review.todo.id == self._todo_id and decide(review), owner=self
        )

    def _start_reply(self) -> None:
        self.page.diff.commenting.finish()
        self._footer.show()
        self.reply.setFocus()

    def _given(self, todo_id: int) -> None:
        self.reply.forget(todo_id)
        if todo_id == self._todo_id and self.reply.is_in_use:
            self.setFocus()
        self.refresh()

    def _leave_reply(self) -> None:
        self.setFocus()
        self._footer.setVisible(bool(self.reply.text))

    def _back(self) -> None:
        canvas = self.page.diff.canvas
        if canvas.selection:
            canvas.put_cursor(canvas.cursor_spot)
        elif has_focus_within(self.page.side):
            self.setFocus()
        else:
            self.context.services.back_asked.emit()

    def _open_menu(self) -> None:
        menu = Menu(self)
        for group in _IN_MENU:
            menu.add_bound(*(self._bound[each] for each in group if self._bound[each].available()))
            menu.addSeparator()
        menu.show_below(self.header.menu_button)
