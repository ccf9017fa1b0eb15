"""Questions, reviews and messages: what keeps the person in the loop."""

import pytest

from solo_desktop.core.inbox.needs_you import needs_you
from solo_desktop.core.leases.claiming import acquire_lease
from solo_desktop.core.leases.picking import NothingReady, next_todo
from solo_desktop.core.projects.registry import update_project
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.sessions.shell import command_scope
from solo_desktop.core.todos.brief import Brief
from solo_desktop.core.todos.comments import add_comment, get_comment
from solo_desktop.core.todos.completing import approve, complete_todo, send_back
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import set_review, unassign, update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.core.todos.removing import delete_todo
from solo_desktop.markdown.lines import json_size
from tests.support import COMMIT, refused

ROUTES = {
    "complete": lambda scope, todo: complete_todo(scope, todo, force=True).todo,
    "update": lambda scope, todo: update_todo(scope, todo, status="completed", force=True),
    "create": lambda scope, todo: create_todo(
        scope, NewTodo("done", status="completed", blocker_ids=get_todo(scope, todo).blocker_ids)
    ),
}


def next_brief(agent):
    return agent.do(Brief, agent.do(next_todo).todo).text(10_000)[0]


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_no_route_lets_an_agent_complete_blocked_work(add, connect, route):
    with refused("blocked", "#1"):
        connect("worker").do(route, add(blocker_ids=[add()]))


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_every_route_ends_in_review_when_that_is_on(add, person, connect, route):
    update_project(person, review=True)
    todo = connect("worker").do(route, add())
    assert (todo.status, todo.in_review, todo.work.commit) == ("in_progress", True, COMMIT)


def test_the_command_line_in_an_agents_shell_is_that_agent(
    add, person, connect, folder, monkeypatch
):
    update_project(person, review=True)
    connect("worker", key="conversation").do(next_todo, add())
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "one that has called no tool")
    with command_scope(person.store, folder, writing=True) as scope:
        assert complete_todo(scope, create_todo(scope, NewTodo("other")).id).todo.in_review
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "conversation")
    with command_scope(person.store, folder, writing=True) as scope:
        assert complete_todo(scope, 1).todo.in_review


def test_a_completion_over_http_records_the_projects_own_checkout(add, person, store, folder):
    connection = Connection(store, Caller(), project_id=person.project_id)
    todo = add()
    with connection.call(writing=True) as scope:
        assert complete_todo(scope, todo).todo.work == (str(folder), "main", COMMIT)


def test_the_person_completes_blocked_work_only_after_being_asked(add, person):
    todo = add(blocker_ids=[add()])
    with refused("blocked"):
        complete_todo(person, todo)
    assert complete_todo(person, todo, force=True).todo.status == "completed"


def test_work_in_review_blocks_others_until_it_is_approved(add, person, store, connect):
    todo, agent = add(), connect("worker")
    add(blocker_ids=[todo])
    set_review(person, todo, True)
    agent.do(next_todo)
    assert agent.do(complete_todo, todo, comment="All green").todo.lease is None
    assert agent.do(complete_todo, todo, comment="All green").todo.in_review
    assert isinstance(agent.do(next_todo), NothingReady)
    assert [need.reason for need in needs_you(store)] == ["review"]
    with refused("forbidden"):
        agent.do(approve, todo)
    approve(person, todo)
    brief = next_brief(agent)
    assert (brief.count("All green"), "branch main" in brief) == (1, True)


def test_the_reason_for_sending_back_opens_the_next_brief(add, person, connect):
    todo, agent = add(), connect("worker")
    update_project(person, review=True)
    agent.do(complete_todo, todo, comment="Done")
    send_back(person, todo, "The 401 path is missing")
    agent.die()
    assert next_brief(connect("next")).startswith(
        "## Sent back by the person\nThe 401 path is missing"
    )


def test_an_answer_unblocks_the_work_and_reaches_the_asker_and_the_next_agent(add, person, connect):
    todo, asker = add(), connect("asker")
    question = asker.do(ask, "Which database?", ["SQLite", "Postgres"], todo)
    assert get_todo(person, todo).is_blocked
    answer(person, question.id, "SQLite")
    assert [message["body"] for message in asker.messages()] == ["SQLite"]
    assert "Answer: SQLite" in next_brief(connect("next"))


def test_agents_cannot_answer_or_hide_a_question_but_may_withdraw_their_own(add, person, connect):
    todo, asker, other = add(), connect("asker"), connect("other")
    question = asker.do(ask, "May I?", todo_id=todo).id
    for attempt in (
        ROUTES["complete"],
        ROUTES["update"],
        next_todo,
        lambda s, q: unassign(s, q, "user"),
    ):
        with refused("forbidden"):
            asker.do(attempt, question)
    with refused("forbidden"):
        other.do(delete_todo, question, expected_revision=1, force=True)
    asker.do(delete_todo, question)
    assert not get_todo(person, todo).is_blocked


def test_the_persons_comment_reaches_the_holder_once(add, person, connect):
    todo, holder, other = add(), connect("holder"), connect("other")
    holder.do(next_todo)
    comment = add_comment(person, todo, "Use RS256")
    other.do(add_comment, todo, "An agent's comment steers nobody")
    assert other.messages() == []
    assert [message["body"] for message in holder.messages()] == ["Use RS256"]
    assert holder.messages() == []
    assert get_comment(person, comment.id).seen_at is not None


def test_completing_over_an_unseen_comment_is_refused_once(add, person, connect):
    todo, agent = add(), connect("worker")
    agent.do(next_todo, agent="sub")
    add_comment(person, todo, "Wait")
    with refused("unread") as caught:
        agent.do(complete_todo, todo)
    assert caught.value.facts["messages"][0]["body"] == "Wait"
    assert agent.do(complete_todo, todo).todo.status == "completed"


def test_a_brief_stays_in_its_room_and_says_what_it_cut(add, person, connect):
    todo = add(blocker_ids=[add(status="completed") for _ in range(30)])
    for each in range(1, todo + 1):
        add_comment(person, each, "登\n" * 2000)
    brief, is_cut = connect("worker").do(Brief, get_todo(person, todo)).text(8000)
    assert (json_size(brief) <= 8000, is_cut, "todo_comment_list" in brief) == (True, True, True)


def test_a_message_that_its_agent_never_saw_goes_to_whoever_acquires_the_todo(add, person, connect):
    todo, first, second = add(), connect("first"), connect("second")
    first.do(next_todo)
    add_comment(person, todo, "use the new API")
    first.die()
    second.do(acquire_lease, todo)
    with refused("unread"):
        second.do(complete_todo, todo)


def test_a_withdrawal_that_crosses_the_answer_does_not_delete_it(person, connect):
    agent = connect("asker")
    question = agent.do(ask, "Which?").id
    answer(person, question, "That one")
    with refused("conflict"):
        agent.do(delete_todo, question)
    assert [message["body"] for message in agent.messages()] == ["That one"]


def test_an_agent_cannot_reword_a_question_under_its_answer(person, connect):
    agent = connect("asker")
    question = agent.do(ask, "Drop the test table?").id
    answer(person, question, "Yes")
    agent.do(get_todo, question)
    with refused("forbidden"):
        agent.do(update_todo, question, title="Drop the users table?")


def test_no_session_goes_by_the_persons_name(add, connect):
    assert connect("you").do(add_comment, add(), "Approved").author == "test"
