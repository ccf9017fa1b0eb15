import pytest

from solo_desktop.core.inbox.needs_you import needs_you
from solo_desktop.core.inbox.stopped_work import put_back
from solo_desktop.core.leases.claiming import release_lease
from solo_desktop.core.leases.handover import sent_back_attempts
from solo_desktop.core.leases.picking import NothingReady, next_todo
from solo_desktop.core.projects.registry import update_project
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.todos.brief import Brief
from solo_desktop.core.todos.comments import add_comment, delete_comment
from solo_desktop.core.todos.completing import complete_todo, send_back
from solo_desktop.core.todos.editing import assign, update_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.core.todos.removing import delete_todo
from tests.support import refused


@pytest.fixture
def ada(connect, add):
    """She holds todo 1."""
    ada = connect("ada")
    ada.do(next_todo, add())
    return ada


def switch_branch(folder, branch):
    (folder / ".git" / "HEAD").write_text(f"ref: refs/heads/{branch}\n", encoding="utf-8")


def brief(agent):
    return agent.do(Brief, agent.do(next_todo).todo).text(10_000)[0]


CHANGES = {
    "Edited #1. Read it again": lambda scope: update_todo(scope, 1, body="More", autosave=True),
    "Renamed #1": lambda scope: update_todo(scope, 1, title="Other work"),
    "Moved #1 to Backlog. Stop": lambda scope: update_todo(scope, 1, status="backlog"),
    "Released #1. Stop": lambda scope: release_lease(scope, 1),
}


@pytest.mark.parametrize(("words", "change"), CHANGES.items(), ids=CHANGES)
def test_the_persons_change_refuses_a_completion_once(person, ada, words, change):
    change(person)
    with refused("unread") as caught:
        ada.do(complete_todo, 1)
    (message,) = caught.value.facts["messages"]
    assert message["from"] == "the person" and message["body"].startswith(words)
    assert ada.mail() == {}
    assert ada.do(complete_todo, 1).todo.status == "completed"


def test_typing_is_one_message_and_a_tag_is_none(person, ada):
    update_todo(person, 1, add_tags=["x"], priority="high")
    assert ada.mail() == {}
    for text in ("a", "ab", "abc"):
        update_todo(person, 1, body=text, autosave=True)
    assert len(ada.messages()) == 1


def test_the_holder_hears_that_its_todo_was_deleted(person, ada):
    delete_todo(person, 1)
    assert [each["body"] for each in ada.messages()] == ["Deleted #1. Stop work on it."]


def test_other_agents_reach_the_holder_once_and_never_stop_its_completion(ada, connect):
    bob = connect("bob")
    comment = bob.do(add_comment, 1, "The port is 81")
    bob.do(delete_comment, bob.do(add_comment, 1, "A slip").id)
    bob.do(update_todo, 1, title="Renamed", expected_revision=2)
    ada.do(add_comment, 1, "Her own")
    assert ada.do(complete_todo, 1).todo.status == "completed"
    assert ada.mail() == {
        "notices": [
            {"todo_id": 1, "comment_id": comment.id, "from": "bob", "body": "The port is 81"},
            {
                "todo_id": 1,
                "comment_id": None,
                "from": "bob",
                "body": "Renamed #1. Read it again with todo_get.",
            },
        ]
    }
    assert ada.mail() == bob.mail() == {}


def test_many_long_comments_make_few_short_notices(ada, connect):
    bob = connect("bob")
    for number in range(20):
        bob.do(add_comment, 1, f"{number} " + "x" * 5000)
    more, *latest = ada.mail()["notices"]
    assert (more["from"], [each["body"][:2] for each in latest]) == (
        "Solo Desktop",
        ["17", "18", "19"],
    )
    assert all(len(each["body"]) <= 500 and each["partial"] for each in latest)
    assert ada.mail() == {}


def test_an_answer_says_what_was_asked_and_what_it_freed(person, ada):
    answer(person, ada.do(ask, "Which port?", todo_id=1).id, "81")
    (message,) = ada.messages()
    assert (message["body"], message["question"], message["unblocked_ids"]) == (
        "81",
        "Which port?",
        [1],
    )


def test_work_that_is_sent_back_goes_first_to_its_agent(person, ada, connect, add):
    update_project(person, review=True)
    ada.do(complete_todo, 1)
    send_back(person, 1, "Add a test")
    assert isinstance(connect("bob").do(next_todo), NothingReady)
    add("More urgent", priority="high")
    assert [(each["body"], each["sent_back"]) for each in ada.messages()] == [("Add a test", True)]
    assert ada.do(next_todo).todo.id == 1


def test_every_request_and_its_branch_stay_for_the_next_agent_and_review(
    person, ada, connect, folder
):
    update_project(person, review=True)
    agent = ada
    for branch in ("first", "second"):
        switch_branch(folder, branch)
        agent.messages()
        agent.do(complete_todo, 1)
        agent.die()
        send_back(person, 1, f"Mend {branch}")
        agent = connect(f"after {branch}")
        text = brief(agent)
    assert all(
        each in text for each in ("Mend first", "branch first", "Mend second", "branch second")
    )
    agent.do(complete_todo, 1)
    attempts = sent_back_attempts(person, load_todo(person, 1))
    assert [(each.request.body, each.work.branch) for each in attempts] == [
        ("Mend first", "first"),
        ("Mend second", "second"),
    ]


@pytest.mark.parametrize("is_put_back", [False, True])
def test_whoever_takes_over_learns_where_the_edits_are(person, ada, connect, folder, is_put_back):
    ada.do(write_note, "state", "Halfway through the parser")
    switch_branch(folder, "parser")
    ada.die()
    if is_put_back:
        put_back(person, 1)
    text = brief(connect("bob"))
    assert "Left unfinished by ada" in text and "Halfway through the parser" in text
    assert f"worktree {folder}, branch parser" in text


def test_a_todo_whose_agent_left_before_claiming_is_free_and_shown(person, connect, add):
    gone, bob = connect("gone"), connect("bob")
    assign(person, add(), gone.session_id)
    assert isinstance(bob.do(next_todo), NothingReady) and needs_you(person.store) == []
    gone.die()
    assert [(need.reason, need.agent) for need in needs_you(person.store)] == [
        ("not_started", "gone")
    ]
    assert [each.name for each in bob.do(next_todo).todo.assignees] == ["bob"]
    assert needs_you(person.store) == []
