"""The choice of whose changes the log shows."""

from functools import partial

from PySide6.QtCore import Signal

from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import PERSON, PERSON_SESSION
from solo_desktop.core.sessions.lifecycle import Session, get_session, list_sessions
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import MenuButton
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.wording import full_time

_NAMES = {None: "Everyone", PERSON_SESSION: PERSON.name}


class WhoFilter(MenuButton):
    changed = Signal()

    def __init__(self, context: ViewContext) -> None:
        super().__init__(_NAMES[None], lambda _: None, "ghost")
        self._context = context
        self.session_id: int | None = None
        self.name = _NAMES[None]

    def open_menu(self) -> None:
        """A picker in place of a menu, as a project soon has hundreds of sessions."""
        self._context.read(self, partial(list_sessions, self._context.scope), self._offer)

    def choose(self, session_id: int | None) -> None:
        if session_id:
            work = partial(get_session, self._context.scope, session_id)
            self._context.read(self, work, lambda session: self._take(session.id, session.name))
        else:
            self._take(session_id, _NAMES[session_id])

    def _offer(self, sessions: list[Session]) -> None:
        choices = [PickerChoice(value, name, icon="user") for value, name in _NAMES.items()]
        for each in sessions:
            detail = "Running" if each.running else full_time(each.last_seen_at)
            color = theme.colors().success if each.running else None
            choices.append(PickerChoice(each.id, each.name, detail, "agent", color))
        Picker(self, "Show changes by…", choices, self.choose).open()

    def _take(self, session_id: int | None, name: str) -> None:
        self.session_id, self.name = session_id, name
        self.setText(shortened(name, 24))
        self.changed.emit()
