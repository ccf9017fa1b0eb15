"""The window's speed targets, in a large project in which 8 agents are writing.

    python benchmarks/window_busy.py [--todos N] [--cpu]

With 10,000 todos, a view opens in 150 ms, and the event loop never stalls for more than 50 ms while
the person scrolls, types or filters. With `--todos 100000` the same figures have no limit, and show
whether the window is still usable.

The agents claim, comment on and complete todos, each with ten calls a second. Half have a stdio
server of their own, and half call the window over HTTP.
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

from gaps import Steps, longest_gap, pause, start_here
from plain_clients import SOLO, HttpClient, Sandbox
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QScrollBar
from sample_data import BODY, NEEDLE, NOTE, fill, sectioned_note

from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui.background.garbage import GarbageCollector
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.application import Application, start_the_rest
from solo_desktop.ui.shell.window import MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.scratchpads.view import ScratchpadsView
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.ui.views.todos.actions import SHOW_AS
from solo_desktop.ui.views.todos.detail.timeline import PAGE
from solo_desktop.ui.views.todos.graph.pane import GraphPane
from solo_desktop.ui.views.todos.view import TodosView

AGENTS, AGENT_PAUSE = 8, 0.1
TARGET_TODOS, OPENING_MS, GAP_MS = 10_000, 150, 50
Clock = Callable[[], float]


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
    """What is done in the window. Each method gives the steps of one measurement."""

    def __init__(self, window: MainWindow) -> None:
        self._window, scope = window, window.context.scope
        self._note = create_scratchpad(scope, "Large", sectioned_note(SCRATCHPAD - 200))
        self._discussed = create_todo(scope, NewTodo("Discussed", body=NOTE, status="backlog")).id
        for _ in range(PAGE):
            add_comment(scope, self._discussed, BODY)

    def openings(self) -> dict[str, Callable[[], object]]:
        go, run = self._window.navigator.go, self._window.commands.run
        return {
            **{entry.title: partial(go, Place(name)) for name, entry in reversed(VIEWS.items())},
            **{name.capitalize(): partial(run, SHOW_AS[name]) for name in reversed(SHOW_AS)},
            "A todo": partial(go, Place("todos", 50)),
            f"A todo with {PAGE} comments": partial(go, Place("todos", self._discussed)),
            "A full-size scratchpad": partial(go, Place("scratchpads", self._note.id)),
        }

    def activities(self) -> dict[str, Steps]:
        return {
            "Typing in a full-size scratchpad": self._writing(),
            "Typing a comment": self._commenting(),
            "Typing a new todo": self._adding(),
            "Scrolling the List": self._scrolling("list"),
            "Scrolling the Board": self._scrolling("board"),
            "Scrolling the Graph": self._panning(),
            "Filtering": self._filtering(),
        }

    def _writing(self) -> Steps:
        view = self._window.navigator.view
        assert isinstance(view, ScratchpadsView)
        view.pane.set_mode("edit")
        yield lambda: view.pane.editor.is_loaded
        yield start_here
        yield from self._type("More words, typed at speed. ", 0.04)
        yield lambda: "typed at speed" in view.pane.editor.text()

    def _commenting(self) -> Steps:
        self._window.navigator.go(Place("todos", self._discussed))
        yield pause(0.5)
        yield from self._type("n", 0)
        yield start_here
        yield from self._type("A comment, typed at speed", 0.04)
        detail = self._todos().detail.panel
        assert detail and detail.comment_box.editor.text().endswith("speed")

    def _adding(self) -> Steps:
        yield from self._press(Qt.Key.Key_Escape, Qt.Key.Key_Escape)
        yield start_here
        yield from self._type("cA new todo, typed at speed", 0.04)
        assert self._todos().browser.quick_add.field.text().endswith("speed")
        yield from self._press(Qt.Key.Key_Return, Qt.Key.Key_Escape)

    def _scrolling(self, layout: str) -> Steps:
        """Sixty steps a second, with a jump to a far part of the list every twentieth."""
        yield from self._lay_out_as(layout)
        tables = self._todos().browser.pane.findChildren(QAbstractItemView)
        bar = max((table.verticalScrollBar() for table in tables), key=QScrollBar.maximum)
        for step in range(120):
            bar.setValue(bar.value() + 60 if step % 20 else bar.maximum() * step // 120)
            yield pause(0.016)

    def _panning(self) -> Steps:
        yield from self._lay_out_as("graph")
        graph = self._todos().browser.pane
        assert isinstance(graph, GraphPane)
        for step in range(120):
            graph.canvas.pan(QPointF(0, -20 if step < 60 else 20))
            yield pause(0.016)

    def _filtering(self) -> Steps:
        yield from self._lay_out_as("list")
        for query in ("widget 123", NEEDLE):
            yield from self._type(f"/{query}", 0.12)
            yield partial(self._has_results_of, query)
            yield from self._press(Qt.Key.Key_Escape)

    def _has_results_of(self, query: str) -> bool:
        return self._todos().browser.feed.snapshot.wanted.query == query

    def _lay_out_as(self, layout: str) -> Steps:
        self._window.commands.run(SHOW_AS[layout])
        yield pause(0.5)
        yield start_here

    def _todos(self) -> TodosView:
        view = self._window.navigator.view
        assert isinstance(view, TodosView)
        return view

    def _keyboard(self) -> QWindow:
        """Keys go to the native window, as the keyboard's own do."""
        return QApplication.focusWindow() or self._window.windowHandle()

    def _type(self, text: str, interval: float) -> Steps:
        for character in text:
            QTest.keyClick(self._keyboard(), character)  # type: ignore[call-overload]
            yield pause(interval)
        yield self._keys_took_effect
        yield pause(0.5)

    def _press(self, *keys: Qt.Key) -> Steps:
        for key in keys:
            QTest.keyClick(self._keyboard(), key)
            yield self._keys_took_effect
            yield pause(0.3)

    def _keys_took_effect(self) -> bool:
        return not self._window.type_ahead.is_waiting


def delays(window: MainWindow, agents: ProcessPoolExecutor, found: list[float]) -> Steps:
    """From another process's commit, after a quiet spell, until the list holds the new todo."""
    view = window.navigator.view
    assert isinstance(view, TodosView)
    feed = view.browser.feed

    def has_more_than(total: int) -> bool:
        return feed.snapshot.total > total

    for _ in range(20):
        yield pause(0.5)
        total, committed = feed.snapshot.total, agents.submit(add_one, window.context.home)
        yield partial(has_more_than, total)
        shown = time.time()
        yield committed.done
        found.append((shown - committed.result()) * 1000)


class PaintWatcher(QObject):
    """Notes when the window's next paint has ended."""

    def __init__(self, window: MainWindow, clock: Clock) -> None:
        super().__init__()
        self._clock = clock
        self.painted_at = 0.0
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.painted_at or event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        self.painted_at = self._clock()
        return True


def opening_times(window: MainWindow, action: Callable[[], object], clock: Clock) -> list[float]:
    """From the action until the view is painted, and until all that it read is painted too."""
    jobs = window.services.jobs.input_jobs
    times: list[float] = []

    def steps() -> Steps:
        yield pause(0.3)
        started, watcher = clock(), PaintWatcher(window, clock)
        jobs.trace_input()
        action()
        yield lambda: watcher.painted_at and not jobs.pending
        QApplication.processEvents()
        times.extend((moment - started) * 1000 for moment in (watcher.painted_at, clock()))

    longest_gap(steps(), clock)
    return times


def show(name: str, figures: list[float], limit: int | None) -> None:
    """The limit is for the first figure."""
    verdict = f"  over {limit}" if limit and figures[0] > limit else ""
    print(f"  {name:34}{''.join(f'{ms:6.0f}' for ms in figures)}{verdict}", flush=True)


def drive(window: MainWindow, sandbox: Sandbox, clock: Clock, has_targets: bool) -> None:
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
            longest_gap(iter([lambda: len(window.sidebar.agents) == AGENTS, pause(1)]), clock)
            print("Milliseconds until it is on the screen, and until all its content is")
            for name, action in person.openings().items():
                times = opening_times(window, action, clock)
                show(name, times, OPENING_MS if has_targets else None)
            print("Longest gap in the event loop, in milliseconds")
            for name, steps in person.activities().items():
                show(name, [longest_gap(steps, clock)], GAP_MS if has_targets else None)
        finally:
            stop.touch()
        for agent in working:
            agent.result()


def measure(sandbox: Sandbox, clock: Clock, has_targets: bool) -> None:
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
        longest_gap(iter([lambda: window.services.server.url, pause(3)]), clock)
        drive(window, sandbox, clock, has_targets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--todos", type=int, default=TARGET_TODOS)
    parser.add_argument("--cpu", action="store_true", help="count only the GUI thread's own time")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        fill(sandbox, options.todos)
        clock = time.thread_time if options.cpu else time.perf_counter
        measure(sandbox, clock, has_targets=options.todos <= TARGET_TODOS)


if __name__ == "__main__":
    main()
