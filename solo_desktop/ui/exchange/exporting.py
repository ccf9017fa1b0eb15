"""Exporting the project to a folder."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from solo_desktop.errors import SoloError
from solo_desktop.exchange.export_file import FILE_NAME
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.summary import counted
from solo_desktop.ui.exchange.progress import ProgressDialog
from solo_desktop.ui.external import open_folder
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.dialogs import Dialog, choose_folder, inform
from solo_desktop.ui.widgets.layout import row

_EXPLANATION = (
    "Every todo and scratchpad becomes a Markdown file, beside one JSON file from which Import "
    "brings them back. Exporting to the same folder again brings it up to date."
)
_NEW_FOLDER = "solo-export"


def start_export(context: ViewContext, parent: QWidget) -> Dialog:
    if context.project_id is None:
        return inform(parent, "Export", "There is no project to export yet.")
    dialog = ExportDialog(context, parent)
    dialog.open()
    return dialog


class ExportDialog(ProgressDialog):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent, "Export the project", 560)
        self._context = context
        self._remembered = f"exchange/export-folder-{context.project_id}"
        usual = str(context.state.value(self._remembered, "")) or Path.home() / _NEW_FOLDER
        self.folder = QLineEdit(str(usual))
        self.folder.setAccessibleName("Folder to export to")
        self.folder.textChanged.connect(lambda: self._offer(_EXPLANATION))
        self._choose = Button("Choose…", lambda: choose_folder(self, "Export to", self._chosen))
        self.body.insertLayout(0, row((self.folder, 1), self._choose))
        self.body.addStretch()
        self._close = self.add_button("Cancel", self.reject)
        self._overwrite = self.add_button("Overwrite", partial(self._start, True), "danger")
        self._reveal = self.add_button("Open folder", lambda: open_folder(self._path()))
        self._export = self.add_button("Export", partial(self._start, False), "primary")
        self._offer(_EXPLANATION)

    def _path(self) -> Path:
        """A relative path starts at the home folder, as the person cannot see the working one."""
        return Path.home() / self.folder.text().strip().removeprefix("~/")

    def _chosen(self, folder: Path) -> None:
        """If the folder holds something other than an export, use a new folder inside it."""
        is_ours = (folder / FILE_NAME).exists() or not any(folder.glob("*"))
        self.folder.setText(str(folder if is_ours else folder / _NEW_FOLDER))

    def _start(self, overwrite: bool) -> None:
        self.show_busy("Exporting…")
        for widget in (self.folder, self._choose, self._export, self._overwrite):
            widget.setEnabled(False)
        self._context.spawn(self._write(self._path(), overwrite), self)

    async def _write(self, folder: Path, overwrite: bool) -> None:
        work = partial(export_project, self._context.scope, folder, progress=self.watch)
        try:
            exported = await self._context.call(partial(work, overwrite=overwrite))
        except SoloError as error:
            self._offer("The export did not finish.", error.message)
            self._overwrite.setVisible(error.code == "conflict")
            return
        self._context.state.set_value(self._remembered, str(exported.path))
        self._offer(f"Exported {counted(todos=exported.todos, scratchpads=exported.scratchpads)}.")
        self._export.hide()
        self._reveal.show()
        self._close.setText("Close")
        self._close.setFocus()

    def _offer(self, message: str, problem: str = "") -> None:
        self.show_idle(message, problem)
        for widget in (self.folder, self._choose, self._overwrite):
            widget.setEnabled(True)
        self._overwrite.hide()
        self._reveal.hide()
        self._export.show()
        self._export.setEnabled(bool(self.folder.text().strip()))
