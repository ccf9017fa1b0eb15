"""Undoing a change, or a whole session, after showing what would go and what would stay."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from solo_desktop.core.history.events import Event
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import get_session
from solo_desktop.core.undo.undoing import Outcome, undo_events, undo_session
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.views.activity.event_lines import event_line
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import Dialog
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column
from solo_desktop.ui.widgets.line_list import LineList, ListLine
from solo_desktop.ui.wording import counted, total_and_listed

_MOST_LISTED = 300
_STILL_RUNNING = "It is still running, and may go on to make more changes."


class UndoDialog(Dialog):
    """It undoes the changes that it listed, and none that were made after its preview."""

    def __init__(self, context: ViewContext, parent: QWidget, title: str, height: int) -> None:
        super().__init__(parent, title, 600)
        self._context = context
        self._preview = Outcome([], [], [])
        # Called once the undo is stored, by which time the dialog has closed.
        self.when_undone: Callable[[], object] = lambda: None
        self.summary = Label("Working out what can be undone…", wrap=True)
        self.caution = Label(_STILL_RUNNING, "warning", wrap=True)
        self.list: LineList[Event] = LineList("What an undo would do")
        self.body.addWidget(self.summary)
        self.body.addWidget(self.caution)
        self.body.addWidget(Panel(column(self.list, margins=1), "popup"), 1)
        self.caution.hide()
        self.add_button("Cancel", self.reject)
        self.undo_button = self.add_button("Undo", self._undo, "primary")
        self.undo_button.setEnabled(False)
        room = parent.window().size() - QSize(24, 60)
        self.resize(QSize(theme.px(640), theme.px(height)).boundedTo(room))

    def start(self, preview: Callable[[], Outcome]) -> None:
        # A preview runs the undo and then rolls it back, so it counts as a write.
        self._context.write(preview, self._show, self._refused, owner=self)
        self.open()

    def _show(self, preview: Outcome) -> None:
        self._preview = preview
        self.list.set_lines(_lines(preview))
        self.summary.setText(_summary(preview))
        self.undo_button.setText(f"Undo {counted(len(preview.undone), 'change')}")
        self.undo_button.setEnabled(bool(preview.undone))
        self.undo_button.setVisible(bool(preview.undone))
        self.undo_button.setFocus()

    def _refused(self, error: SoloError) -> None:
        self.summary.setText(error.message)

    def _undo(self) -> None:
        context, preview, when_undone = self._context, self._preview, self.when_undone
        ids = [event.id for event in preview.undone]

        def report(outcome: Outcome) -> None:
            when_undone()
            foreseen = {kept.event.id for kept in preview.kept}
            if late := [kept for kept in outcome.kept if kept.event.id not in foreseen]:
                text = f"Kept {counted(len(late), 'change')} more than shown. {late[0].reason}"
                context.show_error(SoloError("conflict", text))

        done = f"Took back {counted(len(ids), 'change')}"
        context.write(partial(undo_events, context.scope, ids), report, undo=done)
        self.accept()


def preview_event_undo(context: ViewContext, parent: QWidget, event: Event) -> UndoDialog:
    dialog = UndoDialog(context, parent, "Undo this change?", 300)
    dialog.start(partial(undo_events, context.scope, [event.id], preview=True))
    return dialog


def preview_session_undo(
    context: ViewContext, parent: QWidget, session_id: int, name: str, scope: Scope | None = None
) -> UndoDialog:
    """`scope` is for a session of another project than the one shown."""
    scope = scope or context.scope
    dialog = UndoDialog(context, parent, f"Undo everything that {shortened(name, 60)} did?", 560)
    dialog.start(partial(undo_session, scope, session_id, preview=True))
    work = partial(get_session, scope, session_id)
    context.read(dialog, work, lambda session: dialog.caution.setVisible(session.running))
    return dialog


def _summary(preview: Outcome) -> str:
    if not preview.undone:
        return "Nothing can be undone." if preview.kept else "Nothing is left to undo."
    return (
        "What others have changed since is kept. Files in the project's folder are not touched. "
        "You can take the undo back."
    )


def _lines(preview: Outcome) -> list[ListLine[Event]]:
    undone_ids = {event.id for event in preview.undone}
    kept: dict[int, ListLine[Event]] = {}
    for event, reason in preview.kept:
        line = kept.get(event.id) or event_line(event)._replace(icon="lock", tone="warning")
        facts = "In part" if event.id in undone_ids else ""
        kept[event.id] = line._replace(note=f"{line.note} {reason}".strip(), facts=facts)
    going = [event for event in preview.undone if event.id not in kept]
    listed = [event_line(event) for event in going[:_MOST_LISTED]]
    return [
        *_group("Kept", list(kept.values())[:_MOST_LISTED], len(kept)),
        *_group("Undone", listed, len(going)),
    ]


def _group(title: str, lines: list[ListLine[Event]], total: int) -> list[ListLine[Event]]:
    facts = total_and_listed(total, len(lines))
    return [ListLine(title, f"Will be {title.lower()}", facts=facts), *lines] if lines else []
