"""An agent's work in brief: what it says, what it changed, what is amiss; then the verdict."""

from collections.abc import Callable

from solo_desktop.core.todos.model import Todo
from solo_desktop.markdown.inline import plain
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.comment_card import CommentCard
from solo_desktop.ui.views.needs_you.handover_box import AttemptsBox
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel
from solo_desktop.ui.views.review.brief_verdicts import BriefVerdicts
from solo_desktop.ui.widgets.labels import IconLabel, Label, WrappingLabel
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row
from solo_desktop.ui.wording import counted


class ReviewPanel(TodoPanel):
    """Anything typed is kept as a comment when the work is approved."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self.closing = CommentCard(context)
        self._no_comment = Label("The agent left no closing comment.", "muted", wrap=True)
        self.warnings = WrappingLabel(role="warning")
        icon = column(IconLabel("warning", "warning"), STRETCH)
        self._warning_row = Panel(row(icon, (self.warnings, 1), spacing=6))
        self.attempts, self.verdicts = AttemptsBox(context), BriefVerdicts(self)
        self.changes = self.verdicts.changes
        send, approve = self.verdicts.send_back, self.verdicts.approve_button
        self.reply = self.make_reply("What should change?", "Send back", send, approve)
        self._findings = Panel(
            column(self.closing, self._no_comment, self.changes, self._warning_row, spacing=12)
        )
        self.setLayout(column(self._findings, self.attempts, self.reply, spacing=12))
        self.changes.loaded.connect(self._show_findings)

    def applies_to(self, todo: Todo) -> bool:
        return todo.in_review

    def fill(self, todo: Todo) -> None:
        self.closing.reader.set_project(todo.project_id)
        self.attempts.show_for(todo)
        self.verdicts.show_for(todo)
        self._findings.setVisible(self.changes.review is not None)

    def offers(self) -> dict[Action, Callable[[], object]]:
        return self.verdicts.offers()

    def keys(self) -> dict[str, str]:
        return self.verdicts.keys() | {actions.REPLY.key_text: "Send back"}

    def _show_findings(self) -> None:
        if (review := self.changes.review) is None:
            return
        self.closing.show_comment(review.closing_comment)
        if review.job:
            # A worker is named after its todo, whose title is above already.
            self.closing.author.setText("The worker")
        self._no_comment.setVisible(review.closing_comment is None)
        warnings = [plain(review.cause.partition("\n")[0])]
        if unmet := sum(not box.is_met for box in review.boxes):
            warnings.append(f"Acceptance: {unmet:,} of {len(review.boxes):,} not ticked")
        if count := len(review.line_comments):
            warnings.append(f"{counted(count, 'line comment')} not sent yet")
        self.warnings.setText("\n".join(filter(None, warnings)))
        self._warning_row.setVisible(any(warnings))
        self._findings.show()
