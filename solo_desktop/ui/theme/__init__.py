"""Colours, fonts and lengths. The choice in force is read back from the Qt application."""

from functools import cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QWidget

from solo_desktop.ui.theme.tokens import DARK, LIGHT, Colors

BASE_SIZE = 13
REGULAR = QFont.Weight.Normal
MEDIUM = QFont.Weight.Medium
BOLD = QFont.Weight.DemiBold
FAMILY = "Inter"
_MONO_FAMILIES = ("SF Mono", "Menlo", "Cascadia Mono", "Consolas", "DejaVu Sans Mono")


def colors() -> Colors:
    return DARK if QGuiApplication.palette().window().color() == DARK.window else LIGHT


def px(length: float) -> int:
    """A length designed for the default text size, at the chosen one."""
    size = QGuiApplication.font().pixelSize()
    return round(length * size / BASE_SIZE if size > 0 else length)


def font(size: int = BASE_SIZE, weight: QFont.Weight = REGULAR, mono: bool = False) -> QFont:
    result = QGuiApplication.font()
    if mono:
        result.setFamilies([mono_family()])
        result.setStyleHint(QFont.StyleHint.Monospace)
    result.setPixelSize(px(size))
    result.setWeight(weight)
    return result


@cache
def mono_family() -> str:
    installed = set(QFontDatabase.families())
    fallback = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return next((family for family in _MONO_FAMILIES if family in installed), fallback)


def changed(event: QEvent) -> bool:
    """Whether a widget's change event may mean new colours or a new text size."""
    return event.type() == QEvent.Type.StyleChange


def set_role(widget: QWidget, role: str) -> None:
    """Choose one of the style sheet's looks for a widget."""
    if (widget.property("role") or "") == role:
        return
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()
