"""Who holds the open todo and for how long, or where its worker stands, with what can be done."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.leases.model import Lease
from solo_desktop.core.todos.browsing import is_for_an_agent
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.stages import AT_REST, UNDER_WAY, is_reserved
from solo_desktop.ui.views.agents.looks import DOING_LOOKS
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.todos import actions
from solo_desktop.ui.views.todos.detail.values import Value, ValueLook
from solo_desktop.ui.views.todos.stage_marks import stage_look
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, row
from solo_desktop.ui.wording import time_left

_HELD_OPEN = "Agents leave this todo alone while you have it open."
_GONE = "The agent is gone. The next agent that asks for work takes this todo."
_QUIET = "The agent is still connected, but its lease ran out. It may be in a long job."


class ClaimLine(QWidget):
    release_asked = Signal()
    agent_asked = Signal()

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._lease: Lease | None = None
        self._todo: Todo | None = None
        self.holder, self.remark = Value("Claimed by"), Label(role="small")
        self.holder.clicked.connect(self._open_session)
        self.release_button = Button("Release", self.release_asked.emit, small=True)
        self.start_button = Button("Start a worker", self.agent_asked.emit, small=True)
        self.stop_button = Button("Stop", self._stop, small=True)
        buttons = (self.release_button, self.stop_button, self.start_button)
        self.setLayout(row(self.holder, self.remark, STRETCH, *buttons, spacing=4))
        self._second = QTimer(self, interval=1000)
        self._second.timeout.connect(self._count_down)

    def present(self, todo: Todo) -> None:
        lease, self._todo = todo.claim.of_agent, todo
        lease = lease if lease and (lease.active or todo.trouble) else None
        # A worker's lease never runs out, so it has no time left to show.
        self._lease = lease if todo.stage is None else None
        self.holder.set_look(_look(todo, lease))
        is_open_here = todo.lease and not (lease or todo.stage)
        self.remark.setText(todo.trouble or ("while open" if is_open_here else ""))
        self.release_button.setVisible(self._lease is not None)
        self.stop_button.setVisible(todo.stage in UNDER_WAY)
        self.start_button.setText("Start again" if todo.stage else "Start a worker")
        self.start_button.setVisible(todo.stage in AT_REST or (not lease and is_for_an_agent(todo)))
        self._count_down()

    def showEvent(self, event: QShowEvent) -> None:
        self._count_down()

    def hideEvent(self, event: QHideEvent) -> None:
        self._second.stop()

    def _count_down(self) -> None:
        if self._lease is None or not self._lease.active:
            self._second.stop()
            return
        self.remark.setText(f"{time_left(self._lease.expires_at - self._context.store.now())} left")
        if self.isVisible() and not self._second.isActive():
            self._second.start()

    def _open_session(self) -> None:
        if self._lease is not None:
            self._context.open_session(self._lease.session_id)
        elif self._todo and is_reserved(self._todo.stage):
            RunCommands(self._context, self._todo.project_id).open_terminal(self._todo.id)

    def _stop(self) -> None:
        if self._todo:
            RunCommands(self._context, self._todo.project_id).stop_workers([self._todo.id])


def _look(todo: Todo, lease: Lease | None) -> ValueLook:
    if todo.stage and (look := stage_look(todo)):
        hint = (
            f"Go to its terminal ({actions.TERMINAL.key_text})" if is_reserved(todo.stage) else ""
        )
        return ValueLook(look.label, look.icon, look.tone, hint=hint)
    if lease is None:
        return (
            ValueLook("You", hint=_HELD_OPEN) if todo.lease else ValueLook("Nobody", tone="muted")
        )
    if todo.trouble == "abandoned":
        return ValueLook(lease.holder, "warning", "danger", hint=_GONE)
    if todo.trouble == "stalled":
        return ValueLook(lease.holder, "warning", "warning", hint=_QUIET)
    look = DOING_LOOKS[todo.doing or "unknown"]
    text = lease.holder if todo.doing in (None, "unknown") else f"{lease.holder} · {look.label}"
    return ValueLook(text, look.icon, look.tone, hint=f"Show the session of {lease.holder}")
