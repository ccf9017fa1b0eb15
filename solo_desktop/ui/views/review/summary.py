"""Beside the diff: what the agent says, what the check found, and what was asked for."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.scratchpads.checklists import ChecklistStep
from solo_desktop.core.work.line_comments import LineComment
from solo_desktop.core.work.reviewing import Review
from solo_desktop.markdown.inline import plain
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.handover_box import AttemptsBox
from solo_desktop.ui.views.review.check_box import CheckBox
from solo_desktop.ui.views.review.diff.comment_cards import lines_named
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, Label, WrappingLabel
from solo_desktop.ui.widgets.layout import STRETCH, Panel, ScrollColumn, clear, column, row
from solo_desktop.ui.wording import ago
from solo_desktop.workers.git.changes import Commit
from solo_desktop.workers.reading import WorkFacts

_MOST_BOXES, _MOST_COMMITS = 30, 10


class SummaryPart(Panel):
    def __init__(self, title: str = "") -> None:
        heading, note = ElidedLabel(title, "section"), Label(role="small")
        body = column(spacing=4)
        super().__init__(column(row((heading, 1), note), body, spacing=6))
        self.heading, self.note, self.body = heading, note, body
        self.hide()


class ReviewSummary(ScrollColumn):
    comment_chosen = Signal(object)
    comment_dropped = Signal(object)

    def __init__(self, context: ViewContext) -> None:
        super().__init__(2000, margins=(16, 12), spacing=18)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._review: Review | None = None
        self._commits: list[Commit] = []
        self.cause, self.closing, self.notes = (
            MarkdownReader(context, fit=True, size=13) for _ in range(3)
        )
        self.check, self.attempts = CheckBox(), AttemptsBox(context)
        self._cause, self._closing = SummaryPart("Why it needs you"), SummaryPart()
        self._notes, self.boxes = SummaryPart("Asked for"), SummaryPart("Acceptance")
        self.comments, self.commits = SummaryPart("Your line comments"), SummaryPart("Commits")
        self._cause.body.addWidget(self.cause)
        self._closing.body.addWidget(self.closing)
        self._notes.body.addWidget(self.notes)
        parts = (self._cause, self.check, self.boxes, self._closing, self._notes, self.comments)
        for part in (*parts, self.attempts, self.commits):
            self.body.addWidget(part)

    def show_review(self, review: Review, facts: WorkFacts | None) -> None:
        earlier, self._review = self._review, review
        todo, closing = review.todo, review.closing_comment
        if earlier and earlier.todo.id != todo.id:
            self.verticalScrollBar().setValue(0)
        for section, reader, text in (
            (self._cause, self.cause, review.cause),
            (self._closing, self.closing, closing.body if closing else ""),
            (self._notes, self.notes, "" if review.boxes else todo.body),
        ):
            section.setVisible(bool(text))
            reader.set_text(text)
        if closing:
            # A worker is named after its todo, whose title is above already.
            self._closing.heading.setText(f"From {'the worker' if review.job else closing.author}")
            self._closing.note.setText(ago(closing.created_at))
        self.check.show_check(review, facts)
        self.attempts.show_for(todo)
        if earlier is None or earlier.boxes != review.boxes:
            self._show_boxes(review.boxes)
        if earlier is None or earlier.line_comments != review.line_comments:
            self._show_comments(review.line_comments)
        self._show_commits(facts.commits if facts else [])

    def _show_boxes(self, boxes: list[ChecklistStep]) -> None:
        section = self.boxes
        clear(section.body)
        section.setVisible(bool(boxes))
        section.note.setText(f"{sum(box.is_met for box in boxes)} of {len(boxes)} ticked")
        # Of a long list, those that are not met come first.
        listed = sorted(boxes, key=lambda box: box.is_met) if len(boxes) > _MOST_BOXES else boxes
        for box in listed[:_MOST_BOXES]:
            icon = IconLabel(*(("box-ticked", "success") if box.is_met else ("box", "warning")))
            words = shortened(plain(box.box.label), 200) + (
                f" ({box.remark})" if box.remark else ""
            )
            label = WrappingLabel(words, "muted" if box.is_met else "")
            label.setAccessibleName(f"{'Ticked' if box.is_met else 'Not ticked'}: {words}")
            section.body.addLayout(row(column(icon, STRETCH), (label, 1), spacing=6))

    def _show_comments(self, comments: list[LineComment]) -> None:
        clear(self.comments.body)
        self.comments.setVisible(bool(comments))
        self.comments.note.setText("Not sent yet")
        for comment in comments:
            self.comments.body.addWidget(self._comment_line(comment))

    def _comment_line(self, comment: LineComment) -> QWidget:
        name = shortened(comment.path.rpartition("/")[2], 18)
        link = Button(
            f"{name}:{comment.line}" if comment.line else name,
            partial(self.comment_chosen.emit, comment),
            "link",
        )
        delete = IconButton(
            "close",
            f"Delete the comment on {lines_named(comment)}",
            partial(self.comment_dropped.emit, comment),
            small=True,
        )
        return Panel(row(link, (ElidedLabel(comment.body[:200], "muted"), 1), delete, spacing=6))

    def _show_commits(self, commits: list[Commit]) -> None:
        if commits == self._commits:
            return
        self._commits, section = commits, self.commits
        clear(section.body)
        section.setVisible(bool(commits))
        section.note.setText(f"The latest {_MOST_COMMITS}" if len(commits) > _MOST_COMMITS else "")
        for commit in commits[-_MOST_COMMITS:]:
            name = Label(commit.id[:7], "code", selectable=True)
            section.body.addLayout(row(name, (ElidedLabel(commit.subject), 1), spacing=6))
