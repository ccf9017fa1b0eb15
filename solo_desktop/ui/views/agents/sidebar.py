"""The session context sidebar: what a session has been given, and what its agent is shown."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from solo_desktop.core.limits import tokens_in
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.sessions.lifecycle import Session
from solo_desktop.core.sessions.roster import RosterEntry
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.external import open_folder
from solo_desktop.ui.views.agents.block_text import BlockText
from solo_desktop.ui.views.agents.links_section import LinksSection, can_add
from solo_desktop.ui.views.agents.loading import SessionDetails, load_details
from solo_desktop.ui.views.agents.scratchpads_section import ScratchpadsSection
from solo_desktop.ui.views.agents.sections import ListSection, SectionEntry, SidebarSection
from solo_desktop.ui.views.agents.todos_section import TodosSection
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, ScrollColumn, row
from solo_desktop.ui.wording import ago


class ContextSidebar(ScrollColumn):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(max_width=680, margins=(8, 12))
        self._context, self._session_id = context, 0
        self.last_words = MarkdownReader(context, fit=True, size=13)
        self._said = SidebarSection("Its last words")
        card = Panel(row(self.last_words, margins=(12, 8)), "card")
        self._said.body.addLayout(row(card, margins=(8, 4)))
        self.body.addWidget(self._said)
        self._said.hide()
        self.todos = TodosSection(context, self.session_id)
        self.scratchpads = ScratchpadsSection(context, self.session_id)
        self.worktree = ListSection("Worktree", None, open_folder)
        self.links = LinksSection(context, self.session_id)
        self.state = ListSection("Working state", None, context.open_scratchpad)
        self.state_text = MarkdownReader(context, fit=True, size=13)
        self._state_card = Panel(row(self.state_text, margins=(12, 8)), "card")
        self.state.body.addLayout(row(self._state_card, margins=(8, 0)))
        self.block = BlockText()
        self.block_toggle = Button("Show", self._toggle_block, "ghost", small=True)
        copy = IconButton("copy", "Copy", self._copy, small=True)
        seen = SidebarSection("What the agent sees", Panel(row(self.block_toggle, copy, spacing=0)))
        self.block_size: Label = seen.add_note()
        seen.body.addLayout(row(self.block, margins=(8, 4)))
        self.block.hide()
        for section in (self.todos, self.scratchpads, self.worktree, self.links, self.state, seen):
            self.body.addWidget(section)
        self.setAccessibleName("Session context")
        self.setAcceptDrops(True)

    def session_id(self) -> int:
        """The session that the buttons act on. It changes at once, before its details are read."""
        return self._session_id

    def load(self, row: RosterEntry, *, has_terminal: bool) -> None:
        """A terminal shows the agent's last words itself."""
        said = "" if has_terminal or row.doing == "working" else row.state.last_words
        self.last_words.set_text(said)
        self._said.setVisible(bool(said))
        if row.session.id != self._session_id:
            self._session_id = row.session.id
            self.verticalScrollBar().setValue(0)
        scope = self._context.scope
        self._context.read(self, lambda: load_details(scope, row), self._show)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_add(event.mimeData()))

    def dragMoveEvent(self, event: QDropEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.links.add(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _show(self, details: SessionDetails) -> None:
        if details.session.id != self._session_id:
            return
        self.todos.show_todos(details.todos)
        self.scratchpads.show_scratchpads(details.scratchpads)
        self.links.show_links(details.links)
        self._show_worktree(details.session)
        self._show_state(details.state)
        self.block.show_text(details.block)
        size = len(details.block)
        self.block_size.setText(f"{size:,} characters, about {tokens_in(size):,} tokens")

    def _show_worktree(self, session: Session) -> None:
        path = Path(session.worktree)
        entry = SectionEntry(
            path, "branch" if session.branch else "folder", path.name, session.branch
        )
        entries = [entry._replace(tip=f"{path}\n{session.branch}".strip())]
        self.worktree.show_entries(*((entries, "") if session.worktree else ([], "Not known.")))

    def _show_state(self, note: Scratchpad | None) -> None:
        entries = (
            [SectionEntry(note.id, "scratchpad", note.name, ago(note.updated_at))] if note else []
        )
        self.state.show_entries(entries, "" if note else "It has not written its state note.")
        self.state_text.set_text(note.content if note else "")
        self._state_card.setVisible(bool(note and note.content))

    def _toggle_block(self) -> None:
        self.block.setVisible(self.block.isHidden())
        self.block_toggle.setText("Show" if self.block.isHidden() else "Hide")

    def _copy(self) -> None:
        self._context.copy(self.block.text, "Context block copied")
