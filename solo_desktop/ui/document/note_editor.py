"""The source editor within a project: it completes links, and takes pasted and dropped images."""

from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
)

from solo_desktop.core.images.limits import SUFFIXES
from solo_desktop.core.images.showing import add_image_file
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.store.index.entries import Record
from solo_desktop.ui import theme
from solo_desktop.ui.document.editing.completion_list import CompletionList
from solo_desktop.ui.document.editing.completions import (
    UnfinishedLink,
    completions,
    unfinished_link,
)
from solo_desktop.ui.document.editing.replacement import Replacement
from solo_desktop.ui.document.editing.undo import UndoStack
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.document.pictures.pasting import Adding, has_images, images_in
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import choose_file
from solo_desktop.ui.widgets.inputs.choices import PickerChoice
from solo_desktop.ui.widgets.menus import Menu


class NoteEditor(SourceEditor):
    def __init__(self, context: ViewContext, fit: bool = False, size: int = 0) -> None:
        self._unfinished: UnfinishedLink | None = None
        super().__init__(fit, size)
        self.project_id = context.project_id
        self.holder: Record | None = None
        """The record whose text this is, if it is stored."""
        self._context = context
        self._follows_action = False
        self.edited.connect(self._forget_action)
        self.setAcceptDrops(True)
        self.cursorPositionChanged.connect(self._close_if_left)
        self.verticalScrollBar().actionTriggered.connect(self._close_completions)

    @cached_property
    def completion_list(self) -> CompletionList:
        offered = CompletionList(self)
        offered.picked.connect(self._complete)
        return offered

    def add_images(self, images: list[Adding], *, at_end: bool = False) -> None:
        """Store them, and then show them at the cursor."""
        scope = self._scope()
        insert = partial(self._insert_images, self.undo_stack, at_end)
        self._context.write(lambda: [add(scope) for add in images], insert, owner=self)

    def fill_menu(self, menu: Menu) -> None:
        def chosen(path: Path) -> None:
            self.add_images([partial(add_image_file, path=path)])

        kinds = f"Images ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        menu.add("Add an image…", partial(choose_file, self, "Add an image", chosen, "", kinds))
        super().fill_menu(menu)

    def undo_action_next(self) -> None:
        """The person has just done something in the window, so Undo here takes that back first."""
        self._follows_action = self.hasFocus()

    def undo(self) -> None:
        if self._follows_action:
            self._forget_action()
            self._context.undo()
        else:
            super().undo()

    def event(self, event: QEvent) -> bool:
        """This comes before `keyPressEvent`, which never gets a Tab that moves the focus."""
        if event.type() == QEvent.Type.KeyPress and self._completions_take(event):
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        is_typing = event.text() != "" and event.text().isprintable()
        if is_typing or (event.key() == Qt.Key.Key_Backspace and self._unfinished):
            self._offer_completions()
        elif event.key() != Qt.Key.Key_Shift:
            self._close_completions()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString():
            self._offer_completions()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._close_completions()
        self._forget_action()
        super().focusOutEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or has_images(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if has_images(source):
            self.add_images(images_in(source))
        else:
            super().insertFromMimeData(source)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Only images: other files are for the view behind."""
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(has_images(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
        self.setFocus()
        self.add_images(images_in(event.mimeData()))

    def _forget_action(self) -> None:
        self._follows_action = False

    def _scope(self) -> Scope:
        return Scope(self._context.store, self.project_id or UNREGISTERED)

    def _insert_images(self, undo_stack: UndoStack, at_end: bool, images: list[str]) -> None:
        text, markdown = self.text(), "\n\n".join(images)
        # Each text that is loaded gets a new undo stack.
        if undo_stack is not self.undo_stack:
            self._context.copy(markdown, "You moved on before the image was added. Paste it again.")
        elif at_end:
            gap = "" if not text or text.endswith("\n\n") else "\n" if text[-1] == "\n" else "\n\n"
            self.edit_to(f"{text}{gap}{markdown}\n")
            self._context.toast("Added at the end of the text")
        else:
            self.type_in(Replacement(self.selection()[0], self.selected_text(), markdown))

    def _completions_take(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self._unfinished):
            return False
        is_chord = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        offered = self.completion_list
        # Enter after a whole `#12` is a new line, as there is nothing left to complete.
        is_whole = offered.chosen == f"#{self._unfinished.query}"
        if is_chord or offered.isHidden() or (is_whole and event.text() == "\r"):
            return False
        return offered.take_key(event.key())

    def _offer_completions(self) -> None:
        link = unfinished_link(self.text(), self.selection()[0])
        if link is None:
            self._close_completions()
            return
        self._unfinished = link
        work = partial(completions, self._scope(), self.holder, self.text(), link)
        self._context.read(self, work, partial(self._show_completions, link), key="completions")

    def _show_completions(self, link: UnfinishedLink, choices: list[PickerChoice]) -> None:
        if link == self._unfinished:
            self.completion_list.offer(choices)

    def _close_if_left(self) -> None:
        if self._unfinished and not unfinished_link(self.text(), self.selection()[0]):
            self._close_completions()

    def _close_completions(self) -> None:
        if self._unfinished:
            self._unfinished = None
            self.completion_list.hide()

    def _complete(self, finished: str) -> None:
        """The link is found afresh, as an agent's write may have moved it."""
        text, end = self.text(), self.selection()[0]
        if link := unfinished_link(text, end):
            end += len("]]") if link.kind != "todo" and text.startswith("]]", end) else 0
            self.type_in(Replacement(link.start, text[link.start : end], finished))
        self._close_completions()


def message_editor(context: ViewContext, name: str, size: int = 13) -> NoteEditor:
    """A framed box for a comment or a reply, which Ctrl+Enter sends."""
    editor = NoteEditor(context, fit=True, size=size)
    editor.submits, editor.most_lines = True, 8
    editor.setAccessibleName(name)
    theme.set_role(editor, "field")
    return editor
