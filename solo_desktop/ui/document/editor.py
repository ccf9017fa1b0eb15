"""The Markdown source editor. Use `text`, `load`, `take_outside` and `edit_to`, not Qt's own."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence, QTextCursor

from solo_desktop.markdown.decoding import unix_line_ends
from solo_desktop.markdown.lines import line_start
from solo_desktop.ui.actions import BoundAction, bind
from solo_desktop.ui.document import actions
from solo_desktop.ui.document.editing import typing_aids
from solo_desktop.ui.document.editing.folding import FOLD
from solo_desktop.ui.document.editing.highlighting import fence_open_at
from solo_desktop.ui.document.editing.mirror import LINES_AT_ONCE, Viewpoint
from solo_desktop.ui.document.editing.replacement import Replacement
from solo_desktop.ui.document.editing.styled_edit import StyledEdit
from solo_desktop.ui.document.finding import search
from solo_desktop.ui.document.offsets import from_qt
from solo_desktop.ui.widgets.menus import Menu

Key = Qt.Key
Standard = QKeySequence.StandardKey
ENTER_KEYS = (Key.Key_Return, Key.Key_Enter)
_LINES_IN_SIGHT = 30
_WEB_ADDRESS = re.compile(r"https?://[^\s()]+")


class SourceEditor(StyledEdit):
    """With `fit` it grows with its text up to `most_lines`, and Tab outside a list moves on."""

    left = Signal()
    """Esc was pressed."""
    focus_lost = Signal()
    submitted = Signal()
    """Ctrl+Enter was pressed, and `submits` is set."""

    def __init__(self, fit: bool = False, size: int = 0) -> None:
        super().__init__(fit, size or (14 if fit else 15))
        self.submits = False
        self.menu_actions: list[BoundAction] = []
        marks = {actions.BOLD: "**", actions.ITALIC: "*", actions.CODE: "`"}
        self._format_actions = [
            *(bind(self, each, partial(self._wrap, marks[each]), within=self) for each in marks),
            bind(self, actions.TASK, self._toggle_task, within=self),
        ]

    def selected_text(self) -> str:
        return self.text()[slice(*self.selection())]

    def selected_lines(self) -> range:
        """A selection that ends at the start of a line does not take that line in."""
        text, (start, end) = self.text(), self.selection()
        return range(text.count("\n", 0, start), text.count("\n", 0, max(start, end - 1)) + 1)

    def cursor_line(self) -> str:
        text = self.text()
        return text[slice(*typing_aids.line_around(text, self.selection()[0]))]

    def top_line(self) -> int:
        return self.text().count("\n", 0, self.viewpoint().top)

    def show_line(self, line: int) -> None:
        index = line_start(self.text(), line)
        self.look_from(Viewpoint(index, index, index))

    def follow_line(self, line: int) -> None:
        """Scroll to the reader's top line. The cursor moves there too, unless it stays in sight."""
        here = self.viewpoint()
        is_near = 0 <= self.text().count("\n", 0, here.cursor) - line < _LINES_IN_SIGHT
        top = line_start(self.text(), line)
        self.look_from(
            here._replace(top=top, hidden_rows=0) if is_near else Viewpoint(top, top, top)
        )

    def find_next(self, sought: re.Pattern[str], step: int) -> tuple[int, int]:
        """Select a match, as `Searchable` describes."""
        text, start = self.text(), self.selection()[0]
        found = search(text, sought, start + (step > 0), backwards=step < 0)
        if found.total:
            self.select(found.start, found.end)
        return found.number, found.total

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Key.Key_Escape or event.key() in ENTER_KEYS:
                event.accept()
                return True
        elif isinstance(event, QKeyEvent) and event.key() in (Key.Key_Tab, Key.Key_Backtab):
            in_list = typing_aids.is_list_item(self.text(), self.selection()[0])
            self.setTabChangesFocus(self._fit and not in_list)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = (Standard.SelectAll, Standard.MoveToEndOfDocument, Standard.SelectEndOfDocument)
        self.catch_up(to_the_end=any(map(event.matches, ends)))
        if handler := self._handler_for(event):
            handler()
        elif not self._handle_before_qt(event):
            super().keyPressEvent(event)
        if event.text():
            self.keep_room_below()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.focus_lost.emit()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.selected_text())
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        pasted = unix_line_ends(source.text()).replace("\0", "")
        selected = self.selected_text()
        is_words = selected.strip() and not re.search(r"\n|://", selected)
        if is_words and _WEB_ADDRESS.fullmatch(pasted):
            pasted = f"[{selected}]({pasted})"
        if pasted:
            self._replace_selection(pasted)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, has_selection = Menu(self), self.textCursor().hasSelection()
        menu.add("Undo", self.undo, enabled=self.undo_stack.can_undo)
        menu.add("Redo", self.redo, enabled=self.undo_stack.can_redo)
        menu.addSeparator()
        menu.add("Cut", self._cut, enabled=has_selection)
        menu.add("Copy", self.copy, enabled=has_selection)
        menu.add("Paste", self.paste, enabled=self.canPaste())
        menu.addSeparator()
        self.fill_menu(menu)
        menu.popup(event.globalPos())

    def fill_menu(self, menu: Menu) -> None:
        menu.add_bound(*self._format_actions, *self.menu_actions)

    def _handler_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, held = event.key(), event.modifiers()
        standard = {Standard.Undo: self.undo, Standard.Redo: self.redo, Standard.Cut: self._cut}
        if key == Key.Key_Escape:
            return self.left.emit
        if key in ENTER_KEYS and held & Qt.KeyboardModifier.ControlModifier:
            return self.submitted.emit if self.submits else self._toggle_task
        if key in ENTER_KEYS:
            is_plain = held & Qt.KeyboardModifier.ShiftModifier or self.textCursor().hasSelection()
            return partial(self._replace_selection, "\n") if is_plain else self._new_line
        if key in (Key.Key_Tab, Key.Key_Backtab) and not self.tabChangesFocus():
            return partial(self._indent, outwards=key == Key.Key_Backtab)
        return next((act for keys, act in standard.items() if event.matches(keys)), None)

    def _handle_before_qt(self, event: QKeyEvent) -> bool:
        """Returns True if Qt need not get the key.

        Qt is slow to delete a very long selection, and would delete a fold instead of a character.
        """
        deletes = event.key() in (Key.Key_Backspace, Key.Key_Delete)
        cursor = self.textCursor()
        if cursor.hasSelection():
            replaces = deletes or (event.text() and event.text().isprintable())
            if replaces and self.selected_text().count("\n") > LINES_AT_ONCE:
                self._replace_selection("" if deletes else event.text())
                return True
        elif deletes:
            is_back, moves = event.key() == Key.Key_Backspace, QTextCursor.MoveOperation
            index = from_qt(self.folded_text, cursor.position()) - is_back
            if self.folded_text[index : index + 1] == FOLD:
                self.moveCursor(moves.PreviousCharacter if is_back else moves.NextCharacter)
        return False

    def _replace_selection(self, text: str) -> None:
        self.type_in(Replacement(self.selection()[0], self.selected_text(), text))

    def _cut(self) -> None:
        if self.textCursor().hasSelection():
            self.copy()
            self._replace_selection("")

    def _new_line(self) -> None:
        text, index = self.text(), self.selection()[0]
        in_code = bool(fence_open_at(text, typing_aids.line_around(text, index)[0]))
        self.type_in(typing_aids.new_line(text, index, in_code=in_code))

    def _indent(self, *, outwards: bool) -> None:
        text, (first, last) = self.text(), self.selection()
        if first == last and not outwards and not typing_aids.is_list_item(text, first):
            self._replace_selection("    ")
            return
        edit = typing_aids.indent(text, first, last, outwards=outwards)
        cursor = max(edit.start, last + edit.growth)
        if edit.growth:
            self.type_in(edit, (cursor if first == last else edit.start, cursor))

    def _wrap(self, mark: str) -> None:
        first, last = self.selection()
        edit = typing_aids.toggle_marks(self.text(), first, last, mark)
        self.type_in(edit, (first + edit.growth // 2, last + edit.growth // 2))

    def _toggle_task(self) -> None:
        index = self.selection()[0]
        edit = typing_aids.toggle_task(self.text(), index)
        cursor = index + edit.growth if index >= edit.start else index
        self.type_in(edit, (cursor, cursor))
