"""Asking, review and steering, as the agent meets them."""

import json

import pytest

from solo_desktop.core.projects.registry import update_project
from solo_desktop.core.todos.comments import add_comment, get_comment
from solo_desktop.core.todos.completing import approve, send_back
from solo_desktop.core.todos.editing import set_review
from solo_desktop.core.todos.questions import answer
from tests.server.clients import decoded, until
from tests.support import COMMIT


@pytest.fixture
def claimed(agent):
    return agent.todo_next(todo_id=agent.new_todo())["todo"]["id"]


def test_a_question_is_a_todo_for_the_person_that_the_work_waits_on(agent, other, claimed):
    asked = agent.todo_ask(question="Which database?", options=["SQLite", "Postgres"], id=claimed)
    assert "answer" not in asked
    question = agent.todo_get(todo_id=asked["question_id"])
    assert (question["assignees"], question["options"]) == (["You"], ["SQLite", "Postgres"])
    assert question["blocking_ids"] == [claimed]
    assert other.todo_next()["todo"] is None


def test_an_answer_reaches_a_waiting_agent_once(agent, person, claimed):
    waiting = agent.start("todo_ask", question="Which?", todo_id=claimed, wait_seconds=50)
    [question] = until(lambda: agent.ids(assignee="user"))
    answer(person, question, "SQLite")
    reply = decoded(waiting.result())
    assert (reply["question_id"], reply["answer"]) == (question, "SQLite")
    assert "messages" not in reply | agent.whoami()
    assert not agent.todo_get(todo_id=claimed)["is_blocked"]


def test_a_late_answer_reaches_the_asker_as_a_message_and_the_next_agent_in_its_brief(
    agent, other, person, claimed
):
    question = agent.todo_ask(question="Which?", todo_id=claimed)["question_id"]
    agent.todo_lease_release(todo_id=claimed)
    answer(person, question, "SQLite")
    assert "SQLite" in other.todo_next()["brief"]
    assert agent.whoami()["messages"][0]["body"] == "SQLite"


def test_no_agent_answers_a_question_but_the_asker_may_withdraw_it(agent, other, claimed):
    question = agent.todo_ask(question="Which?", todo_id=claimed)["question_id"]
    other.todo_get(todo_id=question)
    for caller in (agent, other):
        caller.refused("forbidden", "todo_complete", id=question, comment="Mine", force=True)
        caller.refused("forbidden", "todo_update", id=question, status="completed")
        caller.refused("forbidden", "todo_next", id=question)
    other.refused("forbidden", "todo_delete", id=question, force=True)
    agent.todo_delete(id=question)
    assert not agent.todo_get(todo_id=claimed)["is_blocked"]


@pytest.mark.parametrize(
    ("tool", "arguments"), [("todo_complete", {}), ("todo_update", {"status": "done"})]
)
def test_under_review_a_completion_waits_for_the_person(
    agent, other, person, claimed, tool, arguments
):
    update_project(person, review=True)
    waiting = agent.new_todo(blocker_ids=[claimed])
    for _ in range(2):
        assert agent.call(tool, id=claimed, **arguments)["awaiting_review"]
    todo = agent.todo_get(id=claimed)
    assert (todo["status"], todo["lease"], todo["awaiting_review"]) == ("in_progress", None, True)
    assert other.todo_next()["todo"] is None
    approve(person, claimed)
    assert other.todo_next()["todo"]["id"] == waiting


def test_a_todo_created_as_completed_is_reviewed_too(agent, person):
    update_project(person, review=True)
    assert agent.todo_create(title="Done already", status="completed")["awaiting_review"]
    agent.todo_plan(todos=[{"title": "This too", "status": "completed"}])
    assert agent.ids(completed=True) == []


def test_work_sent_back_opens_the_next_brief_with_the_reason(agent, other, person, claimed):
    set_review(person, claimed, True)
    agent.todo_complete(id=claimed, comment="All done")
    send_back(person, claimed, "The test is missing")
    brief = agent.todo_next()["brief"]
    assert brief.index("The test is missing") < brief.index("All done")


def test_the_brief_says_where_a_blockers_work_is(agent, other, folder, claimed):
    agent.new_todo(blocker_ids=[claimed])
    agent.todo_complete(id=claimed)
    brief = other.todo_next()["brief"]
    assert all(fact in brief for fact in (str(folder), "branch main", COMMIT[:12]))


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("scratchpad_list", {}),
        ("todo_get", {"todo_id": 99}),
        ("todo_list", {"state": "open"}),
        ("no_such_tool", {}),
        ("session_context", {}),
        ("list_projects", {}),
        ("select_project", {"project_id": 1}),
        ("activity_list", {"wait_seconds": 50}),
    ],
)
def test_the_persons_comment_rides_once_on_the_holders_next_reply(
    agent, other, person, claimed, tool, arguments
):
    comment = add_comment(person, claimed, "Use the new API")
    assert "messages" not in other.whoami() | agent.whoami(agent="scout")
    [message] = json.loads(agent.result(tool, **arguments).content[-1].text)["messages"]
    assert (message["todo_id"], message["body"]) == (claimed, "Use the new API")
    assert get_comment(person, comment.id).seen_at
    assert "messages" not in agent.whoami()


def test_a_comment_ends_the_holders_wait(agent, person, claimed):
    waiting = agent.start("todo_next", wait_seconds=50)
    agent.whoami(agent="scout")
    add_comment(person, claimed, "Stop")
    assert decoded(waiting.result())["messages"][0]["body"] == "Stop"


def test_completing_with_an_unseen_comment_is_refused_once(agent, person, claimed):
    add_comment(person, claimed, "Add a test first")
    error = agent.refused("unread", "todo_complete", id=claimed)
    assert [message["body"] for message in error["messages"]] == ["Add a test first"]
    assert "messages" not in agent.todo_complete(id=claimed)


def test_long_messages_fit_beside_the_largest_reply_and_none_is_lost(agent, person, claimed):
    pad = agent.new_pad("x" * 200_000)
    for number in range(5):
        add_comment(person, claimed, f"{number}" + '"' * 60_000)
    replies = [agent.scratchpad_get(id=pad) for _ in range(2)]
    messages = [message for reply in replies for message in reply["messages"]]
    assert [message["body"][0] for message in messages] == list("01234")
    assert all(message["partial"] for message in messages)


def test_another_agents_comment_is_a_notice_and_todo_next_names_what_is_held(agent, other, claimed):
    other.todo_comment_create(id=claimed, body="Mind the cache")
    other.new_todo("Next")
    reply = agent.todo_next()
    assert [each["body"] for each in reply["notices"]] == ["Mind the cache"]
    assert [each["id"] for each in reply["still_holding"]] == [claimed] and "messages" not in reply
