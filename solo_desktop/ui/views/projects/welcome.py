"""The first run: from nothing to a project and a connected agent."""

from functools import partial

from PySide6.QtWidgets import QLabel, QLayout, QWidget

from solo_desktop.core.sessions.lifecycle import Session, list_sessions
from solo_desktop.ui.places import Place
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.projects.choosing import FolderDropView, ask_for_project, short_path
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.cards import Card
from solo_desktop.ui.widgets.labels import IconLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, ScrollColumn, column, row

FIRST_PROMPT = "Use the solo tools: read this repository, then plan my next change as todos."


class WelcomeView(FolderDropView):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._page = ScrollColumn(680, margins=(20, 36))
        self._page.body.addLayout(self._greeting())
        self._arrival_icon = IconLabel("status-backlog")
        self.arrival = Label(role="muted", wrap=True)
        if context.project is None:
            self._offer_folder()
        else:
            self._offer_connection(context.project.name, context.project.path)
        self.setLayout(column(self._page))

    def refresh(self) -> None:
        if self.context.project_id is not None:
            self.context.read(self, partial(list_sessions, self.context.scope), self._show_arrival)

    def _greeting(self) -> QLayout:
        picture = QLabel()
        picture.setPixmap(icons.app_pixmap(56, self.devicePixelRatioF()))
        words = column(
            Label("Welcome to Solo Desktop", "heading"),
            Label("Todos and scratchpads that you and your coding agents share.", "muted", True),
            spacing=2,
        )
        return row(picture, (words, 1), spacing=12, margins=(0, 0, 0, 12))

    def _offer_folder(self) -> None:
        self.choose = Button(
            "Choose a folder…", partial(ask_for_project, self.context, self), "primary"
        )
        first = Card("Add a project", "", self.choose)
        text = (
            "Choose the folder that your agents work in, usually a repository, or drop it here. "
            "Nothing is written into it, and nothing leaves this computer."
        )
        first.body.addWidget(Label(text, "muted", wrap=True))
        later = [
            Card("Connect an agent", "Claude Code, Codex, Gemini CLI or any MCP client"),
            Card("Try it", "Ask for a plan, and watch it appear"),
        ]
        self._page.body.addWidget(first)
        for card in later:
            card.setEnabled(False)
            self._page.body.addWidget(card)
        self.setFocusProxy(self.choose)

    def _offer_connection(self, name: str, path: str) -> None:
        from solo_desktop.ui.views.settings.connecting import connect_card

        added = Card(
            "Project added",
            f"{name} · {short_path(path)}",
            IconLabel("status-completed", "success"),
        )
        copy = Button("Copy prompt", partial(self.context.copy, FIRST_PROMPT, "Prompt copied"))
        trial = Card("Try it", "Start your agent in that folder and say:", copy)
        trial.body.addWidget(Label(f"“{FIRST_PROMPT}”", wrap=True, selectable=True))
        trial.body.addLayout(row(self._arrival_icon, (self.arrival, 1), margins=(0, 4)))
        self.done = Button("Go to Todos", partial(self.context.go, Place("todos")), "primary")
        for card in (added, connect_card(self.context), trial):
            self._page.body.addWidget(card)
        self._page.body.addLayout(row(STRETCH, self.done))
        self.setFocusProxy(self._page)

    def _show_arrival(self, sessions: list[Session]) -> None:
        if sessions:
            self._arrival_icon.set_icon("status-completed", "success")
            self.arrival.setText(f"{sessions[0].name} has called. You are set up.")
        else:
            self.arrival.setText("Waiting for an agent's first call…")
