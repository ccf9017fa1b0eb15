"""Where the person's keys go."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def takes_text(widget: QWidget) -> bool:
    """True of fields, editors and terminals, where a letter is no command."""
    return widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


def has_focus_within(widget: QWidget) -> bool:
    focused = widget.window().focusWidget()
    return focused is not None and widget.isAncestorOf(focused)
