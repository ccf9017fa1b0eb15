"""The longest gap in the window's event loop while a full-size note of each shape is used.

    python benchmarks/large_notes.py [SHAPE ...] [--cpu]

It drives the real window on a throwaway home with 2,000 other scratchpads; an agent appends from
another process. On a busy machine, `--cpu` counts only the time that this process ran. Set
QT_QPA_PLATFORM=offscreen where there is no display.
"""

import argparse
import gc
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import cast

from gaps import Steps, longest_gap, pause
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import append_to_scratchpad, create_scratchpad
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui.background.garbage import GarbageCollector
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.application import SWITCH_SECONDS, Application
from solo_desktop.ui.shell.window import MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.scratchpads.view import ScratchpadsView
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.table import import_views

TARGET_MS = 50
ROOM_TO_WRITE = 200
OTHER_SCRATCHPADS = 2000


def filled(unit: str, head: str = "") -> str:
    size = SCRATCHPAD - ROOM_TO_WRITE
    text, number = [head], 0
    while (size := size - len(text[-1])) > 0:
        text.append(unit.replace("{}", str(number := number + 1)))
    return "".join(text)[: SCRATCHPAD - ROOM_TO_WRITE]


SHAPES = {
    "prose": ("## Part {}\n\n" + "Some **bold** words, `code` and a [link](#a). " * 8 + "\n\n", ""),
    "table": ("| {} | **name** | `value` | words |\n", "| A | B | C | D |\n|---|---|---|---|\n"),
    "wide-table": ("|{}" * 20 + "|\n", "|A" * 20 + "|\n" + "|-" * 20 + "|\n"),
    "tasks": ("- [ ] do #{}\n", ""),
    "one-word": ("x" * 100, ""),
    "one-paragraph": ("word {} ", ""),
    "cjk-line": ("修复登录问题{}，", ""),
    "fence": ("value = compute({}, 'text')  # note\n", "```python\n"),
    "nested-lists": ("".join(f"{'  ' * depth}- item {{}}\n" for depth in range(60)), ""),
    "nested-quotes": ("> " * 100 + "{}\n", ""),
    "headings": ("## {}\n", ""),
    "brackets": ("[*a ", ""),
    "short-lines": ("-\n", ""),
    "links": ("> [!NOTE]\n> [[Large]], [[Note {0}]], `src/{0}.py`[^{0}]\n\n[^{0}]: why\n\n", ""),
    "pictures": ("```mermaid\ngraph LR; A --> B{0}\n```\n\n![shot](shot{0}.png)\n\n", ""),
}


def append(home: Home, project_id: int, scratchpad_id: int, text: str) -> None:
    with Store(home) as store:
        connection = Connection(store, Caller(client="benchmark"), project_id=project_id)
        with connection.call(writing=True) as scope:
            append_to_scratchpad(scope, scratchpad_id, text)


class Visit:
    """What a person does with one note."""

    def __init__(self, view: ScratchpadsView, agent: ProcessPoolExecutor, text: str) -> None:
        self._context, self._agent = view.context, agent
        self._pane = view.pane
        self._pad = create_scratchpad(self._context.scope, "Large", text)

    def open(self) -> Steps:
        self._pane.set_mode("read")
        yield from self._settle()
        self._context.open_scratchpad(self._pad.id)
        yield lambda: self._pane.reader.text == self._pad.content
        yield from self._settle()

    def scroll(self) -> Steps:
        bar = self._pane.text_view.verticalScrollBar()
        for share in (0.5, 1, 0.25):
            bar.setValue(int(bar.maximum() * share))
            for _ in range(4):
                yield pause(0.02)
                bar.setValue(bar.value() - bar.pageStep())
            yield pause(0.02)

    def append(self) -> Steps:
        marker = f"agent {time.monotonic_ns()}"
        where = self._context.home, self._pad.project_id, self._pad.id
        self._agent.submit(append, *where, marker)
        yield lambda: marker in self._pane.editor.text()
        yield from self._settle()

    def edit(self) -> Steps:
        self._pane.set_mode("edit")
        yield from self._settle()
        yield from self.scroll()

    def type(self) -> Steps:
        for character in "typed words":
            QTest.keyClicks(self._pane.editor, character)
            yield pause(0.03)
        QTest.keyClick(self._pane.editor, Qt.Key.Key_Return)
        yield pause(0.03)
        yield from self.append()

    def paste(self) -> Steps:
        editor, control = self._pane.editor, Qt.KeyboardModifier.ControlModifier
        for key in (Qt.Key.Key_A, Qt.Key.Key_X, Qt.Key.Key_V):
            QTest.keyClick(editor, key, control)
            yield pause(0.05)
        yield from self._settle()

    def find(self) -> Steps:
        for mode in ("edit", "read"):
            self._pane.set_mode(mode)
            yield from self._settle()
            self._pane.start_finding()
            self._pane.find_bar.field.clear()
            for character in "e1-":
                yield pause(0.03)
                QTest.keyClicks(self._pane.find_bar.field, character)
                yield pause(0.03)
                QTest.keyClick(self._pane.find_bar.field, Qt.Key.Key_Backspace)

    def history(self) -> Steps:
        history = self._pane.history
        self._pane.set_mode("history")
        yield lambda: history.diff.blocks
        history.table.select_row(len(history.steps.rows) - 1)
        yield lambda: len(history.diff.blocks) > 100
        yield from self._settle()

    def _settle(self) -> Steps:
        pane, jobs = self._pane, self._context.services.jobs
        yield lambda: pane.reader.is_read and not pane.drafting.is_dirty
        yield lambda: pane.editor.is_loaded or pane.mode != "edit"
        yield pause(0.3)
        yield lambda: jobs.idle


PHASES = ("open", "scroll", "append", "edit", "type", "paste", "find", "history")


def browse(view: ScratchpadsView) -> Steps:
    for _ in range(40):
        QTest.keyClick(view.table, Qt.Key.Key_Down)
        yield pause(0.03)
    for character in "pad 19":
        QTest.keyClicks(view.browser.search, character)
        yield pause(0.15)
    view.browser.search.clear()
    yield lambda: len(view.browser.rows) == OTHER_SCRATCHPADS


def fill(scope: Scope) -> None:
    with scope.write():
        for number in range(OTHER_SCRATCHPADS):
            create_scratchpad(scope, f"Pad {number}", f"## Part {number}\n" + "Some words.\n" * 50)


def measure(view: ScratchpadsView, shapes: list[str], clock: Callable[[], float]) -> float:
    worst = longest_gap(browse(view), clock)
    print(f"Moving through the list and searching it: {worst:.0f} ms")
    print(f"{'longest gap, ms':16}" + "".join(f"{phase:>9}" for phase in PHASES))
    with ProcessPoolExecutor(1, get_context("spawn")) as agent:
        agent.submit(time.time).result()
        for shape in shapes:
            visit = Visit(view, agent, filled(*SHAPES[shape]))
            gaps = [longest_gap(getattr(visit, phase)(), clock) for phase in PHASES]
            print(f"{shape:16}" + "".join(f"{gap:9.0f}" for gap in gaps), flush=True)
            worst = max(worst, *gaps)
    return worst


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--cpu", action="store_true", help="count only this process's running time")
    options = parser.parse_args()
    if unknown := set(options.shapes) - set(SHAPES):
        parser.error(f"unknown shape: {', '.join(unknown)}")
    application = Application()
    GarbageCollector(application)
    sys.setswitchinterval(SWITCH_SECONDS)
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(Home(Path(folder) / "home")) as store,
    ):
        (Path(folder) / "shop").mkdir()
        project = add_project(store, Path(folder) / "shop")
        fill(Scope(store, project.id))
        import_views()
        window = MainWindow(Services(store), Appearance(application))
        try:
            window.resize(1280, 780)
            window.present(Place("scratchpads", project_id=project.id))
            view = cast(ScratchpadsView, window.navigator.view)
            longest_gap(iter([lambda: view.pane.pad, pause(0.3)]), time.monotonic)
            gc.freeze()
            clock = time.process_time if options.cpu else time.perf_counter
            worst = measure(view, options.shapes or list(SHAPES), clock)
        finally:
            # The offscreen platform crashes at exit if its clipboard still holds our data.
            application.clipboard().clear()
            window.shut_down()
    print(f"Longest: {worst:.0f} ms. The target is {TARGET_MS}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
