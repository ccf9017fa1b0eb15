"""A session's terminal, which reports its bell and offers to keep what the person selects."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QContextMenuEvent, QResizeEvent

from solo_desktop.core.limits import shortened
from solo_desktop.core.scratchpads.editing import create_attached
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.terminal_text import fenced_output
from solo_desktop.core.sessions.lifecycle import Session
from solo_desktop.core.sessions.states import clear_bell, record_bell
from solo_desktop.ui.actions import bind, native_key
from solo_desktop.ui.hosting.hosted_terminal import HostedTerminal
from solo_desktop.ui.terminal.keys import COPY_KEY, PASTE_KEY
from solo_desktop.ui.views.agents.actions import SAVE_SELECTION
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import set_tooltip
from solo_desktop.ui.widgets.menus import Menu

_INSET = 12
_LONGEST_NAME = 80
# Bells that come closer together than this are recorded once.
_BELL_MS = 200


class SessionTerminal(HostedTerminal):
    def __init__(self, context: ViewContext, session: Session, *, is_worker: bool = False) -> None:
        super().__init__(session, is_worker=is_worker)
        self._context = context
        self._bell_text, self._has_rung = "", False
        self._bell = QTimer(self, singleShot=True, interval=_BELL_MS)
        self._bell.timeout.connect(self._record_bell)
        self.rang.connect(self._hear_bell)
        self.typed.connect(self._clear_bell)
        self._save = bind(self, SAVE_SELECTION, self._save_selection, self._has_selection)
        self.save_button = Button(
            SAVE_SELECTION.title, self._save.run, "primary", icon="scratchpad"
        )
        self.save_button.setParent(self)
        self.save_button.hide()
        set_tooltip(self.save_button, SAVE_SELECTION.key_text)
        self.selection_changed.connect(self._place_button)
        self.link_clicked.connect(context.open_link)
        context.live.settings_changed.connect(self._follow_settings)
        self._follow_settings()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_button()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = Menu(self)
        menu.add("Copy", self.copy, enabled=self._has_selection(), key=native_key(COPY_KEY))
        menu.add("Paste", self.paste, enabled=self.is_running, key=native_key(PASTE_KEY))
        menu.add("Select all", self.select_all)
        menu.add_bound(self._save)
        menu.popup(event.globalPos())

    def _hear_bell(self, text: str) -> None:
        """A bell in the terminal that the person is typing in is meant for them as they type."""
        if not self.hasFocus():
            self._bell_text = text or self._bell_text
            if not self._bell.isActive():
                self._bell.start()

    def _record_bell(self) -> None:
        text, self._bell_text, self._has_rung = self._bell_text, "", True
        self._context.write(partial(record_bell, self._context.scope, self.session.id, text))

    def _clear_bell(self) -> None:
        self._bell.stop()
        if self._has_rung:
            self._has_rung = False
            self._context.write(partial(clear_bell, self._context.scope, self.session.id))

    def _follow_settings(self) -> None:
        self.set_text_size(self._context.settings.terminal_font_size)

    def _has_selection(self) -> bool:
        return bool(self.selected_text.strip())

    def _place_button(self) -> None:
        button = self.save_button
        button.adjustSize()
        button.move(self.viewport().width() - button.width() - _INSET, _INSET)
        button.setVisible(self._has_selection())

    def _save_selection(self) -> None:
        text = self.selected_text
        name = shortened(text.strip().partition("\n")[0], _LONGEST_NAME)
        content = fenced_output(text, self.emulator.columns)
        work = partial(create_attached, self._context.scope, self.session.id, name, content)
        self._context.write(work, self._announce, owner=self)

    def _announce(self, pad: Scratchpad) -> None:
        self.select(None)
        show = partial(self._context.open_scratchpad, pad.id)
        self._context.toast(f"Saved as “{pad.name}”", ("Open", show))
