import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from solo_desktop.agents.clients import client_named
from solo_desktop.agents.connection import Connector
from solo_desktop.core import drafts
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.links import add_session_image, session_links
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.store import backups, moving, schema
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.locks import FileLock
from solo_desktop.store.moving import move_home
from solo_desktop.store.restoring import restore
from tests.support import refused


def first_title(home):
    with Store(home) as store:
        return get_todo(Scope(store, 1), 1).title


def test_everything_moves_and_a_connected_agent_is_asked_to_reconnect(
    person, store, connect, tmp_path
):
    old, agent, client = store.home, connect("worker"), client_named("cursor")
    agent.do(create_todo, NewTodo("precious"))
    session_id, token = agent.session_id, Tokens(old).for_project(1)
    add_session_image(person, session_id, b"png")
    drafts.keep_draft(old, "todo-1", "typing")
    Connector(old).apply(Connector(old).plan_connect(client, hooks=False))

    new = move_home(old, tmp_path / "new")

    with refused("storage", str(new.path), "reconnect"):
        agent.do(create_todo, NewTodo("into the old file"))
    with refused("storage", "moved"):
        restore(old, backups.latest_good(new))
    assert Home.default() == new and first_title(new) == "precious"
    assert Connector(new).leads_here(Connector(new).status(client))
    assert (drafts.load_draft(new, "todo-1"), Tokens(new).project_of(token)) == ("typing", 1)
    with Store(new) as moved:
        (image,) = session_links(Scope(moved, 1), session_id)
    assert Path(image.target).read_bytes() == b"png"
    assert not any(b"precious" in path.read_bytes() for path in old.path.glob("**/*.db*"))
    # A version that knows nothing of moves refuses the old file as too new.
    with closing(sqlite3.connect(old.database)) as db:
        assert db.execute("PRAGMA user_version").fetchone()[0] > schema.current_format()


def test_a_second_move_is_followed_too_and_a_missing_folder_is_not_made_anew(closed, tmp_path):
    last = move_home(move_home(closed, tmp_path / "second"), tmp_path / "third")
    assert Home.default() == last
    last.path.rename(tmp_path / "unplugged")
    with refused("storage", "connect its disk"):
        Store()
    assert not last.path.exists()


def test_an_unfit_folder_or_an_open_window_is_refused(closed, tmp_path, folder):
    with refused("conflict", "not an empty folder"):
        move_home(closed, folder)
    with refused("invalid", "outside"):
        move_home(closed, closed.path / "inner")
    with FileLock(closed.path / "window.lock") as window, refused("in_use", "window"):
        window.acquire()
        move_home(closed, tmp_path / "new")
    assert (folder / ".git").is_dir() and first_title(Home.default()) == "precious"


def test_a_move_that_fails_leaves_the_old_folder_in_use_and_can_be_tried_again(
    closed, tmp_path, monkeypatch
):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched, refused("storage", "No space"):
        patched.setattr(moving, "write_atomically", full)
        move_home(closed, tmp_path / "new")
    assert Home.default() == closed and first_title(closed) == "precious"
    assert first_title(move_home(closed, tmp_path / "new")) == "precious"


@pytest.mark.parametrize("name", ["solo.db", "solo.db-wal"])
def test_changes_that_only_a_packaged_app_sees_are_not_left_behind(closed, user_home, name):
    local = user_home / "AppData" / "Local"
    home = Home(shutil.copytree(closed.path, local / "solo-desktop"))
    private = local / "Packages" / "Claude_x" / "LocalCache" / "Local" / "solo-desktop"
    private.mkdir(parents=True)
    (private / name).write_bytes(b"changes")
    with refused("in_use", str(private)):
        move_home(home, user_home / ".solo-desktop")
