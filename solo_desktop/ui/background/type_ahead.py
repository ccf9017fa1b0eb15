"""A key waits until the key or click before it has taken effect.

For example, C creates a scratchpad on another thread. If the person typed its title before it
opened, those letters would run as commands.
"""

from collections import deque

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from solo_desktop.ui.background.input_jobs import InputJobs
from solo_desktop.ui.widgets.focus import takes_text

PATIENCE_MS = 1000
_KEYS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_TYPING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Shift)
_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease)


class TypeAhead(QObject):
    """Watches native windows, which see each key before any shortcut or widget does."""

    def __init__(self, window: QWidget, input_jobs: InputJobs) -> None:
        super().__init__(window)
        self._window, self._input_jobs = window, input_jobs
        self._held: deque[QKeyEvent] = deque()
        self._is_replaying = self._was_typing = False
        self.patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self.patience.timeout.connect(self._free_the_field)
        input_jobs.failed.connect(self._give_up)
        input_jobs.finished.connect(self._replay, Qt.ConnectionType.QueuedConnection)
        self._watch(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def is_waiting(self) -> bool:
        return bool(self._held or self._input_jobs.pending)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._give_up()
        if event.type() in _CLICKS:
            self._was_typing = False
            self._input_jobs.trace_input()
        elif event.type() in _KEYS and isinstance(event, QKeyEvent) and not self._is_replaying:
            return self._takes(event)
        return False

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Each picker and dialog is a window of its own."""
        if new is not None:
            self._watch(new.window())

    def _watch(self, window: QWidget) -> None:
        if handle := window.windowHandle():
            handle.installEventFilter(self)

    def _takes(self, key: QKeyEvent) -> bool:
        if self._held or self._must_wait(key):
            key.accept()
            # Auto-repeats are dropped. Queued, they would go on acting after the key's release.
            if key.type() == QEvent.Type.KeyPress and not key.isAutoRepeat():
                self._held.append(_copy_of(key))
                if not self.patience.isActive():
                    self.patience.start()
            return True
        self._let_through(key)
        return False

    def _must_wait(self, key: QKeyEvent) -> bool:
        """More typing in a field need not wait for the search that the last letter started."""
        return bool(self._input_jobs.pending) and not (self._was_typing and self._types(key))

    def _let_through(self, key: QKeyEvent) -> None:
        self._was_typing = self._types(key)
        self._input_jobs.trace_input()

    def _replay(self) -> None:
        while self._held and not self._must_wait(self._held[0]):
            if QApplication.activeModalWidget() and isinstance(self._focus(), QAbstractButton):
                # A dialog opened after these keys were typed, so they must not press its buttons.
                self._held.clear()
                break
            key = self._held.popleft()
            self._let_through(key)
            self._is_replaying = True
            try:
                QApplication.sendEvent(self._focus(), key)
            finally:
                self._is_replaying = False
        if not self._held:
            self.patience.stop()

    def _free_the_field(self) -> None:
        """After a long wait, as on a busy database, let the held typing into the text field."""
        if takes_text(self._focus()):
            self._give_up()

    def _give_up(self) -> None:
        """Stop waiting. Held text still goes into a field, but held commands are dropped."""
        self._held = deque(filter(self._types, self._held))
        self._input_jobs.pending.clear()
        self._replay()

    def _types(self, key: QKeyEvent) -> bool:
        is_text = key.key() in _TYPING_KEYS or (key.text() != "" and key.text().isprintable())
        is_chord = key.modifiers() & Qt.KeyboardModifier.ControlModifier
        return is_text and not is_chord and takes_text(self._focus())

    def _focus(self) -> QWidget:
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self._window
        return top.focusWidget() or top


def _copy_of(key: QKeyEvent) -> QKeyEvent:
    """Leaves out the Shift that types a symbol such as ?.

    A copied event has no keyboard layout, so with Shift it would not match the shortcut for ?.
    """
    modifiers, text = key.modifiers(), key.text()
    if text.strip() and text.isprintable() and not text.isalpha():
        modifiers &= ~Qt.KeyboardModifier.ShiftModifier
    return QKeyEvent(key.type(), key.key(), modifiers, text)
