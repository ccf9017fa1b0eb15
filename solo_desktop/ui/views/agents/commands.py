"""What the person does to a session, from any list of them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import Session, clear_sessions, rename_session
from solo_desktop.core.sessions.roster import RosterEntry
from solo_desktop.core.work.stages import UNDER_WAY
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.widgets.dialogs import ask_text, confirm
from solo_desktop.ui.wording import counted


class SessionCommands:
    def __init__(self, context: ViewContext, widget: QWidget) -> None:
        self._context, self._widget = context, widget
        self._terminals = context.services.terminals

    def can_stop(self, entry: RosterEntry | None) -> bool:
        """A worker can be stopped wherever it runs, and another agent only in this window."""
        if entry is None:
            return False
        if entry.is_worker and entry.todo:
            return entry.todo.stage in UNDER_WAY
        terminal = self._terminals.of(entry.session.id)
        return terminal is not None and terminal.is_running

    def stop(self, entry: RosterEntry) -> None:
        session, terminal = entry.session, self._terminals.of(entry.session.id)
        if entry.is_worker and entry.todo:
            RunCommands(self._context, session.project_id).stop_workers([entry.todo.id])
        elif terminal and terminal.program:
            text = "Its program is ended and its leases go. You can resume the session later."
            stop = terminal.program.stop
            confirm(self._widget, f"Stop {session.name}?", text, "Stop", stop, danger=True)

    def rename(self, session: Session) -> None:
        scope = Scope(self._context.store, session.project_id)

        def save(name: str) -> None:
            self._context.write(partial(rename_session, scope, session.id, name))

        ask_text(self._widget, "Rename session", "Name", save, session.name)

    def clear(self, session_ids: list[int]) -> None:
        def discard_terminals(_: int) -> None:
            running = {each.session.id for each in self._terminals.running()}
            self._terminals.discard([each for each in session_ids if each not in running])

        self._context.write(
            partial(clear_sessions, self._context.scope, session_ids), discard_terminals
        )

    def ask_to_clear(self, session_ids: list[int]) -> None:
        title = f"Clear {counted(len(session_ids), 'ended session')} away?"
        text = "They leave this list. Their todos, comments and scratchpads stay in the project."
        confirm(self._widget, title, text, "Clear", partial(self.clear, session_ids))
