"""Random sessions of an agent, with a second writer at work on the same records."""

from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import (
    append_to_scratchpad,
    create_scratchpad,
    update_scratchpad,
)
from solo_desktop.core.scratchpads.loading import list_scratchpads, load_scratchpad
from solo_desktop.core.scratchpads.removing import delete_scratchpad, transfer_scratchpad
from solo_desktop.core.todos.comments import add_comment, list_comments
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import add_blocker, remove_blocker, update_todo
from solo_desktop.core.todos.links import add_link, remove_link
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.removing import delete_todo, transfer_todo
from solo_desktop.core.undo.undoing import can_undo, undo_events, undo_session
from solo_desktop.errors import SoloError
from tests.support import make_checkout

NUMBERS = count()


def edited(text, how, at):
    lines = text.split("\n") if text else []
    at %= len(lines) + 1
    lines[at : at + (how != "add")] = [] if how == "remove" else [f"line {next(NUMBERS)}"]
    return "\n".join(lines)


def act(scope, action, todo_id, other_id, pad_id, n, elsewhere):
    def change(**fields):
        revision = load_todo(scope, todo_id).revision
        update_todo(scope, todo_id, expected_revision=revision, **fields)

    def change_pad(operation, *arguments, **fields):
        revision = load_scratchpad(scope, pad_id).revision
        operation(scope, pad_id, *arguments, expected_revision=revision, **fields)

    link = Link(scratchpad_id=pad_id) if n % 2 else Link(f"https://example.test/{n}")
    what, _, how = action.partition(":")
    {
        "body": lambda: change(body=edited(load_todo(scope, todo_id).body, how, n)),
        "title": lambda: change(title=f"title {next(NUMBERS)}"),
        "tag": lambda: change(add_tags=[f"t{n % 2}"]),
        "untag": lambda: change(remove_tags=[f"t{n % 2}"]),
        "shelve": lambda: change(status="backlog", priority="low"),
        "claim": lambda: next_todo(scope, todo_id),
        "complete": lambda: complete_todo(scope, todo_id, completed=bool(n), comment=f"done {n}"),
        "comment": lambda: add_comment(scope, todo_id, f"comment {next(NUMBERS)}"),
        "block": lambda: add_blocker(scope, todo_id, other_id),
        "unblock": lambda: remove_blocker(scope, todo_id, other_id),
        "link": lambda: add_link(scope, todo_id, link),
        "unlink": lambda: remove_link(scope, todo_id, link),
        "create": lambda: create_todo(scope, NewTodo("new", blocker_ids=[todo_id])),
        "delete": lambda: delete_todo(
            scope, todo_id, expected_revision=load_todo(scope, todo_id).revision
        ),
        "move": lambda: transfer_todo(scope, todo_id, elsewhere),
        "append": lambda: append_to_scratchpad(scope, pad_id, f"line {next(NUMBERS)}\n"),
        "pad": lambda: change_pad(
            update_scratchpad, content=edited(load_scratchpad(scope, pad_id).content, how, n)
        ),
        "delete pad": lambda: change_pad(delete_scratchpad),
        "move pad": lambda: change_pad(transfer_scratchpad, elsewhere),
    }[what]()


TEXT_EDITS = [f"{what}:{how}" for what in ("body", "pad") for how in ("add", "replace", "remove")]
OTHERS = "title tag untag shelve claim complete comment block unblock link unlink create append"
ACTIONS = [*TEXT_EDITS, "body:add", *OTHERS.split(), "delete", "move", "delete pad", "move pad"]
STEPS = st.tuples(
    st.sampled_from(["agent", "agent", "other"]),
    st.sampled_from(ACTIONS),
    *[st.integers(0, 2)] * 2,
    st.integers(0, 5),
)


def records(*scopes):
    def lasting(record):
        fields = vars(record).items()
        passing = ("revision", "updated_at", "completed_at", "editor", "claim")
        unordered = ("tags", "links")
        return {k: set(v) if k in unordered else v for k, v in fields if k not in passing}

    found = {}
    for scope in scopes:
        for row in list_todos(scope, limit=None).items:
            comments = [each.body for each in list_comments(scope, row.id).items]
            found["todo", row.id] = lasting(load_todo(scope, row.id)) | {"comments": comments}
        for pad in list_scratchpads(scope).items:
            found["scratchpad", pad.id] = lasting(load_scratchpad(scope, pad.id))
    return found


@settings(max_examples=60)
@given(st.lists(STEPS, min_size=4, max_size=16))
def test_undoing_an_undo_gives_back_the_same_records(store, connect, tmp_path, steps):
    folder, away = (make_checkout(tmp_path / f"run-{next(NUMBERS)}") for _ in range(2))
    person, elsewhere = (Scope(store, add_project(store, each).id) for each in (folder, away))
    writers = {name: connect(name, folder=folder) for name in ("agent", "other")}
    pad = create_scratchpad(person, "plan", "first\nsecond\n").id
    ids = [create_todo(person, NewTodo("work", "one\ntwo", scratchpad_id=pad)).id for _ in range(3)]
    start = records(person, elsewhere)
    for who, action, one, other, n in steps:
        with suppress(SoloError):
            writers[who].do(act, action, ids[one], ids[other], pad, n, elsewhere.project_id)
    done, session_id = records(person, elsewhere), writers["agent"].session_id

    undo = undo_session(person, session_id)
    undone = records(person, elsewhere)
    standing = [
        event.id
        for scope in (person, elsewhere)
        for event in list_activity(scope, session_id=session_id, limit=1000)
        if can_undo(event)
    ]
    assert set(standing) == {kept.event.id for kept in undo.kept}, "Whatever is kept is listed"
    if all(who == "agent" for who, *_ in steps):
        assert (undone, undo.kept) == (start, [])

    for expected in (done, undone, done):
        undo = undo_events(person, undo.event_ids)
        assert (records(person, elsewhere), undo.kept) == (expected, [])
    for writer in writers.values():
        writer.die()


@pytest.mark.parametrize("one_at_a_time", [False, True])
@pytest.mark.parametrize("added", ["", "\nthe person's"])
def test_lines_come_back_in_their_order(person, connect, add, one_at_a_time, added):
    agent, todo_id, body = connect("agent"), add(body="0"), "0"
    for revision in (1, 2, 3):
        body += f"\n{revision}"
        agent.do(update_todo, todo_id, body=body, expected_revision=revision)
    undos = undo_session(person, agent.session_id).event_ids
    update_todo(person, todo_id, body=f"0{added}")
    for event_ids in [[each] for each in reversed(undos)] if one_at_a_time else [undos]:
        assert undo_events(person, event_ids).kept == []
    assert load_todo(person, todo_id).body == f"0{added}\n1\n2\n3"
