"""Driven by the descriptions of todos and scratchpads, so that a new field is tested too."""

import pytest

from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.history.describing import describe
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.records.fields import fields_of
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.saving import save_scratchpad
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import REFERENCES, Link, Todo, Work
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.undo.undoing import recording, undo_events
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.formats import read_bundle

SAMPLES = {
    "text": "Another text, 登录",
    "number": 7,
    "time": 1_900_000_000.0,
    "flag": True,
    "words": ("one", "二"),
    "work": Work("/code/shop", "main", "c0ffee"),
}
# Fields whose values have to name something that exists: comment 1, todo 2 or the person.
NAMING = {
    "closing_comment_id": 1,
    "returned_comment_id": 1,
    "blocker_ids": (2,),
    "blocking_ids": (2,),
    "assignee_ids": (0,),
    **dict.fromkeys(REFERENCES, 2),
    "stage": "queued",
    # After todo 2.
    "position": "00000000025",
    "links": (Link("https://example.test/1", "An issue"),),
}
FIELDS = [
    pytest.param(kind, name, id=f"{kind.__name__}.{name}")
    for kind in (Todo, Scratchpad)
    for name, field in fields_of(kind).items()
    if field.role not in ("automatic", "place")
]
LOAD = {Todo: load_todo, Scratchpad: load_scratchpad}
SAVE = {Todo: save_todo, Scratchpad: save_scratchpad}


def another_value(kind, name):
    field = fields_of(kind)[name]
    if field.type.choices:
        return next(each for each in field.type.choices if each != field.default)
    return NAMING[name] if name in NAMING else SAMPLES[field.type.name]


@pytest.fixture(autouse=True)
def records(person, add):
    add_comment(person, add("First"), "Done")
    add("Second")
    create_scratchpad(person, "Plan", "## Goal\n")


def change(person, kind, name):
    """Returns the ids of the events."""
    record = LOAD[kind](person, 1)
    wanted = replace(record, **{name: another_value(kind, name)})
    if name == "in_review":
        wanted = replace(wanted, status="in_progress")
    if name == "resolution":
        wanted = replace(wanted, status="completed")
    with recording(person.store) as written, person.write() as db:
        SAVE[kind](person, db, record, wanted)
    return written


@pytest.mark.parametrize(("kind", "name"), FIELDS)
def test_every_field_is_saved_undone_and_redone(person, kind, name):
    before, after = getattr(LOAD[kind](person, 1), name), another_value(kind, name)
    assert before != after
    written = change(person, kind, name)
    for expected in (after, before, after):
        assert getattr(LOAD[kind](person, 1), name) == expected
        outcome = undo_events(person, written)
        assert outcome.kept == []
        written = outcome.event_ids


@pytest.mark.parametrize(("kind", "name"), FIELDS)
def test_every_field_comes_back_from_an_export(person, other_project, tmp_path, kind, name):
    change(person, kind, name)
    export_project(person, tmp_path / "out")
    load_bundle(other_project, read_bundle(tmp_path / "out"))
    # The copies are todos 3 and 4, scratchpad 2 and comment 2.
    renumbered = {"closing_comment_id": 2, "returned_comment_id": 2}
    renumbered |= {"blocker_ids": (4,), "blocking_ids": (4,)}
    renumbered |= dict.fromkeys(REFERENCES, 4)
    # No import may start a worker.
    renumbered["stage"] = None
    if name == "position":
        # The order comes back, with ids that follow it.
        assert [row.title for row in list_todos(other_project).items] == ["Second", "First"]
    else:
        copy = LOAD[kind](other_project, 3 if kind is Todo else 2)
        assert getattr(copy, name) == renumbered.get(name, another_value(kind, name))


@pytest.mark.parametrize(("kind", "name"), FIELDS)
def test_the_log_says_which_field_changed(person, kind, name):
    change(person, kind, name)
    is_named = describe(list_activity(person)[-1]) != "changed this"
    # The other state fields only ever change with the status, whose words cover them.
    assert is_named or (fields_of(kind)[name].role == "state" and name != "status")
