"""Text that is typed and not yet sent, kept for each todo through a restart or a crash."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer, Signal

from solo_desktop.core import drafts
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.views.context import ViewContext

_PAUSE_MS = 500


class KeptText(QObject):
    """Nothing else may load text into its editor. `prefix` starts the drafts' keys."""

    reloaded = Signal()
    """The editor took text that was typed, or sent, in another box for the same todo."""

    def __init__(self, context: ViewContext, editor: SourceEditor, prefix: str) -> None:
        super().__init__(editor)
        self._context, self._editor, self._prefix = context, editor, prefix
        self._todo_id = 0
        # By todo: text that is not in its file yet, or that a full disk keeps from getting there.
        self._unwritten: dict[int, str] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._write)
        editor.edited.connect(self._edited)
        editor.installEventFilter(self)

    def switch_to(self, todo_id: int) -> None:
        if todo_id != self._todo_id:
            self._todo_id = todo_id
            self._load()

    def forget(self, todo_id: int) -> None:
        self._unwritten[todo_id] = ""
        self._write()
        if todo_id == self._todo_id:
            self._load()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._write()
        elif event.type() == QEvent.Type.Show:
            # Read on the writer's thread, after what the box that has just been left wrote.
            work = partial(drafts.load_draft, self._context.home, self._key(self._todo_id))
            self._context.write(work, partial(self._reload, self._todo_id), owner=self)
        return False

    def _reload(self, todo_id: int, kept: object) -> None:
        text = kept if isinstance(kept, str) else ""
        is_untouched = todo_id == self._todo_id and todo_id not in self._unwritten
        if is_untouched and text != self._editor.text():
            self._put(text)
            self.reloaded.emit()

    def _key(self, todo_id: int) -> str:
        return f"{self._prefix}-{todo_id}"

    def _load(self) -> None:
        text = self._unwritten.get(self._todo_id)
        if text is None:
            text = drafts.load_draft(self._context.home, self._key(self._todo_id))
        self._put(text if isinstance(text, str) else "")

    def _put(self, text: str) -> None:
        """With the cursor at the end, where the person left off."""
        self._editor.load(text)
        self._editor.select(len(text), len(text))

    def _edited(self) -> None:
        self._unwritten[self._todo_id] = self._editor.text()
        if not self._pause.isActive():
            self._pause.start()

    def _write(self) -> None:
        self._pause.stop()
        for todo_id, text in self._unwritten.items():
            where = self._context.home, self._key(todo_id)
            keep, discard = (
                partial(drafts.keep_draft, *where, text),
                partial(drafts.discard_draft, *where),
            )
            written = partial(self._written, todo_id, text)
            self._context.write(keep if text else discard, written, lambda _: None, owner=self)

    def _written(self, todo_id: int, text: str, _: object) -> None:
        if self._unwritten.get(todo_id) == text:
            del self._unwritten[todo_id]
