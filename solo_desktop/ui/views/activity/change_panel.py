"""One change in full, beside or below the log."""

from collections.abc import Callable, Mapping
from functools import partial

from solo_desktop.core.history.describing import describe, record_name
from solo_desktop.core.history.event_details import Change, load_change
from solo_desktop.core.history.events import Event
from solo_desktop.core.todos.model import STATUS_LABELS
from solo_desktop.core.undo.undoing import can_undo
from solo_desktop.ui.actions import Action
from solo_desktop.ui.document.diff_view import DiffView
from solo_desktop.ui.views.activity import actions
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.comment_card import CommentCard
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import ElidedLabel, WrappingLabel
from solo_desktop.ui.widgets.layout import Panel, ScrollColumn, column, row
from solo_desktop.ui.wording import author_on, full_time
from solo_desktop.workers.landing.undoing import can_take_back

_SHOWN_FIELDS = ("title", "name", "status", "priority")


class ChangePanel(Panel):
    def __init__(
        self, context: ViewContext, handlers: Mapping[Action, Callable[[], object]]
    ) -> None:
        page = ScrollColumn(4000, margins=(20, 12, 16, 20))
        super().__init__(column(page, margins=(0, 1, 0, 0)), "left-edge")
        self._context = context
        self._texts: tuple[str, str] | None = None
        self.shown: Event | None = None
        self._when = ElidedLabel(role="small")
        self.title = WrappingLabel(role="title")
        self.summary = WrappingLabel(role="muted")
        self.undo_button = Button(actions.UNDO.title, handlers[actions.UNDO])
        self.session_button = Button(actions.UNDO_SESSION.title, handlers[actions.UNDO_SESSION])
        self.comment, self.diff = CommentCard(context), DiffView(context, fit=True)
        opener = Button("Open", handlers[actions.OPEN], "ghost", small=True)
        closer = IconButton("close", actions.CLOSE.title, handlers[actions.CLOSE])
        buttons = FlowLayout(8)
        buttons.addWidget(self.undo_button)
        buttons.addWidget(self.session_button)
        page.body.addLayout(row((self._when, 1), opener, closer, spacing=4))
        page.body.addLayout(column(self.title, self.summary, spacing=4))
        for part in (Panel(buttons), self.comment, self.diff):
            page.body.addWidget(part)
        self.hide()

    def show_change(self, event: Event | None) -> None:
        if event is None or self.shown is None or event.id != self.shown.id:
            self._show_body(None)
        self.shown = event
        self.setVisible(event is not None)
        if event is not None:
            self._show_head(event)
            work = partial(load_change, self._context.scope, event.id)
            self._context.read(self, work, partial(self._loaded, event.id))

    def _loaded(self, event_id: int, change: Change | None) -> None:
        if self.shown is None or self.shown.id != event_id:
            return
        if change is None:
            self.show_change(None)
        else:
            self.shown = change.event
            self._show_head(change.event)
            self._show_body(change)

    def _show_head(self, event: Event) -> None:
        self._when.setText(full_time(event.at) + (" · Undone" if event.undone else ""))
        self.title.setText(event.title if event.title and not event.todo_id else record_name(event))
        fields = [
            f"{field.capitalize()}: "
            + " → ".join(STATUS_LABELS[v] if field == "status" else v for v in values)
            for field, values in event.changes.items()
            if field in _SHOWN_FIELDS
        ]
        author = author_on(event.todo_id, event.author)
        self.summary.setText("\n".join([f"{author} {describe(event)}.", *fields]))
        self.undo_button.setEnabled(can_undo(event) or can_take_back(event))
        self.session_button.setVisible(bool(event.session_id))

    def _show_body(self, change: Change | None) -> None:
        texts = change.texts if change else None
        self.comment.show_comment(change.comment if change else None)
        self.diff.setVisible(texts is not None)
        if texts != self._texts:
            self._texts = texts
            self.diff.compare(*texts) if texts else self.diff.clear()
