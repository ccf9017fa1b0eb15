"""Importing: choose a file or folder, see what would come of it, then add it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.bundles.model import Bundle
from solo_desktop.core.bundles.planning import plan_import
from solo_desktop.errors import SoloError
from solo_desktop.exchange.formats import read_bundle, task_count
from solo_desktop.exchange.summary import counted, summary
from solo_desktop.ui.exchange.preview import ImportPreview
from solo_desktop.ui.exchange.progress import ProgressDialog
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.dialogs import Dialog, choose_file, choose_folder, inform
from solo_desktop.ui.widgets.labels import ElidedLabel
from solo_desktop.ui.widgets.layout import row

_INVITATION = (
    "Choose a Solo Desktop export, a Markdown file or a folder of them, or a folder that "
    "Backlog.md, Beads or Task Master has worked in. You will see what it holds before "
    "anything is added."
)
_FILTERS = "Markdown and task files (*.md *.markdown *.txt *.json *.jsonl);;All files (*)"


def start_import(context: ViewContext, parent: QWidget, path: str | Path | None = None) -> Dialog:
    if context.project_id is None:
        return inform(parent, "Import", "Add a project first: an import goes into one.")
    dialog = ImportDialog(context, parent)
    if path is not None:
        dialog.look_at(Path(path))
    dialog.open()
    return dialog


class ImportDialog(ProgressDialog):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent, "Import", 640)
        self._context = context
        self._bundle: Bundle | None = None
        self._outcome = ""
        self._chosen = Path()
        self._path = ElidedLabel("Nothing chosen", "muted")
        self._choosers = (
            Button("Choose folder…", lambda: choose_folder(self, "Import a folder", self.look_at)),
            Button("Choose file…", self._choose_file),
        )
        self.preview = ImportPreview()
        self.as_todos = QCheckBox()
        self.as_todos.clicked.connect(self._read_again)
        self.body.insertLayout(0, row(*self._choosers, (self._path, 1)))
        self.body.addWidget(self.as_todos)
        self.body.addWidget(self.preview, 1)
        self.body.addStretch()
        self.add_button("Cancel", self.reject)
        self._import = self.add_button("Import", self._load, "primary")
        self._forget()
        self.as_todos.hide()
        self.preview.hide()
        self.show_idle(_INVITATION)

    def look_at(self, path: Path) -> None:
        self._chosen = path
        self._path.setText(str(path))
        self.as_todos.setChecked(False)
        self.as_todos.hide()
        self.preview.hide()
        self._read_again()

    def _read_again(self) -> None:
        self._forget()
        self._set_working("Reading…")
        self._context.spawn(self._read(self._chosen, as_todos=self.as_todos.isChecked()), self)

    def _choose_file(self) -> None:
        choose_file(self, "Import a file", self.look_at, filters=_FILTERS)

    async def _read(self, path: Path, *, as_todos: bool) -> None:
        try:
            bundle = await self._context.call(partial(read_bundle, path, as_todos=as_todos))
            tasks = await self._context.call(partial(task_count, bundle))
            plan = await self._context.call(partial(plan_import, self._context.scope, bundle))
        except SoloError as error:
            self._failed(error)
            return
        self._bundle, self._outcome = bundle, summary(plan, "Imported")
        self._set_resting(summary(plan, "This adds"))
        self.as_todos.setText(f"Make todos of its {counted(tasks=tasks)}")
        self.as_todos.setVisible(tasks > 0)
        self.preview.present(plan)
        self._import.setEnabled(plan.adds_anything)
        self._import.setFocus()

    def _load(self) -> None:
        if self._bundle is not None:
            self._set_working("Importing…")
            work = partial(load_bundle, self._context.scope, self._bundle, self.watch)
            self._context.write(work, lambda _: self.accept(), self._failed, self._outcome, self)

    def _failed(self, error: SoloError) -> None:
        self._set_resting("Nothing was imported.", error.message)
        self._import.setEnabled(self._bundle is not None)

    def _forget(self) -> None:
        self._bundle = None
        self._import.setEnabled(False)

    def _set_working(self, message: str) -> None:
        self.show_busy(message)
        for button in (*self._choosers, self.as_todos, self._import):
            button.setEnabled(False)

    def _set_resting(self, message: str, problem: str = "") -> None:
        self.show_idle(message, problem)
        for button in (*self._choosers, self.as_todos):
            button.setEnabled(True)
