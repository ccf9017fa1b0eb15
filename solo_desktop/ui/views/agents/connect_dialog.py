"""Shows the change to a client's files, and makes it when the person agrees."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QSyntaxHighlighter
from PySide6.QtWidgets import QWidget

from solo_desktop.agents.clients import Client
from solo_desktop.agents.config_file import ConfigChange
from solo_desktop.agents.connection import Connector
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.cards import setting_row
from solo_desktop.ui.widgets.dialogs import Dialog, code_box
from solo_desktop.ui.widgets.inputs.switch import Switch
from solo_desktop.ui.widgets.labels import Label

_HOOKS = "Hooks show it its todos, notes and your comments, and show you what it is doing."


class ConnectDialog(Dialog):
    def __init__(
        self,
        context: ViewContext,
        parent: QWidget,
        client: Client,
        on_done: Callable[[], object],
        *,
        connecting: bool,
    ) -> None:
        verb = "Connect" if connecting else "Disconnect"
        super().__init__(parent, f"{verb} {client.title}", width=640)
        self._context, self._client, self._on_done = context, client, on_done
        self._connector, self._connecting = Connector(context.home), connecting
        self._changes: list[ConfigChange] = []
        self.hooks = Switch("Context each turn")
        self.hooks.setChecked(client.hooks is not None)
        self.hooks.clicked.connect(self._plan)
        self.preview, self.problem = code_box(""), Label(role="danger", wrap=True, selectable=True)
        self.preview.setMinimumHeight(theme.px(220))
        self.preview.setAccessibleName("The change")
        _DiffColors(self.preview.document())
        self._fill_body()
        self.add_button("Cancel", self.reject)
        self.agree = self.add_button(verb, self._apply, "primary")
        self._plan()

    def _fill_body(self) -> None:
        words = (
            "This is the whole change. The rest of each file stays as it is, and a backup is kept."
        )
        self.body.addWidget(Label(words, "muted", wrap=True))
        if self._connecting and self._client.hooks:
            self.body.addLayout(setting_row("Context each turn", _HOOKS, self.hooks))
        self.body.addWidget(self.preview, 1)
        self.body.addWidget(self.problem)
        self.problem.hide()
        if self._connecting and (advice := self._client.advice_for(hooks=True)):
            self.body.addWidget(Label(advice, "small", wrap=True))

    def _plan(self) -> None:
        self.agree.setEnabled(False)
        plan = partial(self._connector.plan_disconnect, self._client)
        if self._connecting:
            plan = partial(self._connector.plan_connect, self._client, hooks=self.hooks.isChecked())

        def work() -> tuple[list[ConfigChange], str]:
            changes = plan()
            return changes, "\n\n".join(change.diff() for change in changes)

        self._context.read(self, work, self._show, failed=self._refuse)

    def _show(self, planned: tuple[list[ConfigChange], str]) -> None:
        self._changes, diff = planned
        self.preview.setPlainText(diff or "Nothing needs to change.")
        self.problem.hide()
        self.agree.setEnabled(bool(diff))
        self.agree.setFocus()

    def _refuse(self, error: SoloError) -> None:
        self.preview.clear()
        self.problem.setText(error.message)
        self.problem.show()

    def _apply(self) -> None:
        self.agree.setEnabled(False)
        work = partial(self._connector.apply, self._changes)
        self._context.write(work, self._finish, self._refuse, owner=self)

    def _finish(self, _backups: list[Path]) -> None:
        state = "connected" if self._connecting else "disconnected"
        self._context.toast(f"{self._client.title} is {state}, from its next start")
        self._on_done()
        self.accept()


class _DiffColors(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colors = theme.colors()
        is_heading = text.startswith(("+++", "---", "@@"))
        color = {"+": colors.success, "-": colors.danger}.get(text[:1], colors.text)
        self.setFormat(0, self.currentBlock().length(), colors.muted if is_heading else color)
