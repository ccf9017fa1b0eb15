"""The main window: the sidebar, one view, and what floats above them."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.background.type_ahead import TypeAhead
from solo_desktop.ui.hosting.host import AgentHost
from solo_desktop.ui.places import Place, place_of_link
from solo_desktop.ui.shell.commands import AppCommands
from solo_desktop.ui.shell.navigator import Navigator
from solo_desktop.ui.shell.presence import PresenceWatcher
from solo_desktop.ui.shell.sidebar.sidebar import Sidebar
from solo_desktop.ui.shell.tray import Tray
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.undo import ActionUndoStack
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.ui.widgets.banner import Banner
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.dialogs import confirm
from solo_desktop.ui.widgets.labels import one_line
from solo_desktop.ui.widgets.layout import Panel, column, row
from solo_desktop.ui.widgets.toast import Toast

USUAL_SIZE = (1280, 780)
SMALLEST_SIZE = (560, 480)
# In a narrower window, the sidebar shows only its icons.
_WIDTH_FOR_SIDEBAR = 900


class MainWindow(QWidget):
    finished = Signal()
    """The person has quit. Call `shut_down`, once."""
    painted = Signal()
    """The first frame is on the screen."""

    def __init__(self, services: Services, appearance: Appearance) -> None:
        super().__init__()
        self.services, self._appearance = services, appearance
        self._has_painted = False
        self._apply_appearance()
        self.undo_stack = ActionUndoStack(services)
        self.navigator = Navigator(services, self.undo_stack)
        self.host = AgentHost(partial(ViewContext, services, self.undo_stack), self)
        self.commands = AppCommands(self, self.navigator, self.undo_stack)
        self.sidebar = Sidebar(self.navigator, self.commands.run)
        self.problem = Banner("danger")
        content = Panel(column(self.problem, (self.navigator, 1), spacing=0))
        self.toast = Toast(content)
        self.tray = Tray(self)
        self.setLayout(row(self.sidebar, (content, 1), spacing=0))
        self._restore_geometry()
        self.create()
        self.type_ahead = TypeAhead(self, services.jobs.input_jobs)
        self._connect()

    @property
    def context(self) -> ViewContext:
        return self.navigator.context

    def present(self, place: Place | None = None) -> None:
        """Come to the front, from the tray or from behind other windows."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if place is not None:
            self.navigator.go(place)

    def open_link(self, link: str) -> None:
        self.present()
        try:
            if link:
                self.navigator.go(place_of_link(link))
        except SoloError as error:
            self.services.show_error(error)

    def ask_to_quit(self) -> None:
        if questions := self._quit_questions():
            self.present()
            text = "\n".join(questions)
            confirm(self, "Quit Solo Desktop?", text, "Quit", self.finished.emit, danger=True)
        else:
            self.finished.emit()

    def shut_down(self) -> None:
        self.services.state.set_value("window/geometry", self.saveGeometry())
        try:
            self.navigator.shut_down()
            self.tray.icon.hide()
            self.hide()
        finally:
            self.host.close()
            self.services.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_painted:
            self._has_painted = True
            QTimer.singleShot(0, self, self.painted.emit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_sidebar()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.tray.keeps_running:
            event.setAccepted(not self._quit_questions())
            self.ask_to_quit()

    def _quit_questions(self) -> list[str]:
        return list(filter(None, [self.host.quit_question(), *self.navigator.quit_questions()]))

    def _connect(self) -> None:
        services, live = self.services, self.services.live
        services.navigation_asked.connect(self.navigator.go)
        services.toast_asked.connect(self.toast.present)
        services.notification_asked.connect(self.tray.notify)
        live.settings_changed.connect(self._apply_appearance)
        live.settings_changed.connect(self._fit_text_size)
        live.settings_changed.connect(self._update_tray)
        live.problem_changed.connect(self._show_problem)
        self.sidebar.updated.connect(self._update_tray)
        self.navigator.moved.connect(self._retitle)
        self.tray.opened.connect(self.present)
        self.tray.quit_asked.connect(self.ask_to_quit)
        self.commands.quit_asked.connect(self.ask_to_quit)
        self.commands.sidebar_toggled.connect(self._toggle_sidebar)
        PresenceWatcher(self.windowHandle()).changed.connect(live.set_person_present)

    def _restore_geometry(self) -> None:
        self._fit_text_size()
        saved = self.services.state.value("window/geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            room = self.screen().availableSize() * 0.92
            self.resize(min(USUAL_SIZE[0], room.width()), min(USUAL_SIZE[1], room.height()))

    def _apply_appearance(self) -> None:
        settings = self.services.live.settings
        self._appearance.choose(settings.theme, round(theme.BASE_SIZE * settings.text_size / 100))

    def _update_tray(self) -> None:
        found = self.sidebar.overview
        self.tray.set_state(self.services.live.settings.tray, len(found.needs), len(found.agents))

    def _fit_text_size(self) -> None:
        width, height = SMALLEST_SIZE
        self.setMinimumSize(min(theme.px(width), self.screen().availableSize().width()), height)
        self._fit_sidebar()

    def _fit_sidebar(self) -> None:
        self.sidebar.set_icons_only(self.width() < theme.px(_WIDTH_FOR_SIDEBAR))

    def _toggle_sidebar(self) -> None:
        self.sidebar.setVisible(self.sidebar.isHidden())

    def _retitle(self) -> None:
        project = self.context.project
        parts = (VIEWS[self.navigator.place.view].title, project and project.name, "Solo Desktop")
        # Qt reads [*] as the place for its "modified" mark, unless it is doubled.
        self.setWindowTitle(one_line(" · ".join(filter(None, parts))).replace("[*]", "[*][*]"))

    def _show_problem(self, problem: str) -> None:
        if problem:
            backups = Button("Backups", lambda: self.context.go(Place("settings", section="data")))
            self.problem.present("Your data cannot be read.", problem, [backups])
        else:
            self.problem.hide()
