"""Rules that the tests of whole workflows do not happen to meet."""

import pytest

from solo_desktop.core import limits
from solo_desktop.core.inbox.stopped_work import put_back
from solo_desktop.core.leases.claiming import acquire_lease, hold_while_open, let_go, renew_lease
from solo_desktop.core.leases.picking import NothingReady, next_todo
from solo_desktop.core.projects.registry import add_project, remove_project, restore_project
from solo_desktop.core.scratchpads.editing import (
    append_to_scratchpad,
    create_scratchpad,
    update_scratchpad,
)
from solo_desktop.core.scratchpads.files import export_file, import_file
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.scratchpads.removing import restore_scratchpad
from solo_desktop.core.search.searching import search
from solo_desktop.core.sessions.lifecycle import clear_sessions, rename_session
from solo_desktop.core.sessions.links import add_session_file
from solo_desktop.core.sessions.resuming import resume_session
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.comments import restore_comment
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import add_blocker, assign, set_review
from solo_desktop.core.todos.links import add_link, remove_link
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.core.todos.removing import delete_todos, transfer_todo
from solo_desktop.core.trash import list_trash
from tests.support import refused

THE_PERSONS_ALONE = [
    (set_review, 1, False),
    (put_back, 1),
    (hold_while_open, 1),
    (let_go, 1),
    (answer, 1, "yes"),
    (delete_todos, [1]),
    (restore_comment, 1),
    (restore_scratchpad, 1),
    (list_trash,),
    (remove_project,),
    (restore_project,),
    (clear_sessions,),
    (resume_session, 1, 1),
    (add_session_file, 1, None),
]


@pytest.mark.parametrize("call", THE_PERSONS_ALONE, ids=lambda call: call[0].__name__)
def test_some_things_are_for_the_person_alone(connect, add, call):
    add()
    with refused("forbidden", "Only the person"):
        connect("agent").do(*call)


def test_an_abandoned_todo_is_not_picked_while_it_is_blocked(person, connect, add):
    todo, blocker, first = add(), add(status="backlog"), connect("first")
    first.do(next_todo, todo)
    add_blocker(person, todo, blocker)
    first.die()
    assert isinstance(connect("second").do(next_todo), NothingReady)
    complete_todo(person, blocker)
    assert connect("third").do(next_todo).todo.id == todo


def test_renewing_with_anothers_token_keeps_the_holder(connect, add):
    lease = connect("holder").do(acquire_lease, add(), 60)
    renewed = connect("other").do(renew_lease, lease.todo_id, lease.token, 600)
    assert (renewed.holder, renewed.ttl) == ("holder", 600)


def test_a_lease_that_ran_out_is_not_renewed_under_the_persons(person, connect, add):
    gone = connect("gone")
    lease = gone.do(acquire_lease, add())
    gone.die()
    assert hold_while_open(person, lease.todo_id)
    with refused("claimed", "ran out"):
        connect("back").do(renew_lease, lease.todo_id, lease.token)


def test_a_todo_in_review_cannot_be_claimed(person, connect, add):
    todo = set_review(person, add(), True).id
    connect("first").do(complete_todo, todo)
    with refused("invalid", "review"):
        connect("second").do(next_todo, todo)


def test_a_question_is_ready_by_no_measure(person, connect, add):
    agent, todo = connect("agent"), add()
    question = agent.do(ask, "Which port?")
    ready = list_todos(person, TodoFilter(ready=True))
    assert ([row.id for row in ready.items], ready.total) == ([todo], 1)
    assert [row.id for row in list_todos(person, TodoFilter(ready=False)).items] == [question.id]
    assert not load_todo(person, question.id).is_ready


def test_a_question_stays_with_the_person_until_it_is_answered_once(person, connect, other_project):
    agent = connect("agent")
    question = agent.do(ask, "Which port?").id
    for call in ((assign, question), (transfer_todo, question, other_project.project_id)):
        with refused("forbidden", "only the person can answer"):
            agent.do(*call)
    with refused("invalid", "empty"):
        answer(person, question, " ")
    answer(person, question, "80")
    with refused("invalid", "not an open question"):
        answer(person, question, "81")


BAD_INPUT = {
    "lease": ("invalid", lambda scope: acquire_lease(scope, 1, 0)),
    "same project": ("invalid", lambda scope: transfer_todo(scope, 1, scope.project_id)),
    "link": ("invalid", lambda scope: remove_link(scope, 1, Link())),
    "name": ("invalid", lambda scope: rename_session(scope, 1, "you")),
    "switch": ("invalid", lambda scope: change_settings(scope.store, server="perhaps")),
    "choice": ("invalid", lambda scope: change_settings(scope.store, theme="pink")),
    "setting": ("not_found", lambda scope: change_settings(scope.store, colour="pink")),
    "path": ("invalid", lambda scope: add_project(scope.store, "a\0b")),
    "folder": ("no_project", lambda scope: add_project(scope.store, scope.store.home.path / "no")),
    "file": ("not_found", lambda scope: add_session_file(scope, 1, scope.store.home.path / "no")),
    "words": ("too_large", lambda scope: search(scope, "word " * 1000)),
}


@pytest.mark.parametrize(("code", "mistake"), BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input_is_refused(person, add, code, mistake):
    add()
    with refused(code):
        mistake(person)


def test_a_todo_takes_only_so_many_links(person, add, monkeypatch):
    monkeypatch.setattr(limits, "LINKS", 1)
    add_link(person, add(), Link("https://example.test/1"))
    with refused("too_large", "links"):
        add_link(person, 1, Link("https://example.test/2"))


def test_no_route_makes_a_scratchpad_too_long(person, folder):
    pad = create_scratchpad(person, "full", "x" * limits.SCRATCHPAD)
    with refused("too_large"):
        append_to_scratchpad(person, pad.id, "more")
    for size, unit in ((limits.SCRATCHPAD + 1, "characters"), (limits.SCRATCHPAD * 9, "bytes")):
        (folder / "long.md").write_bytes(b"x" * size)
        with refused("too_large", unit):
            import_file(person, folder / "long.md")


def test_a_scratchpad_is_not_written_over_a_folder_or_into_a_missing_project(connect, folder):
    agent = connect("agent")
    pad = agent.do(create_scratchpad, "plan")
    (folder / "plan.md").mkdir()
    with refused("invalid", "not a file"):
        agent.do(export_file, pad.id, "plan.md", overwrite=True)
    folder.rename(folder.with_name("moved"))
    with refused("not_found", "is missing"):
        agent.do(export_file, pad.id, "other.md")


def test_two_notes_never_share_a_key(person):
    write_note(person, "one", "1")
    two, _ = write_note(person, "two", "2")
    with refused("in_use", "another note"):
        update_scratchpad(person, two.id, name="One")


def test_a_removed_project_is_not_restored_over_its_successor(person, folder):
    remove_project(person)
    add_project(person.store, folder)
    with refused("in_use", "already the project"):
        restore_project(person)


def test_a_token_for_a_removed_project_says_what_happened(person, connect):
    agent = connect("agent", folder=None)
    agent.connection.binding.select_project(person.project_id)
    remove_project(person)
    with refused("no_project", "was removed"):
        agent.do(list_todos)
