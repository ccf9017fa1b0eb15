"""Which keys are the program's, and what the emulator is told about each."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from solo_desktop.ui.terminal.emulator import KeyPress

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_MAC = sys.platform == "darwin"
# On macOS Qt calls the Command key Control, and the Control key Meta.
CONTROL = _Modifier.MetaModifier if _MAC else _Modifier.ControlModifier
_SYSTEM = _Modifier.ControlModifier if _MAC else _Modifier.MetaModifier

COPY_KEY = "Ctrl+C" if _MAC else "Ctrl+Shift+C"
PASTE_KEY = "Ctrl+V" if _MAC else "Ctrl+Shift+V"

_MODIFIERS = {"shift": _Modifier.ShiftModifier, "alt": _Modifier.AltModifier, "ctrl": CONTROL}
_NAMES: dict[int, str] = {
    _Key.Key_Return: "enter",
    _Key.Key_Enter: "enter",
    _Key.Key_Escape: "escape",
    _Key.Key_Tab: "tab",
    _Key.Key_Backtab: "tab",
    _Key.Key_Backspace: "backspace",
    _Key.Key_Insert: "insert",
    _Key.Key_Delete: "delete",
    _Key.Key_Home: "home",
    _Key.Key_End: "end",
    _Key.Key_PageUp: "pageup",
    _Key.Key_PageDown: "pagedown",
    _Key.Key_Left: "left",
    _Key.Key_Right: "right",
    _Key.Key_Up: "up",
    _Key.Key_Down: "down",
    **{_Key.Key_F1 + n: f"f{n + 1}" for n in range(20)},
}
# With Ctrl these switch views, open Settings and zoom, and mean little to programs.
_WINDOW_KEYS = frozenset(map(ord, "0123456,=+-"))


def belongs_to_window(event: QKeyEvent) -> bool:
    held = event.modifiers()
    if held & _SYSTEM:
        return True
    if _MAC or not held & CONTROL or held & _Modifier.AltModifier:
        return False
    is_letter = _Key.Key_A <= event.key() <= _Key.Key_Z
    return event.key() in _WINDOW_KEYS or (is_letter and bool(held & _Modifier.ShiftModifier))


def terminal_key(event: QKeyEvent) -> KeyPress | None:
    """None for a key that means nothing alone, such as Shift."""
    held = frozenset(name for name, flag in _MODIFIERS.items() if event.modifiers() & flag)
    if name := _NAMES.get(event.key()):
        return KeyPress(name, held)
    text = event.text() if _is_text(event.text()) else None
    if text and _composes_text(held):
        return KeyPress(text[0].lower()[0], held & {"shift"}, text)
    if _is_text(character := _character(event)):
        return KeyPress(character, held, None if "ctrl" in held else text)
    return None


def _composes_text(held: frozenset[str]) -> bool:
    """Option on macOS, and AltGr (reported as Ctrl+Alt) on Windows, type characters such as @."""
    if _MAC:
        return "ctrl" not in held
    is_alt_gr = sys.platform == "win32" and held >= {"ctrl", "alt"}
    return is_alt_gr or held <= {"shift"}


def _character(event: QKeyEvent) -> str:
    text = event.text()
    if len(text) == 1 and "\x01" <= text <= "\x1a" and event.key() > 0x7F:
        return chr(ord(text) + 0x60)  # Ctrl+C stays Ctrl+C on a Cyrillic or Greek layout.
    return chr(event.key()).lower()[0] if 0x20 <= event.key() <= sys.maxunicode else ""


def _is_text(text: str) -> bool:
    return bool(text) and all(letter.isprintable() or letter == "\xa0" for letter in text)
