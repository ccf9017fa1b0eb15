"""Adding an image while a text is being read: it goes at the end, through the text's editor."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeyEvent, QKeySequence

from solo_desktop.ui.document.note_editor import NoteEditor
from solo_desktop.ui.document.pictures.pasting import has_images, images_in
from solo_desktop.ui.document.reader import MarkdownReader


class ImageDrop(QObject):
    def __init__(self, reader: MarkdownReader, editor: NoteEditor) -> None:
        super().__init__(reader)
        self._editor = editor
        reader.setAcceptDrops(True)
        reader.installEventFilter(self)
        reader.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and has_images(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self._editor.add_images(images_in(event.mimeData()), at_end=True)
            return True
        is_paste = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if is_paste and event.type() == QEvent.Type.KeyPress:
            data = QGuiApplication.clipboard().mimeData()
            if data is not None and has_images(data):
                self._editor.add_images(images_in(data), at_end=True)
                return True
        return False
