"""Dialogs that answer through a callback, since `exec()` would stall the window's coroutines."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.buttons import Button, Kind
from solo_desktop.ui.widgets.labels import Label, one_line
from solo_desktop.ui.widgets.layout import STRETCH, UNLIMITED, column, row

OnPath = Callable[[Path], object]


class Dialog(QDialog):
    """A title, a `body` to fill and a row of buttons. Show it with `open()`."""

    def __init__(self, parent: QWidget | None, title: str, width: int = 440) -> None:
        super().__init__(parent.window() if parent else None)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(one_line(title))
        room = parent.window().width() - 24 if parent else UNLIMITED
        self.setMinimumWidth(min(theme.px(width), room))
        self.title = Label(title, "title", wrap=True)
        self.body = column()
        self.buttons: dict[str, Button] = {}
        self._button_row = row(STRETCH)
        layout = column(self.title, (self.body, 1), 4, self._button_row, spacing=12, margins=20)
        self.setLayout(layout)

    def open(self) -> None:
        # Qt would take the height from text wrapped at a narrower width than the dialog's.
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.ensurePolished()
            width = max(self.minimumWidth(), self.sizeHint().width())
            self.resize(width, self.heightForWidth(width))
        super().open()

    def add_button(
        self, text: str, on_click: Callable[[], object], kind: Kind = "default"
    ) -> Button:
        """Enter presses the primary button."""
        button = self.buttons[text] = Button(text, on_click, kind)
        self._button_row.addWidget(button)
        button.setDefault(kind == "primary")
        return button


def confirm(
    parent: QWidget | None,
    title: str,
    text: str,
    yes: str,
    on_yes: Callable[[], object],
    danger: bool = False,
    details: Sequence[QWidget] = (),
) -> Dialog:
    dialog = Dialog(parent, title)
    for part in (Label(text, wrap=True), *details):
        dialog.body.addWidget(part)
    cancel = dialog.add_button("Cancel", dialog.reject)
    agree = dialog.add_button(yes, dialog.accept, "danger" if danger else "primary")
    (cancel if danger else agree).setFocus()
    dialog.accepted.connect(lambda: on_yes())
    dialog.open()
    return dialog


def ask_text(
    parent: QWidget,
    title: str,
    label: str,
    on_text: Callable[[str], object],
    text: str = "",
    yes: str = "Save",
) -> Dialog:
    dialog = Dialog(parent, title)
    field = QLineEdit(text)
    field.setAccessibleName(label)
    field.selectAll()
    dialog.body.addWidget(Label(label, "muted", wrap=True))
    dialog.body.addWidget(field)
    dialog.add_button("Cancel", dialog.reject)
    save = dialog.add_button(yes, dialog.accept, "primary")
    save.setEnabled(bool(text.strip()))
    field.textChanged.connect(lambda typed: save.setEnabled(bool(typed.strip())))
    field.setFocus()
    dialog.accepted.connect(lambda: on_text(field.text().strip()))
    dialog.open()
    return dialog


def inform(parent: QWidget | None, title: str, text: str, details: str = "") -> Dialog:
    dialog = Dialog(parent, title, 640 if details else 440)
    dialog.body.addWidget(Label(text, wrap=True, selectable=True))
    if details:
        dialog.body.addWidget(code_box(details))
    dialog.add_button("Close", dialog.accept, "primary").setFocus()
    dialog.open()
    return dialog


def code_box(text: str) -> QPlainTextEdit:
    """Read-only, selectable text in the fixed-width font."""
    box = QPlainTextEdit(readOnly=True)
    theme.set_role(box, "field")
    box.setFont(theme.font(12, mono=True))
    box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    box.setPlainText(text)
    return box


def choose_folder(parent: QWidget, title: str, on_path: OnPath, start: str = "") -> QFileDialog:
    dialog = _file_dialog(parent, title, on_path, start, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()
    return dialog


def choose_file(
    parent: QWidget, title: str, on_path: OnPath, start: str = "", filters: str = ""
) -> QFileDialog:
    dialog = _file_dialog(parent, title, on_path, start, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def choose_save_file(
    parent: QWidget, title: str, on_path: OnPath, start: str = "", filters: str = ""
) -> QFileDialog:
    """`start` is the suggested file."""
    dialog = _file_dialog(parent, title, on_path, start, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.open()
    return dialog


def _file_dialog(
    parent: QWidget, title: str, on_path: OnPath, start: str, filters: str
) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, start or str(Path.home()), filters)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # For a typed path, Qt's own dialog also lists folders passed on the way, and then never emits
    # fileSelected.
    dialog.filesSelected.connect(lambda paths: on_path(Path(paths[-1])))
    return dialog
