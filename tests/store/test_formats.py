"""What each released format stored must open whole. scripts/freeze_format.py makes the files."""

import gzip
import json
from pathlib import Path

import pytest

from freeze_format import FROZEN, freeze
from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.history.versions import version_at
from solo_desktop.core.images.stored import find_image, image_names
from solo_desktop.core.links.backlinks import backlinks
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.search.searching import search
from solo_desktop.core.settings import load_settings
from solo_desktop.core.todos.comments import list_comments
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.trash import list_trash
from solo_desktop.core.work.jobs import open_job
from solo_desktop.core.work.settings import project_settings
from solo_desktop.exchange.export_file import FILE_NAME
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.formats import read_bundle
from solo_desktop.store import schema
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.restoring import restore

FORMATS = sorted(int(path.stem.removeprefix("format-")) for path in FROZEN.glob("*.json"))


@pytest.fixture(params=[*FORMATS, "made now"])
def frozen(request, tmp_path):
    """The export. Its database lies beside it."""
    if request.param != "made now":
        return FROZEN / f"format-{request.param}.json"
    freeze(tmp_path)
    return next(tmp_path.glob("format-*.json"))


@pytest.fixture
def old(frozen, tmp_path):
    home = Home(tmp_path / "old")
    home.path.mkdir()
    home.database.write_bytes(gzip.decompress(frozen.with_suffix(".db.gz").read_bytes()))
    with Store(home) as store:
        yield Scope(store, 1)


def definitions(store):
    with store.read() as db:
        return db.rows(
            "SELECT name, sql FROM sqlite_master WHERE sql NOT LIKE '%search_%' ORDER BY 1"
        )


def check_records(scope):
    todo = get_todo(scope, 2)
    assert (todo.title, todo.tags, todo.waiting_on) == ("Sign tokens 登录", ("auth",), (1,))
    assert todo.links[0].section == "Goal"
    assert [(c.author, c.body) for c in list_comments(scope, 1).items] == [("lead", "Halfway")]
    assert get_scratchpad(scope, 1).content == "## Goal\nship\nby Friday\n"
    assert [hit.kind for hit in search(scope, "frida").items] == ["scratchpad"]


def test_the_current_format_has_a_frozen_sample():
    assert schema.current_format() in FORMATS, "Run scripts/freeze_format.py"


def test_a_database_of_each_format_opens_whole(old, store):
    assert definitions(old.store) == definitions(store), (
        "Add a migration; never edit a released one"
    )
    check_records(old)
    assert version_at(old, "scratchpad", 1, 1).text == "## Goal\nship\n"
    assert [item.title for item in list_trash(old)] == ["A mistake"]
    assert load_settings(old.store).port == 4000


@pytest.mark.parametrize("frozen", [*(n for n in FORMATS if n >= 7), "made now"], indirect=True)
def test_subtasks_links_images_notices_and_workers_are_kept(old):
    subtask = get_todo(old, 4)
    assert (subtask.parent_id, subtask.stage, open_job(old, 4).by_person) == (1, "queued", True)
    assert project_settings(old).check_command == "make test"
    assert "Rotate" in [each.name for each in backlinks(old, 1, 10).items]
    with old.read() as db:
        assert db.column("SELECT text FROM notices") == ["Mind the clock"]
        [image] = image_names(db.value("SELECT body FROM todos WHERE title = 'A mistake'"))
    assert find_image(old, image).data.startswith(b"\x89PNG")


def test_a_backup_of_each_format_is_restored_whole(frozen, store, person, tmp_path):
    backup = tmp_path / "backup.db"
    backup.write_bytes(gzip.decompress(frozen.with_suffix(".db.gz").read_bytes()))
    restore(store.home, backup)
    check_records(Scope(store, 1))


def test_an_export_of_each_format_is_imported_whole(frozen, person):
    assert load_bundle(person, read_bundle(frozen)).skipped == []
    check_records(person)


def test_an_export_keeps_every_key_and_value_that_it_had(frozen, old, tmp_path):
    export_project(old, tmp_path / "out")
    then, now = (json.loads(Path(p).read_bytes()) for p in (frozen, tmp_path / "out" / FILE_NAME))
    for kind in ("todos", "scratchpads"):
        for earlier, current in zip(then[kind], now[kind], strict=True):
            assert earlier.items() <= current.items()
