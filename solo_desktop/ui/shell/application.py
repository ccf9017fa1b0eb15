"""The life of the window's process, from the first paint to a clean exit."""

import gc
import os
import signal
import sys
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMenuBar

from solo_desktop import __version__
from solo_desktop.cli.output import warn
from solo_desktop.errors import SoloError
from solo_desktop.store.home import Home
from solo_desktop.ui.background.garbage import GarbageCollector
from solo_desktop.ui.shell.crashes import CrashReporter
from solo_desktop.ui.shell.import_hook import remove_import_hook
from solo_desktop.ui.shell.instance import LaterLaunches, become_first
from solo_desktop.ui.shell.upgrading import open_store
from solo_desktop.ui.shell.window import MainWindow
from solo_desktop.ui.theme import icons
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.table import import_views

if TYPE_CHECKING:
    from solo_desktop.server.http.host import HttpHost

# How long a busy background thread may keep Python's interpreter lock from the GUI thread. The GUI
# thread needs the lock many times in one paint, so the default of 5 ms would stall it.
SWITCH_SECONDS = 0.0002


class Application(QApplication):
    link_opened = Signal(str)

    def __init__(self) -> None:
        remove_import_hook()
        earlier = qInstallMessageHandler(_explain_fatal)
        super().__init__(["solo-desktop"])
        qInstallMessageHandler(earlier)
        self.setApplicationName("Solo Desktop")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("solo-desktop")
        self.setWindowIcon(icons.app_icon())
        self.setQuitOnLastWindowClosed(False)

    def event(self, event: QEvent) -> bool:
        # This is how macOS delivers a link.
        if isinstance(event, QFileOpenEvent):
            self.link_opened.emit(event.url().toString())
            return True
        return super().event(event)


def _explain_fatal(kind: QtMsgType, _: object, message: str) -> None:
    """Qt aborts when it cannot reach the display."""
    warn(message)
    if kind == QtMsgType.QtFatalMsg:
        warn("The window cannot open. To serve MCP without one, run: solo-desktop serve")
        os._exit(1)


def run_window(home: Home, link: str = "", demo: bool = False) -> int:
    application = Application()
    appearance = Appearance(application)
    for number in (signal.SIGINT, signal.SIGTERM):
        # The exit is queued, because Qt ignores one that comes before the event loop runs.
        signal.signal(number, lambda *_: QTimer.singleShot(0, application.exit))
    # Its timer also runs Python code regularly, without which those signals would go unhandled.
    GarbageCollector(application)
    while True:
        try:
            _run(application, appearance, home, link, demo)
            return 0
        except SoloError as error:
            from solo_desktop.ui.shell.recovery import offer_recovery

            warn(f"solo-desktop: {error.message}")
            appearance.choose("system")
            if not offer_recovery(home, error):
                return 1


def _run(
    application: Application, appearance: Appearance, home: Home, link: str, demo: bool
) -> None:
    lock = become_first(home, link)
    if lock is None:
        return
    with ExitStack() as stack:
        stack.callback(lock.release)
        crashes = stack.enter_context(CrashReporter(home))
        with crashes.starting():
            services = Services(stack.enter_context(open_store(home)), demo)
            window = crashes.window = MainWindow(services, appearance)
            stack.callback(window.shut_down)
            window.navigator.start()
        window.finished.connect(application.exit)
        application.link_opened.connect(window.open_link)
        window.painted.connect(lambda: start_the_rest(window, stack))
        window.open_link(link)
        if sys.platform == "darwin":
            _behave_like_a_mac_app(application, window)
        application.exec()


def start_the_rest(window: MainWindow, stack: ExitStack) -> None:
    """Everything that the first paint need not wait for."""
    from solo_desktop.ui.views.needs_you.notifier import Notifier

    services = window.services
    launches = LaterLaunches(services.store.home, window)
    launches.arrived.connect(window.open_link)
    launches.collect()
    notifier = Notifier(window.context)
    notifier.opened.connect(window.present)
    window.sidebar.updated.connect(notifier.follow)
    stack.callback(notifier.close)
    sys.setswitchinterval(SWITCH_SECONDS)
    window.host.start()

    def serve(host: "HttpHost") -> None:
        host.start()
        stack.callback(host.stop)

    def freeze(_: object = None) -> None:
        """Exempt all that start-up made from garbage collections, which it would slow down."""
        gc.freeze()

    services.server_changed.connect(freeze, Qt.ConnectionType.SingleShotConnection)
    window.context.read(window, partial(_make_host, services), serve, key="server")
    window.context.read(window, import_views, freeze, key="views")


def _make_host(services: Services) -> "HttpHost":
    """On a background thread, since an import on the GUI thread shows as a stutter."""
    from solo_desktop.server.http.host import HttpHost

    return HttpHost(services.store.home, on_change=services.set_server_state)


def _behave_like_a_mac_app(application: Application, window: MainWindow) -> None:
    from solo_desktop.ui.shell.menu_bar import fill_menu_bar

    def reopen(state: Qt.ApplicationState) -> None:
        # A click on the Dock icon brings back a window that was closed to the tray.
        if state == Qt.ApplicationState.ApplicationActive and window.isHidden():
            window.present()

    fill_menu_bar(QMenuBar(window), window.commands.bound, window.commands.run)
    application.applicationStateChanged.connect(reopen)
