"""A text box that keeps its text in a Python string, and mirrors that into Qt's document.

Qt changes some characters and is slow to load a long text, so its copy is used only for display.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from solo_desktop.ui.document.editing import folding
from solo_desktop.ui.document.editing.line_spacing import spaced_document
from solo_desktop.ui.document.editing.replacement import Replacement
from solo_desktop.ui.document.editing.undo import UndoStack
from solo_desktop.ui.document.offsets import from_qt, qt_length

# Qt takes a few microseconds to add or remove a line, so more than this would stall the window.
LINES_AT_ONCE = 1500
_CHARACTERS_AT_ONCE = 8000


class Viewpoint(NamedTuple):
    """The selection and the top line, as indexes in the text.

    `hidden_rows` counts the wrapped rows of the top line that are scrolled out of sight.
    """

    anchor: int
    cursor: int
    top: int
    hidden_rows: int = 0

    def after(self, edit: Replacement) -> "Viewpoint":
        anchor, cursor, top = map(edit.carry, self[:3])
        if edit.start == self.top and not edit.removed and self.top:
            top += edit.growth
        return Viewpoint(anchor, cursor, top, self.hidden_rows)


class MirroredEdit(QPlainTextEdit):
    edited = Signal()
    """The person changed the text."""

    def __init__(self) -> None:
        super().__init__()
        self.folded_text = ""
        self.undo_stack = UndoStack()
        self._loaded = 0
        self._awaited: Viewpoint | None = None
        self._is_applying = False
        self._feeding = QTimer(self, singleShot=True, interval=0)
        self._feeding.timeout.connect(self._feed)
        self.setDocument(spaced_document(self))
        self.setUndoRedoEnabled(False)
        # Qt's report of dragged text cannot be mirrored.
        self.setAcceptDrops(False)
        self.document().contentsChange.connect(self._follow_qt)

    def text(self) -> str:
        return folding.unfolded(self.folded_text)

    def value(self) -> str:
        """What is to be stored."""
        return self.text()

    @property
    def is_loaded(self) -> bool:
        return self._loaded == len(self.folded_text)

    def load(self, text: str) -> None:
        """Show another record's text, from its start."""
        self.undo_stack = UndoStack()
        self._reload(text, Viewpoint(0, 0, 0))

    def take_outside(self, text: str) -> None:
        """Take someone else's change. Cursor, selection, scroll and undo stay with their text."""
        if text != self.text():
            edits = folding.small_edits(self.text(), text)
            for edit in edits:
                self.undo_stack.make_room_for(edit)
            self._apply(edits)

    def edit_to(self, text: str) -> None:
        """Change the text as the person, without moving the cursor."""
        if text != self.text():
            self.undo_stack.record(Replacement.between(self.text(), text))
            self._apply(folding.small_edits(self.text(), text))
            self.edited.emit()

    def type_in(self, edit: Replacement, selection: tuple[int, int] | None = None) -> None:
        """Change the text as the person, leaving the cursor after the change."""
        self.undo_stack.record(edit)
        self._take_step(edit, selection)

    def undo(self) -> None:
        self._take_step(self.undo_stack.undo())

    def redo(self) -> None:
        self._take_step(self.undo_stack.redo())

    def viewpoint(self) -> Viewpoint:
        if self._awaited:
            return self._awaited
        cursor, block = self.textCursor(), self.firstVisibleBlock()
        positions = cursor.anchor(), cursor.position(), block.position()
        anchor, position, top = map(self.index_at, positions)
        hidden = max(0, self.verticalScrollBar().value() - block.firstLineNumber())
        return Viewpoint(anchor, position, top, hidden)

    def look_from(self, viewpoint: Viewpoint) -> None:
        furthest = folding.folded_index(self.folded_text, max(viewpoint[:3]))
        if not self.is_loaded and furthest and furthest + _CHARACTERS_AT_ONCE // 4 > self._loaded:
            self._awaited = viewpoint
            return
        self._awaited = None
        anchor, position, top = map(self.position_of, viewpoint[:3])
        cursor = self.textCursor()
        if (cursor.anchor(), cursor.position()) != (anchor, position):
            cursor.setPosition(anchor)
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
        # A position on a fold belongs to the row below it.
        block = self.document().findBlock(top + self._is_fold(top))
        self.verticalScrollBar().setValue(block.firstLineNumber() + viewpoint.hidden_rows)

    def selection(self) -> tuple[int, int]:
        anchor, cursor, *_ = self.viewpoint()
        return min(anchor, cursor), max(anchor, cursor)

    def select(self, anchor: int, cursor: int) -> None:
        self.look_from(self.viewpoint()._replace(anchor=anchor, cursor=cursor))
        if self._awaited:
            self._awaited = Viewpoint(anchor, cursor, cursor)
        else:
            self.ensureCursorVisible()

    def index_at(self, position: int) -> int:
        return folding.source_index(self.folded_text, from_qt(self.folded_text, position))

    def position_of(self, index: int) -> int:
        end = min(self._loaded, folding.folded_index(self.folded_text, index))
        return qt_length(self.folded_text[:end])

    def catch_up(self, *, to_the_end: bool) -> None:
        """Load at once the part of a long text that a key is about to act on."""
        while not self.is_loaded and (to_the_end or self._awaited):
            self._feed()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            # The placeholder uses the viewport's font, which is not inherited under a style sheet.
            self.viewport().setFont(self.font())

    def showEvent(self, event: QShowEvent) -> None:
        """A long text is given to Qt only once it is to be seen, and then a part at a time."""
        super().showEvent(event)
        if not self.is_loaded:
            self._feed()

    @contextmanager
    def not_typing(self) -> Iterator[None]:
        """For changes to Qt's document that are not the person's typing."""
        was_applying, self._is_applying = self._is_applying, True
        try:
            yield
        finally:
            self._is_applying = was_applying

    def _is_fold(self, position: int) -> bool:
        return self.folded_text.startswith(folding.FOLD, from_qt(self.folded_text, position))

    def _take_step(
        self, edit: Replacement | None, selection: tuple[int, int] | None = None
    ) -> None:
        if edit:
            end = edit.start + len(edit.added)
            self._apply([edit])
            self.select(*selection or (end, end))
            self.edited.emit()

    def _apply(self, edits: list[Replacement]) -> None:
        viewpoint, text = self.viewpoint(), self.text()
        for edit in edits:
            viewpoint, text = viewpoint.after(edit), edit.apply(text)
        moved = "".join(edit.removed + edit.added for edit in edits)
        if moved.count("\n") > LINES_AT_ONCE or len(moved) > 4 * _CHARACTERS_AT_ONCE:
            self._reload(text, viewpoint)
            return
        for edit in edits:
            self._apply_one(edit)
        self.look_from(viewpoint)

    def _apply_one(self, edit: Replacement) -> None:
        old = self.folded_text
        start, end = (folding.folded_index(old, at) for at in (edit.start, edit.end))
        added = folding.folded(edit.added)
        self.folded_text = old[:start] + added + old[end:]
        if start < self._loaded or self._loaded == len(old):
            first, last = (qt_length(old[:at]) for at in (start, min(end, self._loaded)))
            self._loaded = start + len(added) + max(0, self._loaded - end)
            self._write(first, last, added)

    def _reload(self, text: str, viewpoint: Viewpoint) -> None:
        self.folded_text, self._loaded, self._awaited = folding.folded(text), 0, viewpoint
        with self.not_typing():
            self.clear()
        self._feeding.stop()
        if self.isVisible() or len(text) <= _CHARACTERS_AT_ONCE:
            self._feed()

    def _feed(self) -> None:
        viewpoint, start = self.viewpoint(), self._loaded
        part = self.folded_text[start : start + _CHARACTERS_AT_ONCE]
        part = "\n".join(part.split("\n", LINES_AT_ONCE)[:LINES_AT_ONCE])
        end = self.document().characterCount() - 1
        self._loaded += len(part)
        self._write(end, end, part)
        self.look_from(viewpoint)
        if not self.is_loaded and self.isVisible():
            self._feeding.start()

    def _write(self, first: int, last: int, folded_text: str) -> None:
        cursor = QTextCursor(self.document())
        cursor.setPosition(first)
        cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
        with self.not_typing():
            cursor.insertText(folding.shown(folded_text))

    def _follow_qt(self, position: int, removed: int, _added: int) -> None:
        """Copy the person's typing from Qt's document to our string.

        Qt may report a wider range than really changed, even past the end, so we compare the texts.
        """
        if self._is_applying:
            return
        old = self.folded_text[: self._loaded]
        old_end = min(position + removed, qt_length(old))
        cursor = QTextCursor(self.document())
        cursor.setPosition(min(position, old_end))
        new_end = old_end + self.document().characterCount() - 1 - qt_length(old)
        cursor.setPosition(new_end, QTextCursor.MoveMode.KeepAnchor)
        start, end = from_qt(old, cursor.anchor()), from_qt(old, old_end)
        typed = cursor.selectedText().replace("\u2029", "\n")
        change = Replacement.between(folding.shown(old[start:end]), typed, start)
        gone = folding.unfolded(old[change.start : change.end])
        self.folded_text = change.apply(self.folded_text)
        self._loaded += change.growth
        if gone or change.added:
            at = folding.source_index(old, change.start)
            self.undo_stack.record(Replacement(at, gone, change.added))
            self.edited.emit()
