#!/usr/bin/env python3
"""Freeze a small database in the current format, and its export, for every later version to open.

Run it after adding a migration, once `_filled` stores something in the new tables and columns.
tests/store/test_formats.py says what the files must hold.
"""

import gzip
import io
import tempfile
from pathlib import Path

from PIL import Image

from solo_desktop.core.images.showing import add_image
from solo_desktop.core.inbox.notices import notify
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import append_to_scratchpad, create_scratchpad
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.sessions.lifecycle import actor_of, start_session
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.removing import delete_todo
from solo_desktop.core.work.runs import agree
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.core.work.steering import start_workers
from solo_desktop.exchange.export_file import FILE_NAME
from solo_desktop.exchange.exporting import export_project
from solo_desktop.store import backups, schema
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

FROZEN = Path(__file__).resolve().parent.parent / "tests" / "store" / "frozen"


def freeze(folder: Path) -> None:
    name = f"format-{schema.current_format()}"
    with tempfile.TemporaryDirectory() as temporary, Store(Home(Path(temporary))) as store:
        export_project(_filled(store), Path(temporary, "export"))
        backups.copy(store.home.database, Path(temporary, "copy.db"))
        database = Path(temporary, "copy.db").read_bytes()
        (folder / f"{name}.db.gz").write_bytes(gzip.compress(database, mtime=0))
        (folder / f"{name}.json").write_bytes(Path(temporary, "export", FILE_NAME).read_bytes())


def _filled(store: Store) -> Scope:
    with store.write() as db:
        # Registering a real folder would put a path of this computer into the file.
        project_id = db.insert("projects", name="shop", path="/code/shop", created_at=store.now())
        person = Scope(store, project_id)
        lead = person._replace(
            actor=actor_of(db, start_session(person, client="test", name="lead"))
        )
        plan = create_scratchpad(lead, "Plan", "## Goal\nship\n")
        append_to_scratchpad(lead, plan.id, "by Friday\n")
        keys = create_todo(lead, NewTodo("Make keys"))
        signing = NewTodo(
            "Sign tokens 登录",
            tags=("auth",),
            blocker_ids=[keys.id],
            scratchpad_id=plan.id,
            section="Goal",
        )
        create_todo(lead, signing)
        # In the Trash, so that the export is one file.
        mistake = create_todo(lead, NewTodo("A mistake", add_image(lead, _image(), "dot")))
        delete_todo(lead, mistake.id, expected_revision=1)
        next_todo(lead)
        add_comment(lead, keys.id, "Halfway")
        write_note(lead, "state", "step 1")
        change_settings(store, port=4000)
        subtask = create_todo(lead, NewTodo("Rotate", "See [[Plan]]", parent_id=keys.id))
        change_project_settings(person, check_command="make test")
        agree(person, "main")
        start_workers(person, [subtask.id])
        notify(db, lead.actor.id, "Mind the clock")
    return person


def _image() -> bytes:
    file = io.BytesIO()
    Image.new("RGB", (1, 1)).save(file, "png")
    return file.getvalue()


if __name__ == "__main__":
    freeze(FROZEN)
