"""Applying a palette and a text size to the whole application."""

import re
from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from solo_desktop import resources
from solo_desktop.ui import theme
from solo_desktop.ui.theme.tokens import DARK, LIGHT, Colors

_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Appearance(QObject):
    """Applies the person's choice, and follows the desktop while that choice is "system"."""

    def __init__(self, application: QApplication) -> None:
        super().__init__()
        self._application = application
        self._scheme = "system"
        self._text_size = theme.BASE_SIZE
        application.styleHints().colorSchemeChanged.connect(self._restyle)

    def choose(self, scheme: str, text_size: int = theme.BASE_SIZE) -> None:
        self._scheme, self._text_size = scheme, text_size
        # This also turns the title bar dark where the platform draws one.
        self._application.styleHints().setColorScheme(_SCHEMES.get(scheme, Qt.ColorScheme.Unknown))
        self._restyle()

    def _restyle(self) -> None:
        application = self._application
        desktop_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = desktop_is_dark if self._scheme == "system" else self._scheme == "dark"
        colors = DARK if dark else LIGHT
        if not application.styleSheet():
            application.setStyle("Fusion")
        elif theme.colors() is colors and application.font().pixelSize() == self._text_size:
            return
        _load_fonts()
        with theme.changing_to(colors, self._text_size):
            application.setFont(theme.font())
            application.setPalette(_palette(colors))
            application.setStyleSheet(_style_sheet(colors))


@cache
def _load_fonts() -> None:
    for file in sorted((resources.FOLDER / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))


def _palette(colors: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colors.surface, colors.window)
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for roles, color in (
        ((role.Window, role.Base, role.Button), colors.window),
        (texts, colors.text),
        ((role.AlternateBase,), colors.sidebar),
        ((role.ToolTipBase,), colors.raised),
        ((role.PlaceholderText,), colors.muted),
        ((role.Highlight,), colors.text_selection),
        ((role.Link, role.LinkVisited, role.Accent), colors.accent),
        ((role.Mid, role.Midlight), colors.border),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, colors.faint)
    return palette


def _style_sheet(colors: Colors) -> str:
    """Fill the template: `@name` is a colour or a value below, and `12dp` a scaled length."""
    folder = resources.FOLDER / "style"
    values = {
        "folder": folder.as_posix(),
        "scheme": "dark" if colors.dark else "light",
        "ink": LIGHT.text.name(),
        "mono": theme.mono_family(),
    }
    sheet = (folder / "window.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"(\d+)dp\b", lambda match: f"{theme.px(int(match[1]))}px", sheet)
    return re.sub(
        r"@([a-z_]+)", lambda match: values.get(match[1]) or getattr(colors, match[1]).name(), sheet
    )
