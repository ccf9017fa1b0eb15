"""Opening and scrolling a large change in the window.

    python benchmarks/large_change.py [--cpu]

A change of 1,000 files, or of 50,000 lines in one file, opens in under a second more than
`git diff` takes. Every line is changed, and none of it is committed. Opening lasts until the first
screen of lines is painted. A frame scrolls by three lines and paints, and a jump drags the scroll
bar to a part that has not been read. With `--cpu`, for a busy machine, frames and stalls count the
time that the window's thread runs, and the rest that of all threads and of git.
"""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gaps import Steps, longest_gap
from measuring import report

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui.background.garbage import GarbageCollector
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.application import SWITCH_SECONDS, Application
from solo_desktop.ui.shell.window import USUAL_SIZE, MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.review.diff.canvas import DiffCanvas
from solo_desktop.ui.views.review.view import ReviewView
from solo_desktop.ui.views.services import Services
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.trees import private_commit

# Files, and lines in each.
SHAPES = {"1,000 files": (1000, 50), "50,000 lines": (1, 50_000)}
OPENINGS, FRAMES, JUMPS = 3, 200, 10
Clock = Callable[[], float]


def write_files(folder: Path, shape: tuple[int, int], word: str) -> None:
    files, lines = shape
    for file in range(files):
        code = (f'value_{n} = {word}({file}, "text {n}")  # note\n' for n in range(lines))
        (folder / f"module_{file}.py").write_text("".join(code), encoding="utf-8")


def changed_project(store: Store, folder: Path, shape: tuple[int, int]) -> Place:
    folder.mkdir()
    git = Git(folder)
    write_files(folder, shape, "old")
    git.run("init", "--initial-branch=main")
    git.run("add", "--all")
    git.run("update-ref", "HEAD", private_commit(git, git.text("write-tree"), [], "Start"))
    person = Scope(store, add_project(store, folder).id)
    todo = create_todo(person, NewTodo("Change every line"))
    with Connection(store, Caller(client="agent"), folder=folder).call(writing=True) as agent:
        next_todo(agent, todo.id)
    write_files(folder, shape, "new")
    return Place("review", todo.id, project_id=person.project_id)


def all_cpu_time() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def is_read(canvas: DiffCanvas) -> bool:
    rows = [canvas.column.row(each.spot) for each in canvas.placed_rows()]
    return bool(rows) and "unread" not in rows


def measure(window: MainWindow, place: Place, git: Git, by_cpu: bool) -> dict[str, float]:
    clock: Clock = time.thread_time if by_cpu else time.perf_counter
    whole_clock: Clock = all_cpu_time if by_cpu else time.perf_counter
    seconds: dict[str, list[float]] = {"git_diff": [], "open": [], "frame": [], "jump": []}
    window.navigator.go(Place("review", project_id=place.project_id))
    view = window.navigator.view
    assert isinstance(view, ReviewView)
    canvas = view.page.diff.canvas

    def timed(name: str, start: Callable[[], object], timer: Clock) -> Steps:
        began = timer()
        start()
        if not is_read(canvas):
            yield lambda: is_read(canvas)
        canvas.viewport().repaint()
        seconds[name].append(timer() - began)
        yield None

    def steps() -> Steps:
        for _ in range(OPENINGS):
            yield from timed("open", lambda: window.navigator.go(place), whole_clock)
            yield lambda: window.services.jobs.idle
        for _ in range(FRAMES):
            yield from timed("frame", lambda: canvas.scroll_by(60), clock)
        bar = canvas.verticalScrollBar()
        for _ in range(JUMPS):
            step = bar.maximum() // JUMPS
            yield from timed("jump", partial(bar.setValue, bar.value() + step), whole_clock)

    for _ in range(OPENINGS):
        began = whole_clock()
        git.run("diff")
        seconds["git_diff"].append(whole_clock() - began)
    stall = longest_gap(steps(), clock)
    medians = {f"{name}_ms": statistics.median(each) * 1000 for name, each in seconds.items()}
    worst = {"slowest_frame_ms": max(seconds["frame"]) * 1000, "longest_stall_ms": stall}
    return {name: round(value, 1) for name, value in (medians | worst).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true")
    by_cpu = parser.parse_args().cpu
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = Application()
    GarbageCollector(application)
    sys.setswitchinterval(SWITCH_SECONDS)
    with TemporaryDirectory() as scratch, Store(Home(Path(scratch, "solo"))) as store:
        folders = {name: Path(scratch, name).resolve() for name in SHAPES}
        places = {name: changed_project(store, folders[name], SHAPES[name]) for name in SHAPES}
        window = MainWindow(Services(store), Appearance(application))
        try:
            window.resize(*USUAL_SIZE)
            window.show()
            report(
                {name: measure(window, places[name], Git(folders[name]), by_cpu) for name in SHAPES}
            )
        finally:
            window.shut_down()


if __name__ == "__main__":
    main()
