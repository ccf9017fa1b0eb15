"""One session: its name and buttons, its terminal if it runs here, and its context sidebar."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.sessions.roster import RosterEntry
from solo_desktop.ui import theme
from solo_desktop.ui.document.finding import FindBar
from solo_desktop.ui.views.agents import actions
from solo_desktop.ui.views.agents.looks import DOING_LOOKS, client_title
from solo_desktop.ui.views.agents.sidebar import ContextSidebar
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.widgets.labels import ElidedLabel, set_tooltip
from solo_desktop.ui.widgets.layout import UNLIMITED, Panel, column, discard, row
from solo_desktop.ui.wording import full_time

if TYPE_CHECKING:
    from solo_desktop.ui.hosting.hosted_terminal import HostedTerminal

_SIDEBAR_WIDTH = 272
# A narrower pane shows either the terminal or the sidebar, not both.
_WIDTH_FOR_BOTH = 780
_WIDE_CHOICE = "agents/sidebar"


class SessionPane(QWidget):
    def __init__(self, context: ViewContext, buttons: Sequence[QWidget]) -> None:
        super().__init__()
        self._context, self._slot = context, column()
        self._holder = Panel(self._slot)
        self._row: RosterEntry | None = None
        self._sidebar_in_place_of_terminal = False
        self.terminal: HostedTerminal | None = None
        self.title, self.status = ElidedLabel(role="strong"), ElidedLabel(role="small")
        self.toggle = Button("Context", self.toggle_sidebar, small=True)
        set_tooltip(self.toggle, f"{actions.CONTEXT.title} ({actions.CONTEXT.key_text})")
        self.sidebar = ContextSidebar(context)
        self._side = Panel(column(self.sidebar, margins=(1, 0, 0, 0)), parent=self)
        self.find_bar: FindBar | None = None
        self._words = Panel(column(self.title, self.status, spacing=1))
        self._top = row((self._words, 1), self.toggle, *buttons, margins=(16, 8, 12, 8))
        bar = Panel(self._top, "bottom-edge")
        bar.setMinimumHeight(theme.px(52))
        self.setLayout(
            column(bar, (row((self._holder, 1), (self._side, 1), spacing=0), 1), spacing=0)
        )
        self._arrange()

    def show_session(self, session_row: RosterEntry, terminal: HostedTerminal | None) -> None:
        self._row = session_row
        self.title.setText(session_row.session.name)
        self.status.setText(_status(session_row, terminal))
        self.show_terminal(terminal)
        self._load_sidebar()

    def show_terminal(self, terminal: HostedTerminal | None) -> None:
        if terminal is not self.terminal:
            had_focus = self.terminal is not None and has_focus_within(self)
            self.give_back_terminal()
            self.terminal, self._sidebar_in_place_of_terminal = terminal, False
            if terminal:
                self._slot.addWidget(terminal)
                terminal.show()
            self._arrange()
            if had_focus:
                # A worker was started again. In the list, the person's letters would be commands.
                self.enter()

    def give_back_terminal(self) -> None:
        """It must outlive this pane, which goes when its project is removed."""
        if self.terminal is not None:
            self._show_find_bar(is_shown=False)
            self.terminal.setParent(None)
            self.terminal = None

    def find_text(self) -> None:
        if self.terminal is None:
            return
        if not self._holder.isVisibleTo(self):
            self.toggle_sidebar()
        if self.find_bar is None:
            self.find_bar = FindBar(self.terminal)
            self.find_bar.closed.connect(self._end_finding)
            self._top.insertWidget(0, self.find_bar, 1)
        self._show_find_bar(is_shown=True)
        self.find_bar.start(self.terminal, self.terminal.selected_text)

    def toggle_sidebar(self) -> None:
        if self._fits_both():
            self._context.state.set_value(_WIDE_CHOICE, not self._wants_sidebar())
        else:
            self._sidebar_in_place_of_terminal = not self._sidebar_in_place_of_terminal
        self._arrange()
        self.enter()

    def reveal_sidebar(self) -> None:
        if not self._wants_sidebar():
            self.toggle_sidebar()

    def enter(self) -> None:
        shown = self.terminal if self._holder.isVisibleTo(self) else None
        (shown or self.sidebar.todos.plus).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_find_bar(self, *, is_shown: bool) -> None:
        """It takes the title's place, since a change of height would make the program redraw."""
        self._words.setVisible(not is_shown)
        if self.find_bar is not None and not is_shown:
            # It refers to its terminal, which may be deleted once it is out of sight.
            discard(self._top, self.find_bar)
            self.find_bar = None

    def _end_finding(self) -> None:
        self.enter()
        self._show_find_bar(is_shown=False)

    def _arrange(self) -> None:
        was_hidden, has_sidebar = self._side.isHidden(), self._wants_sidebar()
        has_terminal = self.terminal is not None and (self._fits_both() or not has_sidebar)
        self._side.setMaximumWidth(theme.px(_SIDEBAR_WIDTH) if has_terminal else UNLIMITED)
        theme.set_role(self._side, "left-edge" if has_terminal else "")
        self._side.setVisible(has_sidebar)
        self._holder.setVisible(has_terminal)
        self.toggle.setVisible(self.terminal is not None)
        hiding = "Hide context" if has_terminal else "Terminal"
        self.toggle.setText(hiding if has_sidebar else "Context")
        if was_hidden:
            self._load_sidebar()

    def _load_sidebar(self) -> None:
        if self._row and not self._side.isHidden():
            self.sidebar.load(self._row, has_terminal=self.terminal is not None)

    def _fits_both(self) -> bool:
        return self.width() >= theme.px(_WIDTH_FOR_BOTH)

    def _wants_sidebar(self) -> bool:
        if self.terminal is None:
            return True
        if self._fits_both():
            return str(self._context.state.value(_WIDE_CHOICE)).lower() != "false"
        return self._sidebar_in_place_of_terminal


def _status(entry: RosterEntry, terminal: HostedTerminal | None) -> str:
    session = entry.session
    place = session.branch if entry.is_worker else Path(session.worktree).name
    facts = (_state(entry, terminal), client_title(session), place, session.branch)
    return " · ".join(dict.fromkeys(filter(None, facts)))


def _state(entry: RosterEntry, terminal: HostedTerminal | None) -> str:
    code = terminal.program.exit_code if terminal and terminal.program else None
    if entry.doing != "ended":
        label = DOING_LOOKS[entry.doing].label
        return label if terminal or not entry.session.running else f"{label}, outside this window"
    return (
        f"Exited with code {code}" if code and code > 0 else f"Ended {full_time(entry.state.since)}"
    )
