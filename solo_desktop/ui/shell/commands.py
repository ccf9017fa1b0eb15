"""What the window's own actions do, and running any action by its record."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop import __version__
from solo_desktop.core.settings import RANGES, Settings
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action, BoundAction, bind
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell import app_actions as app
from solo_desktop.ui.shell.action_table import ACTIONS
from solo_desktop.ui.shell.keys_sheet import KeysSheet
from solo_desktop.ui.shell.navigator import Navigator
from solo_desktop.ui.undo import ActionUndoStack
from solo_desktop.ui.views.projects.choosing import ask_for_project, switch_project
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.ui.widgets.dialogs import inform

TEXT_STEP = 10


class AppCommands(QObject):
    quit_asked = Signal()
    sidebar_toggled = Signal()

    def __init__(self, window: QWidget, navigator: Navigator, undo_stack: ActionUndoStack) -> None:
        super().__init__(window)
        self._window, self._navigator = window, navigator
        handlers: dict[Action, Callable[[], object]] = {
            app.PALETTE: self._open_palette,
            app.KEYS: lambda: KeysSheet(window, navigator.place.view).open(),
            app.UNDO: undo_stack.undo,
            app.REDO: undo_stack.redo,
            **{action: partial(navigator.go, Place(name)) for name, action in app.GO_TO.items()},
            app.BACK: navigator.back,
            app.FORWARD: navigator.forward,
            app.SWITCH_PROJECT: lambda: switch_project(
                navigator.context, window, navigator.switch_project
            ),
            app.ADD_PROJECT: lambda: ask_for_project(navigator.context, window),
            app.CONNECT: partial(navigator.go, Place("welcome")),
            app.PAUSE_RUN: lambda: self._run_commands().pause_or_resume(),
            app.STOP_RUN: lambda: self._run_commands().stop(),
            app.IMPORT: self._import,
            app.EXPORT: self._export,
            app.SIDEBAR: self.sidebar_toggled.emit,
            app.THEME: self._switch_theme,
            app.LARGER: partial(self._resize_text, TEXT_STEP),
            app.SMALLER: partial(self._resize_text, -TEXT_STEP),
            app.USUAL_SIZE: lambda: self._change(text_size=Settings().text_size),
            app.ABOUT: self._about,
            app.CLOSE: window.close,
            app.QUIT: self.quit_asked.emit,
        }
        in_project = {app.IMPORT, app.EXPORT, app.PAUSE_RUN, app.STOP_RUN}
        in_project |= {action for name, action in app.GO_TO.items() if VIEWS[name].needs_project}
        self.bound = {
            action: bind(
                window, action, handler, self._has_project if action in in_project else None
            )
            for action, handler in handlers.items()
        }
        self.bound[app.PAUSE_RUN].setAutoRepeat(False)

    def offered(self) -> list[Action]:
        """What the palette can run now: the current view's actions first."""
        here = [bound.record for bound in self._bound_in_view() if bound.available()]
        elsewhere = [a for a in ACTIONS if a.anywhere and a.scope != self._navigator.place.view]
        everywhere = [action for action, bound in self.bound.items() if bound.available()]
        found = [*here, *(elsewhere if self._has_project() else ()), *everywhere]
        return [action for action in dict.fromkeys(found) if action.palette]

    def run(self, action: Action) -> None:
        if action in self.bound:
            self.bound[action].run()
            return
        if action.anywhere and action.scope != self._navigator.place.view:
            self._navigator.go(Place(action.scope))
        for bound in self._bound_in_view():
            if bound.record == action and bound.available():
                bound.run()
                return

    def _bound_in_view(self) -> list[BoundAction]:
        view = self._navigator.view
        found = view.findChildren(BoundAction) if view is not None else []
        return [bound for bound in found if bound.owner.isVisibleTo(self._window)]

    def _has_project(self) -> bool:
        return self._navigator.context.project_id is not None

    def _run_commands(self) -> RunCommands:
        context, view = self._navigator.context, self._navigator.view
        return RunCommands(context, (view and view.project_at_hand()) or context.scope.project_id)

    def _open_palette(self) -> None:
        from solo_desktop.ui.shell.palette import Palette

        Palette(self._window, self._navigator.context, self.offered(), self.run).open()

    def _import(self) -> None:
        from solo_desktop.ui.exchange.importing import start_import

        start_import(self._navigator.context, self._window)

    def _export(self) -> None:
        from solo_desktop.ui.exchange.exporting import start_export

        start_export(self._navigator.context, self._window)

    def _change(self, **values: object) -> None:
        self._navigator.context.change_settings(**values)

    def _switch_theme(self) -> None:
        self._change(theme="light" if theme.colors().dark else "dark")

    def _resize_text(self, step: int) -> None:
        least, most = RANGES["text_size"]
        wanted = self._navigator.context.settings.text_size + step
        self._change(text_size=min(max(wanted, least), most))

    def _about(self) -> None:
        text = (
            "Todos and scratchpads that you and your coding agents share.\n\n"
            "Free software under the MIT licence. It uses Qt and PySide6 under the LGPL 3, and "
            "the Inter typeface under the SIL Open Font License.\n\n"
            f"Your data is in {self._navigator.context.home.path}"
        )
        inform(self._window, f"Solo Desktop {__version__}", text)
