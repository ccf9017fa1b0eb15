"""The colours, fonts and lengths that are in force."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QWidget

from solo_desktop.ui.theme.tokens import LIGHT, Colors

BASE_SIZE = 13
REGULAR = QFont.Weight.Normal
MEDIUM = QFont.Weight.Medium
BOLD = QFont.Weight.DemiBold
FAMILY = "Inter"
_MONO_FAMILIES = ("SF Mono", "Menlo", "Cascadia Mono", "Consolas", "DejaVu Sans Mono")


class _InForce:
    colors = LIGHT
    text_size = BASE_SIZE
    is_changing = False


@contextmanager
def changing_to(new_colors: Colors, text_size: int) -> Iterator[None]:
    """Restyle the application inside this block, so that `changed` is true for its widgets."""
    _InForce.colors, _InForce.text_size, _InForce.is_changing = new_colors, text_size, True
    font.cache_clear()
    try:
        yield
    finally:
        _InForce.is_changing = False


def colors() -> Colors:
    return _InForce.colors


def px(length: float) -> int:
    """A length designed for the default text size, at the chosen one."""
    return round(length * _InForce.text_size / BASE_SIZE)


@cache
def font(size: int = BASE_SIZE, weight: QFont.Weight = REGULAR, mono: bool = False) -> QFont:
    """All callers share it, so change only a copy."""
    result = QFont(mono_family() if mono else FAMILY)
    if mono:
        result.setStyleHint(QFont.StyleHint.Monospace)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    result.setPixelSize(px(size))
    result.setWeight(weight)
    return result


@cache
def mono_family() -> str:
    installed = set(QFontDatabase.families())
    fallback = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return next((family for family in _MONO_FAMILIES if family in installed), fallback)


def changed(event: QEvent) -> bool:
    """Whether a change event means new colours or a new text size.

    The event's type does not tell, since Qt also sends it when a widget gets a new ancestor.
    """
    return _InForce.is_changing and event.type() == QEvent.Type.StyleChange


def set_role(widget: QWidget, role: str) -> None:
    """Choose one of the style sheet's looks for a widget."""
    if (widget.property("role") or "") == role:
        return
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()
