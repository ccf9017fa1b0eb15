"""The records that benchmarks work on."""

import random
import time

from plain_clients import Sandbox

from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.saving import insert_scratchpad
from solo_desktop.core.todos.comments import insert_comment
from solo_desktop.core.todos.model import PRIORITIES, Status, Todo
from solo_desktop.core.todos.saving import insert_todo
from solo_desktop.store import backups
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

NEEDLE = "zeppelin"
BODY = (
    "Reproduce the fault, write a failing test, fix the handler and leave a handoff "
    "that names the files touched, the checks run and any remaining risk."
)
NOTE = "\n\n".join(f"Paragraph {number}. {BODY}" for number in range(12))
_STATUSES: tuple[Status, ...] = ("open",) * 6 + ("completed",) * 3 + ("backlog",)
_BATCH = 5000
# Of every 12 todos, the first has three subtasks, and the last of those has one of its own.
_RUN = 12
_PARENTS = {1: 0, 2: 0, 3: 0, 4: 3}
_BLOCKERS = {2: 1, 6: 5, 8: 3, 11: 0}
_TAGS = 12


def task(number: int) -> tuple[str, str]:
    """One in twenty holds the word that is searched for."""
    return f"Repair widget {number:05}", f"{BODY} Mind the {NEEDLE}." if number % 20 == 0 else BODY


def sectioned_note(size: int) -> str:
    parts = (f"## Part {n}\n\nStep {n}. {BODY}\n\n- check {n}\n\n" for n in range(size // 150))
    text = "".join(parts)
    return text[: text.rindex("## ", 0, size)]


def fill(sandbox: Sandbox, todos: int) -> None:
    """A third of the todos are subtasks, and a third have a blocker.

    Half have a comment, each fiftieth a 2 KB scratchpad, and one in 500 is snoozed.
    """
    chance, home = random.Random(1), Home(sandbox.data)
    with Store(home) as store:
        scope = Scope(store, add_project(store, sandbox.folder).id)
        for first in range(0, todos, _BATCH):
            with scope.write() as db:
                for number in range(first, min(todos, first + _BATCH)):
                    todo_id = insert_todo(scope, db, _todo(number, chance))
                    if number % 2:
                        insert_comment(scope, db, todo_id, f"Checked part {number}; tests pass.")
                    if number % 50 == 0:
                        pad = Scratchpad(
                            name=f"Notes on part {number}", content=sectioned_note(2000)
                        )
                        insert_scratchpad(scope, db, pad)
    # Otherwise the first measured write would start the day's backup.
    backups.make_daily(home)


def _todo(number: int, chance: random.Random) -> Todo:
    """Numbers count from 0, and ids from 1."""
    title, body = task(number)
    place = number % _RUN
    first_id = number - place + 1
    return Todo(
        title,
        body=body,
        status=chance.choice(_STATUSES),
        priority=chance.choice(PRIORITIES),
        tags=(f"area-{chance.randrange(_TAGS)}",),
        parent_id=first_id + _PARENTS[place] if place in _PARENTS else None,
        blocker_ids=(first_id + _BLOCKERS[place],) if place in _BLOCKERS else (),
        not_before=time.time() + 86_400 if number % 500 == 499 else None,
    )
