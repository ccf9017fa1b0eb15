"""Confirming that items are deleted for good, which cannot be undone."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.trash import Trashed, empty_trash
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import Dialog, code_box
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.wording import counted

_BACKUPS_KEEP = "Backups still hold it. If it is a secret, replace them too."
_BACKUPS_GO = (
    "You will not be able to go back to any earlier day, in any project. "
    "Backups that you saved elsewhere, and exports, are not touched: they are listed afterwards."
)


class EmptyTrashDialog(Dialog):
    """It removes the items that it was given, and none that arrived while it was open."""

    def __init__(
        self, context: ViewContext, parent: QWidget, scope: Scope, items: Sequence[Trashed]
    ) -> None:
        what = counted(len(items), "item")
        what = f"“{shortened(items[0].title, 60)}”" if len(items) == 1 else what
        super().__init__(parent, f"Delete {what} for good?", 480)
        self._context, self._scope, self._items = context, scope, items
        self._window = parent.window()
        text = "The text is removed from history and search too. This cannot be undone."
        if projects := sum(item.kind == "project" for item in items):
            text += (
                f" It includes {counted(projects, 'removed project')}, with every todo and "
                "scratchpad. No project's folder is touched."
            )
        self.backups_too = QCheckBox("Replace all backups with a new one")
        self.warning = Label(_BACKUPS_GO, "warning", wrap=True)
        self.backups_too.toggled.connect(self._warn)
        words = Label(f"{text}\n\n{_BACKUPS_KEEP}", wrap=True)
        for part in (words, self.backups_too, self.warning):
            self.body.addWidget(part)
        self.warning.hide()
        self.add_button("Cancel", self.reject).setFocus()
        self.add_button("Delete for good", self._delete, "danger")

    def _warn(self, backups_too: bool) -> None:
        self.warning.setVisible(backups_too)
        self.adjustSize()

    def _delete(self) -> None:
        context, backups_too = self._context, self.backups_too.isChecked()
        done = f"Deleted {counted(len(self._items), 'item')} for good"
        if backups_too:
            done += ", and replaced the backups"
        work = partial(empty_trash, self._scope, self._items, backups_too=backups_too)
        window = self._window

        def finished(copies: list[Path]) -> None:
            context.toast(done)
            if backups_too and copies:
                _name_copies(window, copies)

        context.toast("Deleting…")
        context.write(work, finished)
        self.accept()


def _name_copies(window: QWidget, copies: Sequence[Path]) -> None:
    dialog = Dialog(window, "These copies may still hold it", 640)
    text = "These backups, exports and saved files were not replaced. Delete them yourself."
    dialog.body.addWidget(Label(text, wrap=True))
    dialog.body.addWidget(code_box("\n".join(map(str, copies))))
    dialog.add_button("Close", dialog.accept, "primary").setFocus()
    dialog.open()
