import json
import re
from pathlib import PureWindowsPath

import pytest

from solo_desktop.core.bundles.dumping import dump_project
from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.notes import read_note, write_note
from solo_desktop.core.todos.comments import add_comment, list_comments
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import add_blocker, set_review, update_todo
from solo_desktop.core.todos.links import add_link, labelled_links
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.questions import answer, answer_of, ask
from solo_desktop.core.todos.removing import delete_todo
from solo_desktop.errors import SoloError
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.formats import read_bundle
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from tests.exchange.sample_files import write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def elsewhere(tmp_path):
    """A project in another home, where the first ids are taken."""
    with Store(Home(tmp_path / "other-home")) as store:
        taken, empty = (write(tmp_path / name / "file", "").parent for name in ("taken", "empty"))
        first = Scope(store, add_project(store, taken).id)
        create_todo(first, NewTodo("Taken"))
        create_scratchpad(first, "Taken")
        yield Scope(store, add_project(store, empty).id)


@pytest.fixture
def agent(connect):
    return connect("worker").do(lambda scope: scope)


@pytest.fixture
def filled(person, agent):
    pad = create_scratchpad(agent, "Plan", "## A\n## A\n\u00a0 登录 \x1b\n\n", tags=["x", "a"])
    update_scratchpad(person, pad.id, pinned=True)
    update_scratchpad(person, create_scratchpad(person, "Old").id, archived=True)
    write_note(agent, "findings/db", "WAL")
    source = {"scratchpad_id": pad.id, "section": "A", "occurrence": 2}
    ship = create_todo(
        person,
        NewTodo("Ship", " body\n", status="backlog", priority="high", tags=["z", "b"], **source),
    )
    add_link(person, ship.id, Link("https://example.test/1", "Issue"))
    add_comment(agent, ship.id, "first")
    add_comment(person, ship.id, "second")
    build = create_todo(agent, NewTodo("Build", assignee="user"))
    add_blocker(person, ship.id, build.id)
    set_review(person, build.id, True)
    complete_todo(agent, build.id, comment="Built")
    answer(person, ask(agent, "Which?", ["a, b", "c"]).id, "c")
    delete_todo(person, create_todo(person, NewTodo("Secret")).id, expected_revision=1)
    return person


def without_ids(person):
    bundle = dump_project(person)
    records = [*bundle.todos, *bundle.scratchpads]
    text = json.dumps([vars(record) | {"label": ""} for record in records])
    for position, record in enumerate(records):
        text = text.replace(f'"{record.source}"', str(position))
    return json.loads(text, parse_float=lambda seconds: round(float(seconds), 6))


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.md"))


def test_an_export_brings_everything_back_in_another_home(filled, elsewhere, agent, out):
    export_project(filled, out)
    assert load_bundle(elsewhere, read_bundle(out)).skipped == []
    assert without_ids(elsewhere) == without_ids(filled)
    build, ship, question = (get_todo(elsewhere, row.id) for row in list_todos(elsewhere).items)
    assert (ship.blocker_ids, ship.is_blocked, ship.tags) == ((build.id,), True, ("z", "b"))
    assert [label for _, label in labelled_links(elsewhere, ship)] == ["Plan › A", "Issue"]
    comments = list_comments(elsewhere, ship.id).items
    assert [(c.author, c.by_person) for c in comments] == [(agent.actor.name, False), ("You", True)]
    assert (build.in_review, build.review, build.assignees[0].name) == (True, True, "You")
    assert (question.options, answer_of(elsewhere, question)) == (("a, b", "c"), "c")
    assert read_note(elsewhere, "findings/db").content == "WAL"


def test_an_export_adds_nothing_to_the_project_it_came_from(filled, out):
    export_project(filled, out)
    assert not load_bundle(filled, read_bundle(out)).adds_anything


def test_the_markdown_is_readable_its_links_lead_somewhere_and_the_trash_stays_out(filled, out):
    export_project(filled, out)
    pages = {path: path.read_text(encoding="utf-8") for path in out.rglob("*.*")}
    ship = pages[out / "todos/0001-Ship.md"]
    assert ship.startswith("# #1 Ship\n\n- Status: Backlog\n- Priority: high\n- Tags: z, b\n")
    assert re.search(r"## Comments\n\n### .*\n\nfirst\n\n### You, .*\n\nsecond\n$", ship)
    targets = [p.parent / t for p in pages for t in re.findall(r"\]\((\S+\.md)\)", pages[p])]
    assert {target.resolve() for target in targets} == {*out.resolve().glob("*/*.md")}
    assert not any("Secret" in text for text in pages.values())


def test_any_names_give_distinct_files_that_windows_accepts(person, out):
    for name in ("设计", "计划", "API: v1/v2?", "CON", "con", "../..", "𠀀" * 500):
        create_scratchpad(person, name, name)
    export_project(person, out)
    written = sorted((out / "scratchpads").iterdir())
    assert [path.name for path in written[:6]] == [
        *(
            "0001-设计.md",
            "0002-计划.md",
            "0003-API-v1-v2.md",
            "0004-CON.md",
            "0005-con.md",
            "0006.md",
        )
    ]
    assert written[2].read_bytes() == b"API: v1/v2?"
    assert all(re.match(r"\d{4}", PureWindowsPath(path).stem) for path in written)
    assert len(written[6].name.encode()) <= 255


def test_exporting_again_follows_renames_and_leaves_other_files_alone(person, out):
    todo = create_todo(person, NewTodo("Old"))
    export_project(person, out)
    write(out / "todos/mine.md", "mine")
    update_todo(person, todo.id, title="New", expected_revision=1)
    export_project(person, out)
    assert files(out) == ["index.md", "todos/0001-New.md", "todos/mine.md"]


def test_an_edited_file_is_replaced_only_when_asked(person, out):
    create_scratchpad(person, "Plan", "ours")
    export_project(person, out)
    edited = write(out / "scratchpads/0001-Plan.md", "edited by hand")
    with pytest.raises(SoloError, match=r"did not write, in scratchpads/0001-Plan\.md"):
        export_project(person, out)
    assert edited.read_bytes() == b"edited by hand"
    export_project(person, out, overwrite=True)
    assert edited.read_bytes() == b"ours"


def test_another_project_s_export_is_not_replaced(person, elsewhere, out):
    export_project(person, out)
    with pytest.raises(SoloError, match="another project"):
        export_project(elsewhere, out)


def test_a_tampered_list_of_files_removes_nothing_outside_the_export(person, out, tmp_path):
    export_project(person, out)
    outside = write(tmp_path / "outside.md", (out / "index.md").read_bytes())
    manifest = out / "solo-export.json"
    write(manifest, manifest.read_bytes().replace(b'"index.md"', b'"../outside.md"'))
    export_project(person, out)
    assert outside.exists()


def test_a_folder_that_cannot_be_written_is_named(person, tmp_path):
    with pytest.raises(SoloError, match="cannot be written"):
        export_project(person, write(tmp_path / "file", "") / "out")
