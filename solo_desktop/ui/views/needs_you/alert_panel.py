"""What the person can do about an alert: undo what the agent did, or dismiss it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.inbox.alerts import Alert, dismiss_alert
from solo_desktop.core.scope import Scope
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.activity.undo_dialog import preview_event_undo, preview_session_undo
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.layout import STRETCH, row


class AlertPanel(QWidget):
    acted = Signal()

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._alert: Alert | None = None
        self._undo_button = Button("", self._undo, "primary")
        self.setLayout(row(self._undo_button, Button("Dismiss", self._dismiss), STRETCH))
        self.hide()

    def show_alert(self, alert: Alert | None) -> None:
        self._alert = alert
        self.setVisible(alert is not None)
        is_flood = alert is not None and alert.kind == "flood"
        self._undo_button.setText("Undo that session…" if is_flood else "Undo that change…")

    def offers(self) -> dict[Action, Callable[[], object]]:
        return {actions.UNDO: self._undo, actions.DISMISS: self._dismiss} if self._alert else {}

    def keys(self) -> dict[str, str]:
        return {action.key_text: action.title for action in self.offers()}

    def _undo(self) -> None:
        if alert := self._alert:
            event = alert.event
            if alert.kind == "flood":
                scope = self._scope_of(alert)
                dialog = preview_session_undo(
                    self._context, self, event.session_id, event.author, scope
                )
            else:
                dialog = preview_event_undo(self._context, self, event)
            dialog.when_undone = self.acted.emit

    def _dismiss(self) -> None:
        if alert := self._alert:
            work = partial(dismiss_alert, self._scope_of(alert), alert.id)
            self._context.write(work, lambda _: self.acted.emit(), owner=self)

    def _scope_of(self, alert: Alert) -> Scope:
        return Scope(self._context.store, alert.project_id)
