"""How the window looks, and what closing it does."""

from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from solo_desktop.core.code_editor import FILE, LINE
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.controls import (
    SettingChoice,
    SettingNumber,
    SettingSwitch,
    SettingText,
)
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.layout import ScrollColumn, column

_THEMES = {"system": "System", "light": "Light", "dark": "Dark"}
_EDITOR_HELP = f"Opens a note's file links. For example: zed, or kitty nvim +{LINE} {FILE}"


class AppearancePage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        look = Card("Look")
        look.body.addLayout(setting_row("Theme", "", SettingChoice(context, "theme", _THEMES)))
        keys = f"Also {app_actions.LARGER.key_text} and {app_actions.SMALLER.key_text}"
        size = SettingNumber(context, "text_size", 10, " %")
        look.body.addLayout(setting_row("Text size", keys, size))
        tray_help = (
            "Closing the window leaves the HTTP port open and notifications on."
            if QSystemTrayIcon.isSystemTrayAvailable()
            else "This desktop has no tray, so closing the window quits."
        )
        window = Card("Window")
        tray = SettingSwitch(context, "tray")
        window.body.addLayout(setting_row("Keep running in the tray", tray_help, tray))
        self.editor = SettingText(context, "editor", "The first one found")
        window.body.addLayout(setting_row("Code editor", _EDITOR_HELP, self.editor))
        page = ScrollColumn()
        page.body.addWidget(look)
        page.body.addWidget(window)
        self.setLayout(column(page))

    def leave(self) -> None:
        self.editor.save()
