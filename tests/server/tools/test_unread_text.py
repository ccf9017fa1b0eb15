"""An agent cannot replace text that it was not given."""

import pytest

from solo_desktop.core.scratchpads.editing import update_scratchpad
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import load_todo

LONG = "".join(f"Line {number} of a body that needs several pages.\n" for number in range(1400))
GLANCES = {
    "list": lambda agent: agent.todo_list(),
    "rich list": lambda agent: agent.todo_list(response_mode="rich"),
    "tag": lambda agent: agent.todo_update(id=1, add_tags=["x"]),
    "assign": lambda agent: agent.todo_assign(id=1),
    "link": lambda agent: agent.todo_link(id=1, url="https://example.test"),
}


@pytest.mark.parametrize("glance", GLANCES.values(), ids=GLANCES)
@pytest.mark.parametrize("editor", ["person", "agent"])
def test_an_edit_made_after_the_reading_is_not_lost(agent, other, person, glance, editor):
    body = agent.todo_get(id=other.new_todo(body="one"))["body"]
    if editor == "person":
        update_todo(person, 1, body="one\ntwo")
    else:
        other.todo_update(id=1, body="one\ntwo")
    glance(agent)
    agent.refused("conflict", "todo_update", id=1, body=f"{body}\nthree")
    agent.todo_update(id=1, body=agent.todo_get(id=1)["body"] + "\nthree")
    assert load_todo(person, 1).body == "one\ntwo\nthree"


def test_a_rename_is_not_lost_after_a_small_edit(agent, person):
    agent.new_todo("Old")
    update_todo(person, 1, title="The person's")
    agent.todo_update(id=1, add_tags=["x"])
    agent.refused("conflict", "todo_update", id=1, title="Old, and more")


def test_the_persons_body_is_not_replaced_or_cleared_from_a_list_row(agent, person):
    create_todo(person, NewTodo("Ship", "The person's words"))
    agent.todo_list()
    agent.refused("conflict", "todo_update", id=1, body="Mine")
    agent.refused("conflict", "todo_update", id=1, clear=["body"])
    assert "warning" not in agent.todo_update(id=1, body="Mine", expected_revision=1)


def test_another_agents_unread_body_is_replaced_with_a_warning(agent, other):
    other.new_todo(body="Its words")
    agent.todo_list()
    assert "had not read" in agent.todo_update(id=1, body="Mine")["warning"]
    assert "warning" not in agent.todo_update(id=1, body="Mine again")


@pytest.mark.parametrize("guard", [{}, {"expected_revision": 1}])
@pytest.mark.parametrize("body", [LONG, "x" * 65_000], ids=["lines", "one line"])
def test_one_page_is_not_written_back_as_the_whole(agent, person, body, guard):
    page = agent.todo_get(id=agent.new_todo(body=body))
    agent.refused("conflict", "todo_update", id=1, body=page["body"] + "Done", **guard)
    text = page["body"]
    while page.get("partial"):
        page = agent.todo_get(id=1, offset=page["next_offset"], column=page.get("next_column"))
        text += page["body"]
    agent.todo_update(id=1, body=text[:1000], **guard)
    assert load_todo(person, 1).body == body[:1000]


def test_a_section_is_not_written_back_as_the_whole_scratchpad(join, person):
    agent = join(listing="all")
    pad = agent.new_pad(f"## Goal\nShip the export by Friday.\n## Log\n{LONG}")
    goal = agent.scratchpad_get(id=pad, section="Goal")["content"]
    write = {"scratchpad_id": pad, "name": "Plan", "expected_revision": 1}
    agent.refused("conflict", "scratchpad_write", content=f"{goal}And test it.\n", **write)
    assert agent.scratchpad_write(content="A fresh start", **write)["revision"] == 2


@pytest.mark.parametrize("reading", [{"mode": "headings"}, {"section": "A"}, {"limit": 1}])
def test_part_of_a_note_does_not_count_as_the_persons_edit_read(agent, person, reading):
    agent.note_write(key="plan", content="## A\none\n")
    update_scratchpad(person, 1, content="## A\none\n## B\nthe person's\n")
    agent.scratchpad_get(id=1, **reading)
    agent.refused("conflict", "note_write", key="plan", content="new")
    agent.note_read(key="plan")
    agent.note_write(key="plan", content="new")
