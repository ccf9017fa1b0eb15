"""Subtasks, snoozing and dropping, as an agent meets them."""

import time

import pytest

from solo_desktop.core.times import iso

PLAN = "## Goal\nOne-step checkout.\n\n## Payment\nUse the saved card.\n"


@pytest.fixture
def epic(agent):
    pad = agent.scratchpad_create(name="Plan", content=PLAN)["scratchpad_id"]
    todos = [
        {"key": "cart", "title": "Cart", "parent": "epic"},
        {"key": "epic", "title": "Checkout", "body": "Halve the steps.", "section": "Goal"},
        {"key": "pay", "title": "Pay", "parent": "epic", "after": ["cart"], "section": "Payment"},
        {"key": "card", "title": "Card", "parent": "pay", "section": "Payment"},
        {"key": "mail", "title": "Mail", "parent": "epic"},
    ]
    return agent.todo_plan(todos=todos, scratchpad_id=pad)["ids"]


def test_three_workers_finish_an_epic_in_a_valid_order(join, epic):
    workers, rounds = [join(name) for name in "abc"], []
    while taken := [(w, todo) for w in workers if (todo := w.todo_next()["todo"])]:
        rounds.append([todo["title"] for _, todo in taken])
        for worker, todo in taken:
            freed = worker.todo_complete(todo_id=todo["id"], comment="Tested.")["unblocked_ids"]
            assert (epic["epic"] in freed) == (todo["title"] == "Pay")
    assert rounds == [["Cart", "Mail"], ["Card"], ["Pay"], ["Checkout"]]


def test_a_family_reads_back(agent, epic):
    parent, card = (agent.todo_get(todo_id=epic[key]) for key in ("epic", "card"))
    assert parent["child_ids"] == [epic["cart"], epic["pay"], epic["mail"]]
    assert (parent["is_blocked"], parent["blocker_ids"], parent["parent_id"]) == (True, [], None)
    assert (card["parent_id"], card["waiting_on"]) == (epic["pay"], [epic["cart"]])
    rows = agent.todo_list(parent_id=epic["epic"])["todos"]
    assert [row["title"] for row in rows] == ["Cart", "Mail", "Pay"]
    assert rows[-1]["subtasks"] == {"done": 0, "total": 1}


def test_a_brief_opens_with_the_parent_and_says_how_the_rest_ended(agent, epic):
    agent.todo_complete(
        todo_id=epic["cart"], resolution="not planned", comment="The old one works."
    )
    brief = agent.todo_next(todo_id=epic["card"])["brief"]
    assert [line for line in brief.splitlines() if line.startswith("## ")][:1] == [
        "## Part of #3: Pay"
    ]
    assert brief.count("Use the saved card.") == 1
    assert all(text in brief for text in ("Halve the steps.", "One-step checkout."))
    assert "Waited on #1: Cart\nIt was not done: not planned." in brief
    agent.todo_complete(todo_id=epic["card"], comment="Cards are stored.")
    brief = agent.todo_next(todo_id=epic["pay"])["brief"]
    assert "## Subtask #4: Card\nDone in" in brief
    assert "Cards are stored." in brief


def test_a_parent_and_a_snooze_are_set_and_cleared(agent):
    parent, todo = agent.new_todo(), agent.new_todo(not_before="2900-01-01")
    assert agent.todo_list()["todos"][1]["snoozed_until"] == "2900-01-01T00:00:00Z"
    assert agent.todo_update(todo_id=todo, parent=parent, clear=["not_before"])["revision"] == 2
    assert agent.ids(ready=True) == [todo]
    agent.todo_update(todo_id=todo, clear=["parent_id"])
    assert agent.ids(ready=True) == [parent, todo]
    for wrong in ("next week", "9999-12-31T23:59:59-12:00", "0001-01-01"):
        agent.refused("invalid", "todo_update", todo_id=todo, not_before=wrong)


def test_a_caller_that_waits_gets_a_todo_whose_snooze_ends(agent):
    todo = agent.new_todo(not_before=iso(time.time() + 1.5))
    assert agent.todo_next(wait_seconds=20)["todo"]["id"] == todo


def test_a_duplicate_names_its_original(agent):
    original, todo = agent.new_todo(), agent.new_todo()
    for wrong in (
        {"resolution": "duplicate"},
        {"resolution": "not_planned", "duplicate_of_id": original},
        {"resolution": "not_planned", "completed": False},
    ):
        agent.refused("invalid", "todo_complete", todo_id=todo, **wrong)
    agent.todo_complete(todo_id=todo, duplicate_of_id=original)
    (row,) = agent.todo_list(completed=True)["todos"]
    assert (row["resolution"], row["duplicate_of_id"]) == ("duplicate", original)
