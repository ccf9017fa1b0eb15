"""How soon a change shows, and the event loop's longest gaps, in a large and busy project.

    python benchmarks/window_busy.py [--todos N] [--cpu]

It goes through the whole window, twice, while 8 agents claim, comment on and complete todos from
other processes, each ten times a second.
"""

import argparse
import gc
import random
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from gaps import Steps, longest_gap, pause
from plain_clients import Sandbox
from PySide6.QtCore import Qt
from PySide6.QtGui import QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication
from sample_data import fill, sectioned_note

from solo_desktop.core.check_in import Caller
from solo_desktop.core.connection import Connection
from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.picking import Picked, next_todo
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui import app_actions
from solo_desktop.ui.application import SWITCH_SECONDS, Application
from solo_desktop.ui.garbage import Collector
from solo_desktop.ui.places import Place
from solo_desktop.ui.services import Services
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.todos.view import TodosView
from solo_desktop.ui.view_table import import_views
from solo_desktop.ui.window import MainWindow

AGENTS, AGENT_PAUSE = 8, 0.1


def work(home: Home, stop: Path) -> None:
    with Store(home) as store:
        connection = Connection(store, Caller("benchmark", owns_process=True), project_id=1)

        def call(operation: Callable[[Scope], object]) -> object:
            time.sleep(AGENT_PAUSE)
            with connection.call(writing=True) as scope:
                return operation(scope)

        while not stop.exists():
            if isinstance(picked := call(next_todo), Picked):
                call(partial(add_comment, todo_id=picked.todo.id, body="Half way."))
                call(partial(complete_todo, todo_id=picked.todo.id, comment="Done."))


def add_one(home: Home) -> float:
    with Store(home) as store:
        time.sleep(random.random() * 0.1)
        create_todo(Scope(store, 1), NewTodo("One more"))
        return time.time()


class Person:
    """Each method is one thing to do in the window."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._note = create_scratchpad(window.context.scope, "Large", sectioned_note(SCRATCHPAD))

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


def drive(window: MainWindow, clock: Callable[[], float]) -> None:
    home, person = window.context.home, Person(window)
    found: list[float] = []
    with ProcessPoolExecutor(AGENTS, get_context("spawn")) as agents:
        longest_gap(delays(window, agents, found), clock)
        print(f"A change shows after {statistics.median(found):.0f} ms, at worst {max(found):.0f}")
        working = [agents.submit(work, home, home.path / "stop") for _ in range(AGENTS)]
        try:
            longest_gap(iter([lambda: len(window.sidebar.workers) == AGENTS]), clock)
            print(f"Longest gap in ms, with {AGENTS} agents writing: the first time, and again")
            for name in (
                "scrolling",
                "filtering",
                "typing",
                "opening",
                "selecting",
                "layouts",
                "palette",
                "switching",
            ):
                gaps = [longest_gap(getattr(person, name)(), clock) for _ in range(2)]
                print(f"  {name:10}{gaps[0]:6.0f}{gaps[1]:6.0f}", flush=True)
        finally:
            (home.path / "stop").touch()
        for agent in working:
            agent.result()


def measure(home: Home, clock: Callable[[], float]) -> None:
    application = Application()
    Collector(application)
    sys.setswitchinterval(SWITCH_SECONDS)
    with Store(home) as store:
        window = MainWindow(Services(store), Appearance(application))
        try:
            window.present(Place("todos", project_id=1))
            import_views()
            window.navigator.make_views_ahead()
            longest_gap(iter([pause(3)]), clock)
            gc.freeze()
            drive(window, clock)
        finally:
            window.shut_down()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--todos", type=int, default=100_000)
    parser.add_argument("--cpu", action="store_true", help="count only the GUI thread's own time")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        fill(sandbox, options.todos)
        measure(Home(sandbox.data), time.thread_time if options.cpu else time.perf_counter)


if __name__ == "__main__":
    main()
