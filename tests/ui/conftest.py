"""The real window, in the real theme, on a real store."""

import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.window import MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.services import Services


@pytest.fixture(autouse=True)
def themed(qapp):
    appearance = Appearance(qapp)
    appearance.choose("light")
    return appearance


@pytest.fixture
def open_window(qapp, qtbot, store, themed):
    """`open_window()` shows a window. Calling it again is a restart: the earlier one shuts down."""
    windows = []

    def shut_down():
        while windows:
            window = windows.pop()
            window.shut_down()
            window.deleteLater()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            qapp.processEvents()

    def open_window(place=None):
        shut_down()
        window = MainWindow(Services(store), themed)
        windows.append(window)
        # A slow machine must not decide what becomes of held keys.
        window.type_ahead.patience.setInterval(20_000)
        window.navigator.go(place) if place else window.navigator.start()
        window.resize(1280, 780)
        with qtbot.waitActive(window):
            window.present()
        return window

    # As in the app, garbage is collected on the GUI thread only.
    gc.disable()
    yield open_window
    shut_down()
    gc.collect(0)
    gc.enable()


@pytest.fixture
def window(open_window, person):
    """It opens on Projects, so that a view is first made when the test shows it."""
    return open_window(Place("projects", project_id=person.project_id))


@pytest.fixture
def context(window):
    return window.context


@pytest.fixture
def scope(person):
    return person


@pytest.fixture
def agent(connect):
    """Acts with `agent.do(core_function, *arguments)`."""
    return connect("claude")


@pytest.fixture
def settle(qapp, qtbot):
    """Wait until reads, writes and the news of them have drained, in any open window."""

    def is_quiet():
        windows = [each for each in qapp.topLevelWidgets() if isinstance(each, MainWindow)]
        for _ in range(2):
            for window in windows:
                window.services.live.poll()
            qapp.processEvents()
            if not all(each.services.jobs.idle and each.services.live.idle for each in windows):
                return False
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return True

    return lambda: qtbot.waitUntil(is_quiet, timeout=20_000)


@pytest.fixture
def show_view(window, settle):
    """`show_view("todos")`, or any Place: `show_view("settings", section="data")`."""

    def show_view(name, *record, **place):
        window.navigator.go(Place(name, *record, **place))
        settle()
        return window.navigator.view

    return show_view
