"""A terminal's colours, taken from the window's theme."""

from functools import lru_cache

from PySide6.QtGui import QColor

from solo_desktop.ui import theme
from solo_desktop.ui.terminal.emulator import Rgb

_LEAST_CONTRAST = 3.0


def theme_palette() -> dict[int | str, Rgb]:
    colors = theme.colors()
    syntax = colors.syntax
    hues = [colors.danger, colors.success, colors.warning, syntax.function, syntax.keyword]
    hues.append(syntax.type)
    black, white = (colors.surface, colors.text) if colors.dark else (colors.text, colors.border)
    brightest = colors.text if colors.dark else colors.window
    table = [black, *hues, white, colors.muted, *(hue.lighter(115) for hue in hues), brightest]
    palette: dict[int | str, Rgb] = {index: rgb_of(color) for index, color in enumerate(table)}
    return palette | {"foreground": rgb_of(colors.text), "background": rgb_of(colors.window)}


def rgb_of(color: QColor) -> Rgb:
    return color.red(), color.green(), color.blue()


def mixed(one: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=4096)
def readable(text: Rgb, background: Rgb) -> Rgb:
    """Programs often assume a dark background, so text with too little contrast is given more."""
    extreme = (0, 0, 0) if _luminance(background) > 0.18 else (255, 255, 255)
    steps = (mixed(text, extreme, tenths / 10) for tenths in range(11))
    return next((step for step in steps if _contrast(step, background) >= _LEAST_CONTRAST), extreme)


def _contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Rgb) -> float:
    red, green, blue = (float((part / 255) ** 2.2) for part in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
