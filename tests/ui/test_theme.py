import pytest
from PySide6.QtGui import QFontInfo

from solo_desktop import resources
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.theme.tokens import DARK, LIGHT
from solo_desktop.ui.widgets.labels import Label


def luminance(color):
    parts = (color.redF(), color.greenF(), color.blueF())
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return sum(c * share for c, share in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colors", [LIGHT, DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa_on_every_ground(colors):
    pairs = [
        (ink, ground)
        for ink in ("text", "muted", "accent", "success", "warning", "danger")
        for ground in ("window", "sidebar", "surface", "raised", "selection", "hover")
    ] + [("on_accent", "accent"), ("warning", "warning_ground"), ("danger", "danger_ground")]
    weak = [(a, b) for a, b in pairs if contrast(getattr(colors, a), getattr(colors, b)) < 4.5]
    assert weak == []


def test_an_open_widget_takes_a_new_palette_and_size(qtbot, themed):
    label = Label("Todos", "title")
    qtbot.addWidget(label)
    label.show()
    themed.choose("dark", 16)
    assert theme.colors() is DARK
    assert label.grab().toImage().pixelColor(0, 0) == DARK.window
    assert (label.font().pixelSize(), QFontInfo(label.font()).family()) == (18, "Inter")


def test_every_icon_draws_in_the_colour_asked_for():
    for file in (resources.FOLDER / "icons").glob("*.svg"):
        image = icons.pixmap(file.stem, LIGHT.danger, 32).toImage()
        drawn = {image.pixel(x, y) for x in range(32) for y in range(32)}
        assert LIGHT.danger.rgba() in drawn, file.name
