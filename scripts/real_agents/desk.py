"""The real window on a display of its own, and the person's keys."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from real_agents.stage import Stage
from real_clients import CheckFailed
from solo_desktop.core.inbox.needs_you import Need, Reason
from solo_desktop.core.settings import change_settings
from solo_desktop.store.database import Store
from solo_desktop.ui.background.garbage import GarbageCollector
from solo_desktop.ui.shell.application import Application, start_the_rest
from solo_desktop.ui.shell.window import MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.needs_you.view import NeedsYouView
from solo_desktop.ui.views.services import Services

_WAIT_SECONDS = 120
_Found = TypeVar("_Found")


class Desk:
    def __init__(self, window: MainWindow) -> None:
        self.window = window

    def press(self, *keys: str) -> None:
        for key in keys:
            combination = QKeySequence(key)[0]  # type: ignore[index]
            keyboard = self.until("the keyboard", QApplication.focusWindow)
            QTest.keyClick(keyboard, combination.key(), combination.keyboardModifiers())
            self.wait(0.3)
            self.until("the key to act", lambda: not self.window.type_ahead.is_waiting)

    def type(self, text: str) -> None:
        for character in text:
            keyboard = self.until("the keyboard", QApplication.focusWindow)
            QTest.keyClick(keyboard, character)  # type: ignore[call-overload]
            self.wait(0.02)

    def wait(self, seconds: float) -> None:
        """QTest.qWait would keep the interpreter from the runner's threads."""
        loop = QEventLoop()
        QTimer.singleShot(int(seconds * 1000), loop.quit)
        loop.exec()

    def until(self, what: str, find: Callable[[], _Found | None]) -> _Found:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not (found := find()):
            if time.monotonic() > deadline:
                needs = [(each.reason, each.about.title) for each in self.needs()]
                screens = [each.text(40) for each in self.window.services.terminals.running()]
                raise CheckFailed("\n".join([f"expected {what}", str(needs), *screens]))
            self.wait(0.05)
        return found

    def needs(self) -> list[Need]:
        return list(self.window.sidebar.overview.needs)

    def turn_to(self, reason: Reason) -> NeedsYouView:
        """Wait for such an item, go to Needs you, select it and read it."""
        self.until(reason, lambda: any(each.reason == reason for each in self.needs()))
        self.press("Ctrl+5")
        view = self.window.navigator.view
        assert isinstance(view, NeedsYouView)

        def is_selected() -> bool:
            reasons = [each.reason for each in view.list.items.rows]
            if reason in reasons:
                view.list.select_row(reasons.index(reason))
            return reason in reasons and view.detail.controls is not None

        self.until(f"{reason} in Needs you", is_selected)
        self.until("time to read it", lambda: not view.detail.prompt.reading.isActive())
        return view


@contextmanager
def open_desk(stage: Stage) -> Iterator[Desk]:
    change_settings(stage.store, default_agent=stage.client, port=0)
    with ExitStack() as stack:
        os.environ |= {"DISPLAY": _start_display(), "QT_QPA_PLATFORM": "xcb"}
        application = Application()
        GarbageCollector(application)
        window = MainWindow(Services(stack.enter_context(Store())), Appearance(application))
        stack.callback(window.shut_down)
        window.navigator.start()
        window.present()
        start_the_rest(window, stack)
        yield Desk(window)


def _start_display() -> str:
    """It ends when this process does."""
    # With no socket file: in a namespace, it could not tell that another display's is in use.
    options = ["-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix", "-terminate"]
    words = ["Xvfb", *options, "-screen", "0", "1400x900x24"]
    server = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert server.stdout
    return f":{server.stdout.readline().strip()}"
