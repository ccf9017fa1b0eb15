"""The terminal widget: a screen with a program behind it, the keyboard and the clipboard."""

import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
)

from solo_desktop.ui.terminal import keys
from solo_desktop.ui.terminal.mouse import Mouse
from solo_desktop.ui.terminal.program import Program, PseudoTerminal, open_terminal
from solo_desktop.ui.terminal.screen import Screen

_HIDE_CURSOR_AND_FREE_MOUSE = b"\x1b[?25l\x1b[?1000l\x1b[?1002l\x1b[?1003l"


class Terminal(Screen):
    ended = Signal(int)
    link_clicked = Signal(str)
    typed = Signal()

    def __init__(self) -> None:
        self._mouse: Mouse | None = None
        super().__init__()
        self.program: Program | None = None
        self._mouse = Mouse(self)
        self._mouse.link_clicked.connect(self.link_clicked)
        self.program_copied.connect(self._take_programs_copy)
        self.setAccessibleName("Terminal")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(True)

    @property
    def is_running(self) -> bool:
        return self.program is not None and self.program.is_running

    def start(self, words: Sequence[str], folder: Path, environment: Mapping[str, str]) -> None:
        size = self.emulator.columns, self.emulator.rows
        self.attach(open_terminal(words, folder, environment, size))

    def attach(self, terminal: PseudoTerminal) -> None:
        """Show a program that has been started already."""
        self.program = Program(terminal, self)
        self.program.output.connect(self.feed)
        self.program.ended.connect(self._finish)
        self.sent.connect(self.program.write)
        self.typed.connect(self.program.hurry)
        self.resized.connect(self.program.resize)

    def copy(self) -> None:
        if self.selected_text:
            QGuiApplication.clipboard().setText(self.selected_text)

    def paste(self) -> None:
        self._return_to_prompt()
        self.emulator.paste(QGuiApplication.clipboard().text())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_ours = self.is_running and not keys.belongs_to_window(event)
            event.setAccepted(is_ours or _is(event, keys.COPY_KEY, keys.PASTE_KEY))
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        return bool(self._mouse and self._mouse.handle(event)) or super().viewportEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.is_running and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if _is(event, keys.COPY_KEY, "Ctrl+Insert"):
            self.copy()
        elif _is(event, keys.PASTE_KEY, "Shift+Insert"):
            self.paste()
        elif _is(event, "Shift+PgUp", "Shift+PgDown") and not self.emulator.is_full_screen:
            pages = -1 if event.key() == Qt.Key.Key_PageUp else 1
            bar.setValue(bar.value() + pages * bar.pageStep())
        elif not keys.belongs_to_window(event) and (key := keys.terminal_key(event)):
            self._return_to_prompt()
            self.emulator.press(key)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.show_composing(event.preeditString())
        if event.commitString():
            self._return_to_prompt()
            self.emulator.type_text(event.commitString())

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        if query == Qt.InputMethodQuery.ImCursorRectangle:
            return self.cursor_area()
        return super().inputMethodQuery(query)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.emulator.set_focused(True)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.emulator.set_focused(False)
        self.viewport().update()

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(self.is_running and event.mimeData().hasUrls())

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """Dropped files are pasted as their paths, which is how agents take images."""
        paths = [url.toLocalFile() or url.toString() for url in event.mimeData().urls()]
        quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        self.emulator.paste(quote(paths) + " ")
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _return_to_prompt(self) -> None:
        self.typed.emit()
        self.scroll_to_end()
        if self.selected_text:
            self.select(None)

    def _take_programs_copy(self, text: str) -> None:
        """Only the terminal in use may set the clipboard, and no program can read it."""
        if self.hasFocus() and text:
            self.select(None, text)
            self.copy()

    def _finish(self, code: int) -> None:
        self.feed(_HIDE_CURSOR_AND_FREE_MOUSE)
        self.ended.emit(code)


def _is(event: QKeyEvent, *shortcuts: str) -> bool:
    return QKeySequence(event.keyCombination()) in map(QKeySequence, shortcuts)
