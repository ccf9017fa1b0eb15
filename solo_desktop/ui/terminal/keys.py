"""Which keys are the program's, and how Qt's key events are told to the emulator."""

import sys

from bittty import KeyEvent, KeyModifiers
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_MAC = sys.platform == "darwin"
# On macOS Qt calls the Command key Control, and the Control key Meta.
CONTROL = _Modifier.MetaModifier if _MAC else _Modifier.ControlModifier
_SYSTEM = _Modifier.ControlModifier if _MAC else _Modifier.MetaModifier

COPY_KEY = "Ctrl+C" if _MAC else "Ctrl+Shift+C"
PASTE_KEY = "Ctrl+V" if _MAC else "Ctrl+Shift+V"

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
_WINDOW_KEYS = frozenset(map(ord, "012345,=+-"))


def belongs_to_window(event: QKeyEvent) -> bool:
    held = event.modifiers()
    if held & _SYSTEM:
        return True
    if _MAC or not held & CONTROL or held & _Modifier.AltModifier:
        return False
    is_letter = _Key.Key_A <= event.key() <= _Key.Key_Z
    return event.key() in _WINDOW_KEYS or (is_letter and bool(held & _Modifier.ShiftModifier))


def terminal_key(event: QKeyEvent) -> KeyEvent | None:
    """None for a key that means nothing alone, such as Shift."""
    modifiers = _modifiers(event)
    if name := _NAMES.get(event.key()):
        return KeyEvent(name, modifiers)
    text = event.text() if _is_text(event.text()) else None
    if text and _composes_text(modifiers):
        return KeyEvent(text[0].lower()[0], modifiers & KeyModifiers.SHIFT, text=text)
    if _is_text(character := _character(event)):
        return KeyEvent(character, modifiers, text=None if modifiers & KeyModifiers.CTRL else text)
    return None


def _modifiers(event: QKeyEvent) -> KeyModifiers:
    modifiers = KeyModifiers.NONE
    for held, modifier in (
        (_Modifier.ShiftModifier, KeyModifiers.SHIFT),
        (_Modifier.AltModifier, KeyModifiers.ALT),
        (CONTROL, KeyModifiers.CTRL),
    ):
        if event.modifiers() & held:
            modifiers |= modifier
    return modifiers


def _composes_text(modifiers: KeyModifiers) -> bool:
    """Option on macOS, and AltGr (reported as Ctrl+Alt) on Windows, type characters such as @."""
    commands = modifiers & (KeyModifiers.CTRL | KeyModifiers.ALT)
    if _MAC:
        return not commands & KeyModifiers.CTRL
    is_alt_gr = sys.platform == "win32" and commands == KeyModifiers.CTRL | KeyModifiers.ALT
    return is_alt_gr or not commands


def _character(event: QKeyEvent) -> str:
    text = event.text()
    if len(text) == 1 and "\x01" <= text <= "\x1a" and event.key() > 0x7F:
        return chr(ord(text) + 0x60)  # Ctrl+C stays Ctrl+C on a Cyrillic or Greek layout.
    return chr(event.key()).lower()[0] if 0x20 <= event.key() <= sys.maxunicode else ""


def _is_text(text: str) -> bool:
    return bool(text) and all(letter.isprintable() or letter == "\xa0" for letter in text)
