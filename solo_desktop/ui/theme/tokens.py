"""Every colour of the window, for the light and the dark palette."""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True)
class Syntax:
    keyword: QColor
    string: QColor
    number: QColor
    comment: QColor
    function: QColor
    type: QColor


@dataclass(frozen=True)
class Colors:
    dark: bool
    window: QColor
    sidebar: QColor
    surface: QColor
    raised: QColor
    border: QColor
    border_strong: QColor
    text: QColor
    muted: QColor
    faint: QColor
    accent: QColor
    accent_hover: QColor
    on_accent: QColor
    selection: QColor
    text_selection: QColor
    hover: QColor
    success: QColor
    warning: QColor
    danger: QColor
    success_ground: QColor
    warning_ground: QColor
    danger_ground: QColor
    syntax: Syntax


LIGHT = Colors(
    dark=False,
    window=QColor("#ffffff"),
    sidebar=QColor("#f6f7f9"),
    surface=QColor("#f0f1f4"),
    raised=QColor("#ffffff"),
    border=QColor("#e4e6ea"),
    border_strong=QColor("#c9cdd5"),
    text=QColor("#1b1e24"),
    muted=QColor("#626975"),
    faint=QColor("#9298a3"),
    accent=QColor("#4f5bd5"),
    accent_hover=QColor("#434ec0"),
    on_accent=QColor("#ffffff"),
    selection=QColor("#eceefb"),
    text_selection=QColor("#ccd1f7"),
    hover=QColor("#f3f4f7"),
    success=QColor("#17794a"),
    warning=QColor("#935f00"),
    danger=QColor("#c4302b"),
    success_ground=QColor("#e4f6ec"),
    warning_ground=QColor("#fff5df"),
    danger_ground=QColor("#fdeceb"),
    syntax=Syntax(
        keyword=QColor("#8a3fc7"),
        string=QColor("#17794a"),
        number=QColor("#a8500a"),
        comment=QColor("#626975"),
        function=QColor("#3451c6"),
        type=QColor("#0b7285"),
    ),
)

DARK = Colors(
    dark=True,
    window=QColor("#16181d"),
    sidebar=QColor("#101216"),
    surface=QColor("#24272f"),
    raised=QColor("#1d2026"),
    border=QColor("#282b33"),
    border_strong=QColor("#414652"),
    text=QColor("#e4e6eb"),
    muted=QColor("#959ca9"),
    faint=QColor("#666d7a"),
    accent=QColor("#8d97f7"),
    accent_hover=QColor("#a2aaf9"),
    on_accent=QColor("#101216"),
    selection=QColor("#23263a"),
    text_selection=QColor("#3a4178"),
    hover=QColor("#1c1f26"),
    success=QColor("#4cc38a"),
    warning=QColor("#f0b849"),
    danger=QColor("#f2807a"),
    success_ground=QColor("#12291f"),
    warning_ground=QColor("#33290f"),
    danger_ground=QColor("#38191a"),
    syntax=Syntax(
        keyword=QColor("#c79bf2"),
        string=QColor("#7fd1a5"),
        number=QColor("#f0a868"),
        comment=QColor("#959ca9"),
        function=QColor("#8db2f7"),
        type=QColor("#6cd0dd"),
    ),
)
