"""What the person can do about an alert, and about a run that has paused by itself."""

from functools import partial

from solo_desktop.core.inbox.alerts import Alert, dismiss_alert
from solo_desktop.core.inbox.needs_you import Need
from solo_desktop.core.scope import Scope
from solo_desktop.core.work.runs import pause_run
from solo_desktop.core.work.steering import resume_run
from solo_desktop.ui.views.activity.undo_dialog import preview_event_undo, preview_session_undo
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.offers import NoticePanel, Remedy
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.widgets.layout import column


class AlertPanel(NoticePanel):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self.setLayout(column(self.choices))

    def show_need(self, need: Need) -> None:
        scope, alert = Scope(self.context.store, need.project.id), need.about
        if isinstance(alert, Alert):
            words = "Undo that session…" if alert.kind == "flood" else "Undo that change…"
            dismiss = partial(self.decide, partial(dismiss_alert, scope, alert.id))
            undo = partial(self._undo, scope, alert)
            self.choices.offer(Remedy(actions.UNDO, undo, words), Remedy(actions.DISMISS, dismiss))
        else:
            stop = partial(RunCommands(self.context, need.project.id).stop, self.acted.emit)
            self.choices.offer(
                Remedy(actions.GO_ON, partial(self.decide, partial(resume_run, scope)), "Resume"),
                Remedy(
                    actions.DISMISS,
                    partial(self.decide, partial(pause_run, scope)),
                    "Keep it paused",
                ),
                Remedy(actions.STOP, stop, "Stop the run"),
            )

    def _undo(self, scope: Scope, alert: Alert) -> None:
        event = alert.event
        if alert.kind == "flood":
            dialog = preview_session_undo(self.context, self, event.session_id, event.author, scope)
        else:
            dialog = preview_event_undo(self.context, self, event)
        dialog.when_undone = self.acted.emit
