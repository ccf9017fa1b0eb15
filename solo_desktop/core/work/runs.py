"""A project's run: the switch that keeps workers on its ready todos."""

import json
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.history.events import record_event
from solo_desktop.core.scope import Scope
from solo_desktop.core.work.settings import change_project_settings, project_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.locks import is_held


class RunChoice(NamedTuple):
    """What a run works on, and how. By default: every ready todo, as the settings say."""

    todo_ids: tuple[int, ...] = ()
    # Any of these.
    tags: tuple[str, ...] = ()
    # This todo and its subtasks, at any depth.
    parent_id: int | None = None
    agent: str = ""
    workers: int | None = None


class RunState(NamedTuple):
    # The person has seen what workers do to the repository, and agreed.
    is_agreed: bool = False
    is_on: bool = False
    # Why nothing may start, queued todos included. Empty when it is not paused.
    pause: str = ""
    choice: RunChoice = RunChoice()
    # Events after this one happened during the run.
    since_event: int = 0
    # How many todos in a row have gone to the person unfinished.
    failures: int = 0
    # The latest restore of the database that the runner has dealt with.
    restore_event: int = 0


def load_run(scope: Scope) -> RunState:
    with scope.read() as db:
        sql = f"SELECT {', '.join(RunState._fields)} FROM runs WHERE project_id = ?"
        rows = db.records(sql, (scope.project_id,))
    for row in rows:
        choice = RunChoice(**json.loads(row["choice"]))
        row["choice"] = choice._replace(todo_ids=tuple(choice.todo_ids), tags=tuple(choice.tags))
        row |= {name: bool(row[name]) for name in ("is_agreed", "is_on")}
        return RunState(**row)
    return RunState()


def save_run(scope: Scope, wanted: RunState) -> None:
    with scope.write() as db:
        run = load_run(scope)
        db.execute("DELETE FROM runs WHERE project_id = ?", (scope.project_id,))
        columns = wanted._asdict() | {"choice": json.dumps(wanted.choice._asdict())}
        db.insert("runs", project_id=scope.project_id, **columns)
        if wanted.pause and wanted.pause != run.pause:
            record_event(scope, db, "run_paused", {"pause": [run.pause, wanted.pause]})
        elif wanted.is_on != run.is_on:
            record_event(scope, db, "run_started" if wanted.is_on else "run_ended")
        elif run.pause and not wanted.pause:
            record_event(scope, db, "run_resumed")


def agree(scope: Scope, branch: str) -> None:
    """The person's yes to the first start. `branch` becomes the target, unless one is set."""
    scope.require_person("agree to workers")
    with scope.write():
        if not project_settings(scope).target_branch:
            change_project_settings(scope, target_branch=branch)
        save_run(scope, load_run(scope)._replace(is_agreed=True))


def require_agreed(scope: Scope) -> None:
    if not load_run(scope).is_agreed:
        raise SoloError(
            "disabled",
            "Workers have not been started in this project yet. The first start is the person's: "
            "in the window, or with `solo-desktop run`.",
        )


def pause_run(scope: Scope, reason: str = "You paused it.") -> None:
    """Nothing more starts. Workers that run carry on, and finished work is still merged."""
    with scope.write():
        save_run(scope, load_run(scope)._replace(pause=reason))


def end_run(scope: Scope) -> None:
    """Switch it off, and leave each todo as it is."""
    with scope.write():
        save_run(scope, load_run(scope)._replace(is_on=False, choice=RunChoice()))


def latest_restore(scope: Scope) -> int:
    with scope.read() as db:
        sql = "SELECT max(id) FROM events WHERE project_id IS NULL AND kind = 'database_restored'"
        return int(db.value(sql) or 0)


def runner_lock_path(scope: Scope) -> Path:
    return scope.store.home.folder("locks") / f"runner-{scope.project_id}"


def has_runner(scope: Scope) -> bool:
    """Some process is carrying out this project's run, or its queue, right now."""
    return is_held(runner_lock_path(scope))
