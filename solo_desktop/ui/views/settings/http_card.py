"""The HTTP endpoint: its port, and where the secret behind its tokens is kept."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent

from solo_desktop.server.http.tokens import Tokens
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.controls import SettingNumber
from solo_desktop.ui.widgets.banner import Banner
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.dialogs import confirm
from solo_desktop.ui.widgets.labels import Label

_STATES = {"starting": "Starting…", "off": "Off", "failed": "Not listening"}


class HttpCard(Card):
    def __init__(self, context: ViewContext) -> None:
        super().__init__("HTTP")
        self._context, self._tokens = context, Tokens(context.home)
        self.port = SettingNumber(context, "port")
        self.replace = Button("Replace…", self._ask_to_rotate)
        self.secret = Label(role="small", wrap=True, selectable=True)
        port_help = "On 127.0.0.1 only. With 0, any free port is taken at each start."
        self.body.addLayout(setting_row("Port", port_help, self.port))
        self.body.addLayout(setting_row("Tokens", "Each project has its own.", self.replace))
        self.body.addWidget(self.secret)
        context.services.server_changed.connect(self._show_state)
        context.live.ticked.connect(self._look_again)
        self._show_state()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._look_again()

    def _look_again(self) -> None:
        if self.isVisible():
            self._context.spawn(self._find_secret(), self)

    def _show_state(self) -> None:
        server = self._context.services.server
        self.description.setText(_STATES.get(server.status, f"Listening at {server.url}"))

    async def _find_secret(self) -> None:
        # Asking where the secret is would create it, and the keyring might prompt for no reason.
        if not self._tokens.file.exists():
            self.secret.setText("The secret behind them is made with the first token.")
            return
        place = await self._context.call(lambda: self._tokens.place)
        self.secret.setText(
            "The secret behind them is in the system's keyring."
            if place == "keyring"
            else "No keyring was found, so the secret behind them is in a file that only you can "
            f"read: {self._tokens.file}"
        )

    def _ask_to_rotate(self) -> None:
        text = "Every HTTP client will need its new token. Clients on stdio are not affected."
        confirm(self, "Replace all tokens?", text, "Replace", self._start_rotating, danger=True)

    def _start_rotating(self) -> None:
        self._context.spawn(self._rotate(), self)

    async def _rotate(self) -> None:
        await self._context.call(self._tokens.rotate)
        self._context.toast("Tokens replaced")
        await self._find_secret()


class PortWarning(Banner):
    def __init__(self, context: ViewContext, change_port: Callable[[], object]) -> None:
        super().__init__("danger")
        self._services = context.services
        self.change = Button("Change port", change_port)
        context.services.server_changed.connect(self.follow)

    def follow(self) -> None:
        if self._services.server.status == "failed":
            self.present("HTTP is not available.", self._services.server.problem, [self.change])
        else:
            self.hide()
