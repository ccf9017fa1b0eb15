"""The sheet that lists every key, from the action table."""

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action, native_key
from solo_desktop.ui.shell.action_table import ACTIONS, SCOPE_TITLES
from solo_desktop.ui.widgets.dialogs import Dialog
from solo_desktop.ui.widgets.inputs.fields import SearchField
from solo_desktop.ui.widgets.labels import ElidedLabel, Label
from solo_desktop.ui.widgets.layout import ScrollColumn, clear, column, row


class KeysSheet(Dialog):
    """The current view's keys come first."""

    def __init__(self, parent: QWidget, current_scope: str) -> None:
        super().__init__(parent, "Keyboard shortcuts", 480)
        self._scopes = sorted(SCOPE_TITLES, key=lambda scope: scope != current_scope)
        self._page = ScrollColumn(margins=(0, 8, 8, 0), spacing=20)
        self.search = SearchField("Find a shortcut")
        self.search.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.search.searched.connect(self._fill)
        self.search.left.connect(self._page.setFocus)
        self.body.addWidget(self.search)
        self.body.addWidget(self._page, 1)
        self.add_button("Close", self.accept, "primary")
        self._fill("")
        self._page.setFocus()
        self.resize(theme.px(520), parent.height() - 140)

    def _fill(self, query: str) -> None:
        clear(self._page.body)
        found = [a for a in ACTIONS if a.keys and query.casefold() in a.title.casefold()]
        for scope in self._scopes:
            if lines := [_line(action) for action in found if action.scope == scope]:
                heading = Label(SCOPE_TITLES[scope], "section")
                self._page.body.addLayout(column(heading, *lines, spacing=6))
        if not found:
            self._page.body.addWidget(Label("No shortcut matches", "muted"))


def _line(action: Action) -> QLayout:
    keys = [Label(native_key(key), "key") for key in action.shown_keys]
    return row((ElidedLabel(action.title.rstrip("…")), 1), *keys, spacing=4)
