"""The verdicts that a panel of Needs you, or of the open todo, offers beside the list of files."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.stages import is_reserved
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel
from solo_desktop.ui.views.review.changes_box import ChangesBox
from solo_desktop.ui.views.review.taking_back import ask_to_discard
from solo_desktop.ui.views.review.verdicts import Verdicts, approval_title, would_merge
from solo_desktop.ui.widgets.buttons import Button, Kind


class BriefVerdicts(QObject):
    """The panel places `changes` and `approve_button`."""

    def __init__(self, panel: TodoPanel, kind: Kind = "primary") -> None:
        super().__init__(panel)
        self._panel, self._context = panel, panel.context
        self._verdicts = Verdicts(panel.context, panel)
        self.changes = ChangesBox(panel.context)
        self.approve_button = Button("Approve", self._approve, kind)
        self.changes.loaded.connect(self._follow)
        self._verdicts.given.connect(self._given)
        self._verdicts.ended.connect(self.changes.reader.read)
        panel.context.services.merging_changed.connect(self._follow)

    def show_for(self, todo: Todo) -> None:
        self.changes.show_for(todo)
        self._follow()

    def offers(self) -> dict[Action, Callable[[], object]]:
        review, offered = self.changes.review, dict[Action, Callable[[], object]]()
        if review is None:
            return offered
        if review.has_work:
            offered[actions.CHANGES] = self.changes.open_changes
        if self._approval:
            offered[actions.APPROVE] = self._approve
        if self._approval and would_merge(review, self.changes.facts):
            offered[actions.APPROVE_ONLY] = lambda: self._verdicts.approve_without_merging(
                review, self._panel.reply.text
            )
        if review.can_discard:
            scope = self._panel.scope_of(review.todo)
            offered[actions.DISCARD] = lambda: ask_to_discard(
                self._context, self._panel, scope, review.todo.id
            )
        return offered

    def keys(self) -> dict[str, str]:
        titles = {action: action.title.rstrip("…") for action in self.offers()}
        return {
            action.key_text: self._approval if action is actions.APPROVE else title
            for action, title in titles.items()
            if action is not actions.APPROVE_ONLY
        }

    def send_back(self, text: str) -> None:
        if review := self.changes.review:
            self._verdicts.send_back(review, text)

    @property
    def _is_merging(self) -> bool:
        return (
            self._panel.todo is not None and self._panel.todo.id in self._context.services.merging
        )

    @property
    def _approval(self) -> str:
        """Empty until it is known whether approving would merge."""
        review = self.changes.review
        if review is None or self._is_merging:
            return ""
        needs_git = review.place and review.place.is_unmerged and not is_reserved(review.todo.stage)
        return (
            ""
            if needs_git and self.changes.reading is None
            else approval_title(review, self.changes.facts)
        )

    @property
    def _is_in_sight(self) -> bool:
        """The panel itself hides as soon as its todo is decided."""
        return (self._panel.parentWidget() or self._panel).isVisible()

    def _approve(self) -> None:
        if review := self.changes.review:
            self._verdicts.approve(
                review, self.changes.facts, self._panel.reply.text, is_diff_shown=False
            )

    def _follow(self) -> None:
        review = self.changes.review
        self.approve_button.setText("Merging…" if self._is_merging else self._approval or "Approve")
        self.approve_button.setEnabled(bool(self._approval))
        self._panel.reply.allow_empty(
            bool(review and review.awaits_verdict and review.line_comments)
        )
        self._panel.keys_changed.emit()

    def _given(self, todo_id: int) -> None:
        self._panel.reply.forget(todo_id)
        review = self.changes.review
        # A merge can end long after the person has moved on.
        if (
            review
            and review.todo.id == todo_id
            and not self._panel.reply.text
            and self._is_in_sight
        ):
            self._panel.acted.emit()
