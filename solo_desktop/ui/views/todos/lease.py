"""The window's lease on the open todo, so that no agent takes a todo that the person is reading."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.leases.claiming import WINDOW_TTL, hold_while_open, let_go
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.views.context import ViewContext


class WindowLease(QObject):
    """Held while the view shows and the person is present. The core decides if it is granted."""

    changed = Signal()

    def __init__(self, context: ViewContext, view: QWidget) -> None:
        super().__init__(view)
        self._context, self._scope = context, context.scope
        self._is_shown = False
        self._wanted: int | None = None
        self._asked_for: int | None = None
        self._seen_state: object = None
        self._left_to_agents: set[int] = set()
        self.renewal = QTimer(self, interval=WINDOW_TTL * 1000 // 3)
        self.renewal.timeout.connect(self._hold)
        context.live.presence_changed.connect(self._update)
        view.installEventFilter(self)

    def want(self, todo_id: int | None) -> None:
        self._wanted, self._seen_state = todo_id, None
        self._update()

    def give_way(self, todo_id: int) -> None:
        """Leave a todo free until the agent that was started on it has claimed it."""
        self._left_to_agents.add(todo_id)
        self._update()

    def notice(self, todo: TodoRow) -> None:
        """Ask for the lease again if the open todo was reopened, or an agent released it."""
        agent = todo.claim.of_agent
        if agent is not None and agent.active and todo.id in self._left_to_agents:
            self._left_to_agents.discard(todo.id)
            self._update()
        now = todo.status, todo.lease is None, agent and (agent.active, agent.connected)
        earlier, self._seen_state = self._seen_state, now
        if now != earlier and todo.lease is None:
            self._hold()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._is_shown = event.type() == QEvent.Type.Show
            self._update()
        return False

    def _update(self) -> None:
        is_attended = self._is_shown and self._context.live.person_present
        wanted = self._wanted if is_attended and self._wanted not in self._left_to_agents else None
        if wanted == self._asked_for:
            return
        if self._asked_for is not None:
            self._write(partial(let_go, self._scope, self._asked_for))
        self._asked_for = wanted
        self.renewal.stop()
        self._hold()

    def _hold(self) -> None:
        if self._asked_for is not None:
            self._write(partial(hold_while_open, self._scope, self._asked_for))
            self.renewal.start()

    def _write(self, work: Callable[[], object]) -> None:
        self._context.write_in_passing(work, self.changed.emit, self)
