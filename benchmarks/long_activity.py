"""Activity with a million events: how long each step takes, and the event loop's longest gap.

    python benchmarks/long_activity.py [--events N]

It drives the real window on a throwaway home. 200 sessions, one after another, work on 2,000 todos.
Set QT_QPA_PLATFORM=offscreen where there is no display.
"""

import argparse
import gc
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from gaps import Steps, longest_gap, pause

from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import actor_of, start_session
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui.background.garbage import GarbageCollector
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.application import SWITCH_SECONDS, Application
from solo_desktop.ui.shell.window import MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.activity.view import ActivityView
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.table import import_views

SESSIONS, TODOS_EACH = 200, 10
_CLAIMS = """
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :count)
    INSERT INTO events (project_id, at, actor_id, kind, todo_id, changes)
    SELECT :project, :now, :actor, 'todo_claimed', :first + n % :todos, '{}' FROM numbers
"""


def fill(person: Scope, events: int) -> None:
    """The todos are made by the core. The bulk of the log is written straight into its table."""
    with person.write() as db:
        for _ in range(SESSIONS):
            agent = person._replace(actor=actor_of(db, start_session(person, client="agent")))
            ids = [create_todo(agent, NewTodo(f"Job {n}")).id for n in range(TODOS_EACH)]
            who = {"project": person.project_id, "actor": agent.actor.id, "now": time.time()}
            what = {"count": events // SESSIONS, "first": ids[0], "todos": TODOS_EACH}
            db.execute(_CLAIMS, who | what)
            for todo_id in ids[::2]:
                complete_todo(agent, todo_id, comment="Done, and the tests pass. " * 8)


def steps(window: MainWindow) -> dict[str, Callable[[], object]]:
    def view() -> ActivityView:
        assert isinstance(window.navigator.view, ActivityView)
        return window.navigator.view

    def scroll() -> None:
        bar = view().log.list.verticalScrollBar()
        bar.setValue(bar.maximum())

    return {
        "open the catch-up": lambda: window.navigator.go(Place("activity")),
        "last 7 days": lambda: view().catch_up.set_period("Last 7 days"),
        "open the log": lambda: view().tabs.buttons["log"].click(),
        "next page": scroll,
        "open a change": lambda: view().log.list.select_row(200),
        "the oldest session": lambda: view().log.who.choose(1),
        "your own changes": lambda: view().log.who.choose(0),
        "open Needs you": lambda: window.navigator.go(Place("needs_you")),
        "open the Trash": lambda: window.navigator.go(Place("trash")),
    }


def measure(window: MainWindow, step: Callable[[], object]) -> tuple[float, float]:
    start, took = time.perf_counter(), []

    def run() -> Steps:
        step()
        yield lambda: window.services.jobs.idle
        took.append((time.perf_counter() - start) * 1000)
        yield pause(0.2)

    gap = longest_gap(run(), time.perf_counter)
    return took[0], gap


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=1_000_000)
    options = parser.parse_args()
    application = Application()
    GarbageCollector(application)
    sys.setswitchinterval(SWITCH_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder) / "home")
        (Path(folder) / "shop").mkdir()
        with Store(home) as store:
            project = add_project(store, Path(folder) / "shop")
            fill(Scope(store, project.id), options.events)
        with Store(home) as store:
            window = MainWindow(Services(store), Appearance(application))
            try:
                window.resize(1280, 780)
                measure(window, lambda: window.present(Place("todos", project_id=project.id)))
                import_views()
                gc.freeze()
                print(f"{'ms':20}{'shown':>8}{'gap':>8}")
                for name, step in steps(window).items():
                    print(f"{name:20}" + "".join(f"{ms:8.0f}" for ms in measure(window, step)))
            finally:
                window.shut_down()


if __name__ == "__main__":
    main()
