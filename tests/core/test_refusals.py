import re

import pytest

from solo_desktop.core.projects.registry import get_project, remove_project
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.sessions.lifecycle import list_sessions, start_session
from solo_desktop.core.todos.comments import delete_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.trash import empty_trash
from solo_desktop.errors import SoloError
from solo_desktop.store import database
from tests.support import refused

MISTAKES = {
    "todo": lambda scope: get_todo(scope, 9),
    "scratchpad": lambda scope: get_scratchpad(scope, 9),
    "comment": lambda scope: delete_comment(scope, 9),
    "project": lambda scope: get_project(scope.store, 9),
    "revision": lambda scope: update_scratchpad(scope, 1, content="", expected_revision=9),
    "section": lambda scope: create_todo(scope, NewTodo("x", scratchpad_id=1, section="Risks")),
}
TOOL_OR_ARGUMENT = re.compile(r"\w_\w|`")


@pytest.mark.parametrize("mistake", MISTAKES.values(), ids=MISTAKES)
def test_only_agents_are_told_which_tool_to_use(person, mistake):
    create_scratchpad(person, "plan", "## Goal\n")
    with pytest.raises(SoloError) as caught:
        mistake(person)
    assert not TOOL_OR_ARGUMENT.search(caught.value.message)
    assert TOOL_OR_ARGUMENT.search(caught.value.for_agent)


@pytest.mark.parametrize("emptied", [False, True])
def test_nothing_is_added_to_a_project_that_was_removed(person, emptied):
    remove_project(person)
    if emptied:
        empty_trash(person)
    with refused("not_found", "removed"):
        create_todo(person, NewTodo("late"))
    with refused("not_found", "removed"):
        create_scratchpad(person, "late")
    with refused("not_found", "removed"):
        start_session(person, client="shell")


def test_a_write_waits_for_a_stuck_writer_only_once(store, connect, monkeypatch):
    agent, waits, write_lock = connect("worker"), [], database.write_lock

    def counted(home, patience):
        waits.append(patience)
        return write_lock(home, 0)

    monkeypatch.setattr(database, "write_lock", counted)
    with write_lock(store.home), refused("storage"):
        agent.do(create_todo, NewTodo("late"))
    assert waits == [30]


def test_reads_wait_for_a_stuck_writer_only_once_and_briefly(person, connect, monkeypatch):
    agent, waits, write_lock = connect("worker"), [], database.write_lock
    todo = create_todo(person, NewTodo("Readable"))

    def counted(home, patience):
        waits.append(patience)
        return write_lock(home, 0)

    def read():
        with agent.connection.call(writing=False) as scope:
            return get_todo(scope, todo.id).title

    monkeypatch.setattr(database, "write_lock", counted)
    with write_lock(person.store.home):
        assert [read(), read()] == ["Readable"] * 2
    assert waits == [database.OPTIONAL_WRITE_PATIENCE_SECONDS, 0]
    assert not list_sessions(person)
    read()
    assert [session.name for session in list_sessions(person)] == ["worker"]
