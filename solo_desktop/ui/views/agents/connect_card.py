"""The card that shows which clients are installed and connected, and connects them."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.agents.clients import CLIENT_TITLES, Client, all_clients
from solo_desktop.agents.connection import AGENTS_PARAGRAPH, Connector, Status, http_snippet
from solo_desktop.core.history.events import Event
from solo_desktop.server.http.listener import url_of
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.ui import theme
from solo_desktop.ui.views.agents.connect_dialog import ConnectDialog
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.cards import Card
from solo_desktop.ui.widgets.labels import ElidedLabel, Label, set_tooltip
from solo_desktop.ui.widgets.layout import column, replace_widgets, row


class _ClientState(NamedTuple):
    status: Status
    leads_here: bool


class ClientRow(QWidget):
    def __init__(self, title: str, words: str = "", *buttons: Button) -> None:
        super().__init__()
        self._title, self.status = Label(title), ElidedLabel()
        self._title.setMinimumWidth(theme.px(140))
        self.buttons: list[QWidget] = []
        self._row = row(self._title, (self.status, 1))
        self.setLayout(self._row)
        self.setMinimumHeight(theme.px(30))
        self.present(words, "muted", *buttons)

    def present(self, words: str, role: str, *buttons: Button) -> None:
        self.status.setText(words)
        theme.set_role(self.status, role)
        for button in buttons:
            button.setAccessibleName(f"{button.text()} {self._title.text()}")
        replace_widgets(self._row, self.buttons, buttons)


class ConnectCard(View):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._connector = Connector(context.home)
        self._shown: dict[str, _ClientState] = {}
        self.rows = {key: ClientRow(title) for key, title in CLIENT_TITLES.items()}
        copy_http = Button("Copy config", self._copy_http)
        copy_http.setEnabled(context.project_id is not None)
        self.rows["http"] = ClientRow("Any HTTP client", "Port and this project's token", copy_http)
        copy_text = Button("Copy text", partial(context.copy, AGENTS_PARAGRAPH, "Paragraph copied"))
        set_tooltip(copy_text, AGENTS_PARAGRAPH)
        words = "A paragraph for it or CLAUDE.md, on when to use the tools"
        self.rows["paragraph"] = ClientRow("AGENTS.md", words, copy_text)
        card = Card("Connect an agent", "Once, for all your repositories")
        card.body.addLayout(column(*self.rows.values(), spacing=6))
        self.setLayout(column(card))

    def refresh(self) -> None:
        self.context.read(self, self._look, self._show)

    def changed(self, events: list[Event]) -> None:
        """A change to the store does not affect clients' files. They are read when the card
        shows."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _look(self) -> list[_ClientState]:
        statuses = map(self._connector.status, all_clients())
        return [_ClientState(status, self._connector.leads_here(status)) for status in statuses]

    def _show(self, clients: list[_ClientState]) -> None:
        for found in clients:
            key = found.status.client.key
            if self._shown.get(key) != found:
                self._shown[key] = found
                self.rows[key].present(*_words(found), *self._buttons(found))

    def _buttons(self, found: _ClientState) -> list[Button]:
        status, client = found.status, found.status.client
        connect = partial(self._open_dialog, client, connecting=True)
        disconnect = partial(self._open_dialog, client, connecting=False)
        if status.problem or not (status.is_installed or status.entry):
            return [Button("Copy config", partial(self._copy_config, client))]
        if status.entry is None:
            return [Button("Connect…", connect)]
        if not found.leads_here:
            mend = "Repair…"
        elif client.hooks and not status.has_hooks:
            mend = "Add context…"
        elif status.additions:
            mend = "Update…"
        else:
            return [Button("Disconnect…", disconnect)]
        return [Button(mend, connect), Button("Disconnect…", disconnect)]

    def _open_dialog(self, client: Client, *, connecting: bool) -> None:
        ConnectDialog(self.context, self, client, self.refresh, connecting=connecting).open()

    def _copy_config(self, client: Client) -> None:
        def copy(snippets: dict[Path, str]) -> None:
            self.context.copy(snippets[client.config], f"Copied, for {client.config}")

        work = partial(self._connector.snippets, client, hooks=False)
        self.context.read(self, work, copy, key="config")

    def _copy_http(self) -> None:
        url = self.context.services.server.url or url_of(self.context.settings.port)
        token = partial(Tokens(self.context.home).for_project, self.context.scope.project_id)

        async def copy() -> None:
            snippet = http_snippet(url, await self.context.call(token))
            self.context.copy(snippet, "Copied. It holds a token, so keep it out of repositories")

        self.context.spawn(copy(), self)


def _words(found: _ClientState) -> tuple[str, str]:
    status = found.status
    if status.problem:
        return status.problem, "danger"
    if status.entry is None:
        return "Installed" if status.is_installed else "Not found", "muted"
    if not found.leads_here:
        return "Connected to another copy of Solo Desktop, or a moved one", "warning"
    return "Connected, with context each turn" if status.has_hooks else "Connected", "success"
