"""Who holds the open todo and for how long, with Release and Start a worker."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.leases.model import Lease
from solo_desktop.core.todos.browsing import is_for_an_agent
from solo_desktop.core.todos.model import Todo
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.detail.values import Value, ValueLook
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
        self.holder, self.remark = Value("Claimed by"), Label(role="small")
        self.holder.clicked.connect(self._open_session)
        self.release_button = Button("Release", self.release_asked.emit, small=True)
        self.start_button = Button("Start a worker", self.agent_asked.emit, small=True)
        buttons = (self.release_button, self.start_button)
        self.setLayout(row(self.holder, self.remark, STRETCH, *buttons, spacing=4))
        self._second = QTimer(self, interval=1000)
        self._second.timeout.connect(self._count_down)

    def present(self, todo: Todo) -> None:
        lease = todo.claim.of_agent
        self._lease = lease = lease if lease and (lease.active or todo.trouble) else None
        self.holder.set_look(_look(todo, lease))
        self.remark.setText(todo.trouble or ("while open" if todo.lease and not lease else ""))
        self.release_button.setVisible(lease is not None)
        self.start_button.setVisible(lease is None and is_for_an_agent(todo))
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


def _look(todo: Todo, lease: Lease | None) -> ValueLook:
    if lease is None:
        return (
            ValueLook("You", hint=_HELD_OPEN) if todo.lease else ValueLook("Nobody", tone="muted")
        )
    if todo.trouble == "abandoned":
        return ValueLook(lease.holder, "warning", "danger", hint=_GONE)
    if todo.trouble == "stalled":
        return ValueLook(lease.holder, "warning", "warning", hint=_QUIET)
    return ValueLook(lease.holder, "dot", "success", hint=f"Show the session of {lease.holder}")
