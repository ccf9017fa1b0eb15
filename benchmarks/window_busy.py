"""How soon a change shows, and the event loop's longest gaps, in a large and busy project.

    python benchmarks/window_busy.py [--todos N] [--cpu]

It goes through the whole window, twice, while 8 agents claim, comment on and complete todos, each
with ten calls a second. Half have a stdio server of their own, and half call the window over HTTP.
"""

import argparse
import os
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gaps import Steps, longest_gap, pause
from plain_clients import SOLO, HttpClient, Sandbox
from PySide6.QtCore import Qt
from PySide6.QtGui import QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication
from sample_data import fill, sectioned_note

from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui.background.garbage import GarbageCollector
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.shell.application import Application, start_the_rest
from solo_desktop.ui.shell.window import MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.scratchpads.view import ScratchpadsView
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.todos.view import TodosView

AGENTS, AGENT_PAUSE = 8, 0.1
DOINGS = [
    "scrolling",
    "filtering",
    "typing",
    "opening",
    "selecting",
    "layouts",
    "palette",
    "switching",
    "writing",
]


def work(sandbox: Sandbox, url: str | None, token: str, stop: Path) -> None:
    with HttpClient(url, token) if url else sandbox.stdio() as mcp:
        mcp.handshake()

        def call(tool: str, **arguments: object) -> Any:
            time.sleep(AGENT_PAUSE)
            return mcp.call(tool, **arguments)

        while not stop.exists():
            if todo := call("todo_next")["todo"]:
                call("todo_comment_create", todo_id=todo["id"], body="Half way.")
                call("todo_complete", todo_id=todo["id"], comment="Done.")


def add_one(home: Home) -> float:
    with Store(home) as store:
        time.sleep(random.random() * 0.1)
        create_todo(Scope(store, 1), NewTodo("One more"))
        return time.time()


class Person:
    """Each method is one thing to do in the window."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._note = create_scratchpad(
            window.context.scope, "Large", sectioned_note(SCRATCHPAD - 200)
        )

    def scrolling(self) -> Steps:
        yield from self._go(Place("todos"))
        tables = self._window.findChildren(QAbstractItemView)
        bar = next(table for table in tables if table.isVisible()).verticalScrollBar()
        for step in range(120):
            bar.setValue(bar.value() + 60 if step % 20 else bar.maximum() * step // 120)
            yield pause(0.016)

    def filtering(self) -> Steps:
        for query in ("widget 123", "zeppelin"):
            yield from self._type(f"/{query}", 0.12)
            yield from self._press(Qt.Key.Key_Escape)

    def typing(self) -> Steps:
        yield from self._type("cA new todo, typed at speed", 0.04)
        yield from self._press(Qt.Key.Key_Return, Qt.Key.Key_Escape)

    def opening(self) -> Steps:
        yield from self._go(Place("todos", 50))
        yield from self._type("jjjjjkkkkk", 0.1)
        yield from self._press(Qt.Key.Key_Escape)

    def selecting(self) -> Steps:
        control = Qt.KeyboardModifier.ControlModifier
        QTest.keyClick(self._keyboard(), Qt.Key.Key_A, control)
        yield from self._type("jxjx", 0.1)
        yield from self._press(Qt.Key.Key_Escape)

    def layouts(self) -> Steps:
        """The Board, scrolled; the Graph, zoomed out and in; and the List again."""
        yield from self._type("v", 0)
        yield from self._press(*[Qt.Key.Key_PageDown] * 4, Qt.Key.Key_Right, Qt.Key.Key_End)
        yield from self._type("v", 1)
        yield from self._type("---0++++jjjjv", 0.2)

    def palette(self) -> Steps:
        self._window.commands.run(app_actions.PALETTE)
        yield from self._type("repair 4567", 0.08)
        yield from self._press(Qt.Key.Key_Escape)

    def switching(self) -> Steps:
        names = ("agents", "activity", "needs_you", "trash", "projects", "settings", "todos")
        for place in (Place("scratchpads", self._note.id), *map(Place, names)):
            yield from self._go(place)

    def writing(self) -> Steps:
        """The full-size note: scrolled, and typed in."""
        yield from self._go(Place("scratchpads", self._note.id))
        view = self._window.navigator.view
        assert isinstance(view, ScratchpadsView)
        yield from self._press(*[Qt.Key.Key_PageDown] * 4, Qt.Key.Key_End, Qt.Key.Key_Home)
        view.pane.set_mode("edit")
        yield lambda: view.pane.editor.is_loaded
        yield from self._type("More words, typed at speed. ", 0.04)
        yield lambda: "typed at speed" in view.pane.editor.text()
        yield from self._press(*[Qt.Key.Key_PageDown] * 4, Qt.Key.Key_Escape)

    def _keyboard(self) -> QWindow:
        """Keys go to the native window, as the keyboard's own do."""
        return QApplication.focusWindow() or self._window.windowHandle()

    def _go(self, place: Place) -> Steps:
        self._window.navigator.go(place)
        yield pause(0.5)

    def _type(self, text: str, interval: float) -> Steps:
        for character in text:
            QTest.keyClick(self._keyboard(), character)  # type: ignore[call-overload]
            yield pause(interval)
        yield pause(0.5)

    def _press(self, *keys: Qt.Key) -> Steps:
        for key in keys:
            QTest.keyClick(self._keyboard(), key)
            yield pause(0.3)


def delays(window: MainWindow, agents: ProcessPoolExecutor, found: list[float]) -> Steps:
    """From another process's commit until the list holds the new todo."""
    view = window.navigator.view
    assert isinstance(view, TodosView)
    feed = view.browser.feed

    def has_more_than(total: int) -> bool:
        return feed.snapshot.total > total

    for _ in range(30):
        total, committed = feed.snapshot.total, agents.submit(add_one, window.context.home)
        yield partial(has_more_than, total)
        shown = time.time()
        yield committed.done
        found.append((shown - committed.result()) * 1000)


def drive(window: MainWindow, sandbox: Sandbox, clock: Callable[[], float]) -> None:
    person, stop, url = Person(window), sandbox.data / "stop", window.services.server.url
    token = sandbox.run(*SOLO, "token")
    found: list[float] = []
    with ProcessPoolExecutor(AGENTS, get_context("spawn")) as agents:
        longest_gap(delays(window, agents, found), clock)
        print(f"A change shows after {statistics.median(found):.0f} ms, at worst {max(found):.0f}")
        working = [
            agents.submit(work, sandbox, way, token, stop) for way in [url, None] * (AGENTS // 2)
        ]
        try:
            longest_gap(iter([lambda: len(window.sidebar.agents) == AGENTS]), clock)
            print(f"Longest gap in ms, with {AGENTS} agents writing: the first time, and again")
            for name in DOINGS:
                gaps = [longest_gap(getattr(person, name)(), clock) for _ in range(2)]
                print(f"  {name:10}{gaps[0]:6.0f}{gaps[1]:6.0f}", flush=True)
        finally:
            stop.touch()
        for agent in working:
            agent.result()


def measure(sandbox: Sandbox, clock: Callable[[], float]) -> None:
    os.environ.update(sandbox.env)
    application = Application()
    GarbageCollector(application)
    with Store(Home(sandbox.data)) as store, ExitStack() as stack:
        change_settings(store, port=0)
        window = MainWindow(Services(store), Appearance(application))
        stack.callback(window.shut_down)
        window.present(Place("todos", project_id=1))
        longest_gap(iter([pause(0.2)]), clock)
        start_the_rest(window, stack)
        starting = longest_gap(iter([lambda: window.services.server.url, pause(3)]), clock)
        print(f"Longest gap while the server starts and the views are made: {starting:.0f} ms")
        drive(window, sandbox, clock)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--todos", type=int, default=100_000)
    parser.add_argument("--cpu", action="store_true", help="count only the GUI thread's own time")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        fill(sandbox, options.todos)
        measure(sandbox, time.thread_time if options.cpu else time.perf_counter)


if __name__ == "__main__":
    main()
