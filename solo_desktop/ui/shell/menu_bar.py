"""The menu bar of macOS. Elsewhere the palette does its job."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar

from solo_desktop.ui.actions import Action, BoundAction
from solo_desktop.ui.shell import app_actions as app
from solo_desktop.ui.shell.action_table import ACTIONS

_MENUS: dict[str, tuple[tuple[Action, ...], ...]] = {
    "File": (
        tuple(action for action in ACTIONS if action.anywhere),
        (app.ADD_PROJECT, app.SWITCH_PROJECT, app.CONNECT),
        (app.IMPORT, app.EXPORT),
        (app.CLOSE, app.QUIT),
    ),
    "Edit": ((app.UNDO, app.REDO), (app.PALETTE,)),
    "View": ((app.SIDEBAR, app.THEME), (app.LARGER, app.SMALLER, app.USUAL_SIZE)),
    "Go": ((app.BACK, app.FORWARD), tuple(app.GO_TO.values())),
    "Run": ((app.PAUSE_RUN, app.STOP_RUN),),
    "Help": ((app.KEYS, app.ABOUT),),
}
_ROLES = {
    app.ABOUT: QAction.MenuRole.AboutRole,
    app.GO_TO["settings"]: QAction.MenuRole.PreferencesRole,
    app.QUIT: QAction.MenuRole.QuitRole,
}


def fill_menu_bar(
    bar: QMenuBar, bound: Mapping[Action, BoundAction], run: Callable[[Action], object]
) -> None:
    for title, groups in _MENUS.items():
        menu = bar.addMenu(title)
        for group in groups:
            menu.addSeparator()
            for action in group:
                # Only keys with Cmd are shown, as a native menu would take others from text fields.
                if action in bound and action.keys[:1] and action.keys[0].startswith("Ctrl+"):
                    entry: QAction = bound[action]
                    menu.addAction(entry)
                else:
                    entry = menu.addAction(action.title, partial(run, action))
                entry.setMenuRole(_ROLES.get(action, QAction.MenuRole.NoRole))
