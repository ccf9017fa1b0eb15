import asyncio
import json

import pytest

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.server import shared_commits
from solo_desktop.server.dispatch import call_tool
from solo_desktop.server.shared_commits import SharedCommits
from solo_desktop.store.database import Store, write_lock

# Like a failing disk, it ends the whole transaction and not just its statement.
BREAKS = """CREATE TEMP TRIGGER breaks BEFORE INSERT ON todos WHEN new.title = 'Breaks'
    BEGIN SELECT raise(ROLLBACK, 'broken'); END"""


class Server:
    """Calls that arrive in one turn of the loop, which no real client can bring about at will."""

    def __init__(self, person):
        self.store = Store(person.store.home, person.store.now)
        self.commits, self.statements = SharedCommits(self.store), []
        self.connection = Connection(self.store, Caller("test"), project_id=person.project_id)
        with self.store.read() as db:
            db.set_trace_callback(self.statements.append)
        self.db = db

    async def call(self, tool, arguments):
        async def has_left():
            return False

        outcome = await call_tool(self.connection, tool, arguments, has_left, self.commits)
        assert not self.db.in_transaction, "It replied before the commit."
        return json.loads(outcome.text)

    def together(self, *calls):
        async def gather():
            return await asyncio.gather(*(self.call(*each) for each in calls))

        self.statements.clear()
        return asyncio.run(gather())


@pytest.fixture
def server(person, monkeypatch):
    monkeypatch.setattr(shared_commits, "JOINING_SECONDS", 60)
    running = Server(person)
    with running.store:
        yield running


def create(title, **more):
    return "todo_create", {"title": title, **more}


def titles(person):
    return [todo.title for todo in list_todos(person).items]


def test_writes_share_a_commit_and_a_refused_one_takes_only_itself_back(server, person):
    replies = server.together(create("One"), create("Half made", blocker_ids=[99]), create("Two"))
    assert [reply.get("error") for reply in replies] == [None, "not_found", None]
    assert server.statements.count("BEGIN IMMEDIATE") == 1
    assert titles(person) == ["One", "Two"]


def test_the_lock_is_given_up_between_slow_writes(server, person, monkeypatch):
    monkeypatch.setattr(shared_commits, "JOINING_SECONDS", 0)
    server.together(create("One"), create("Two"), create("Three"))
    assert server.statements.count("BEGIN IMMEDIATE") == 3
    assert titles(person) == ["One", "Two", "Three"]


def test_a_todo_has_one_winner_within_a_commit(server, person):
    create_todo(person, NewTodo("Only one"))
    replies = server.together(*(("todo_next", {"agent": name}) for name in "abc"))
    assert ["Only one" in json.dumps(reply) for reply in replies] == [True, False, False]


def test_when_the_commit_is_lost_everyone_is_told_and_nothing_is_kept(server, person):
    server.db.execute(BREAKS)
    replies = server.together(create("Before"), create("Breaks"), create("After"))
    assert [reply["error"] for reply in replies] == ["storage"] * 3
    assert titles(person) == []
    assert "todo_id" in server.together(create("Again"))[0]


def test_a_revision_that_was_never_committed_does_not_count_as_seen(server, person):
    server.together(create("Plan"))
    server.db.execute(BREAKS)
    server.together(("todo_update", {"todo_id": 1, "body": "lost"}), create("Breaks"))
    assert update_todo(person, 1, body="The person's").revision == 2
    [reply] = server.together(("todo_update", {"todo_id": 1, "body": "blind"}))
    assert "expected 1, current 2" in reply["message"]


@pytest.mark.parametrize("read", [("todo_get", {"todo_id": 1}), ("todo_list", {})])
def test_a_later_read_does_not_vouch_for_a_write_that_was_sent_blind(server, person, read):
    server.together(create("Plan"))
    update_todo(person, 1, body="The person's")
    blind, _ = server.together(("todo_update", {"todo_id": 1, "body": "blind"}), read)
    assert blind["error"] == "conflict"


def test_what_a_rollback_cannot_take_back_shares_no_commit(server, person):
    create_scratchpad(person, "Plan", "text")
    server.db.execute(BREAKS)
    replies = server.together(
        ("scratchpad_export", {"scratchpad_id": 1, "path": "a.md"}),
        create("Breaks"),
        ("scratchpad_save_to_file", {"scratchpad_id": 1, "path": "b.md"}),
        create("Breaks"),
        ("identify_session", {"external": {"name": "Renamed"}}),
        create("Breaks"),
    )
    assert [reply.get("error") for reply in replies] == [None, "storage"] * 3


def test_each_subagent_gets_its_own_message_even_after_a_lost_commit(server, person):
    for todo_id, name in enumerate("ab", 1):
        server.together(create(name), ("todo_next", {"agent": name}))
        add_comment(person, todo_id, f"For {name}")
    server.db.execute(BREAKS)
    calls = create("Third", agent="a"), create("Fourth", agent="b")
    assert not any("messages" in reply for reply in server.together(*calls, create("Breaks")))
    messages = [[each["body"] for each in reply["messages"]] for reply in server.together(*calls)]
    assert messages == [["For a"], ["For b"]]


def test_a_call_cancelled_before_its_turn_writes_nothing(server, person):
    async def cancel_one():
        calls = [asyncio.create_task(server.call(*create(title))) for title in ("Gone", "Stays")]
        await asyncio.sleep(0)
        calls[0].cancel()
        await calls[1]

    asyncio.run(cancel_one())
    assert titles(person) == ["Stays"]


def test_while_another_process_holds_the_lock_writes_fail_and_reads_answer(server, person):
    server.together(create("One"))
    server.store.write_patience = 0
    with write_lock(person.store.home):
        replies = server.together(create("Two"), ("todo_list", {}), create("Three"))
    assert [reply.get("error") for reply in replies] == ["storage", None, "storage"]
    assert replies[1]["total"] == 1
