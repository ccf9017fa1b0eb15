import pytest

from solo_desktop.core.context.block import context_block
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.search.relevant import bearing_on
from solo_desktop.core.search.similar import similar_todos
from solo_desktop.core.todos.brief import Brief
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.questions import answer, ask

DEAD_END = "Tried keeping carts in Redis. Eviction dropped live carts. Fix the test first."


def brief(person, todo_id):
    return Brief(person, get_todo(person, todo_id)).text(20_000)[0]


@pytest.mark.parametrize(
    ("text", "speaks"),
    [
        ("Move the carts to Redis", True),
        ("Move the carts to Redis. " + "Follow our conventions, and mention packages. " * 3, True),
        ("fix the test first", False),
        ("Is Redis written in C?", False),
        ("Plan a trip to Lisbon with live music, golf carts, markets, trams and museums", False),
        ("", False),
    ],
)
def test_even_a_project_of_one_note_speaks_only_for_a_strong_match(person, text, speaks):
    write_note(person, "dead-end", DEAD_END)
    assert bool(bearing_on(person, text)) == speaks


def test_words_that_are_far_apart_or_in_a_state_note_are_not_offered(person, connect):
    create_scratchpad(person, "Long", "Carts.\n\n" + "Other matters. " * 90 + "\n\nRedis.")
    connect("ada").do(write_note, "state", DEAD_END)
    assert bearing_on(person, "Move the carts to Redis") == []


def test_a_brief_adds_three_findings_and_none_that_it_has_already(person, add):
    source = create_scratchpad(person, "Source", "Carts belong in Redis.")
    blocker = add("Install Redis for carts")
    complete_todo(person, blocker, comment="Installed.")
    for number in range(4):
        add(f"Monitor Redis carts {number}", body="Some day")
    todo = create_todo(
        person, NewTodo("Move carts to Redis", scratchpad_id=source.id, blocker_ids=[blocker])
    )
    assert "May be related" not in brief(person, todo.id)
    write_note(person, "dead-end", DEAD_END)
    complete_todo(person, add("Redis carts trial"), comment="Too slow.")
    answer(person, ask(person, "Redis for carts?").id, "Only with persistence.")
    text = brief(person, todo.id)
    for part in ("note dead-end", DEAD_END, "Too slow.", "Only with persistence."):
        assert text.count(part) == 1
    write_note(person, "another", DEAD_END)
    assert brief(person, todo.id).count("May be related") == 3


def test_similar_todos_are_unfinished_or_recent_and_in_this_project(
    person, other_project, add, clock
):
    old, _ = add("Export orders as CSV"), add("Add a login page")
    complete_todo(person, old)
    assert [each.id for each in similar_todos(person, "CSV export of orders")] == [old]
    clock.advance(31 * 86_400)
    assert similar_todos(person, "CSV export of orders") == []
    assert [each.title for each in similar_todos(person, "Login pages")] == ["Add a login page"]
    for title in ("Add a logout page", "Add a wishlist", "?!"):
        assert similar_todos(person, title) == []
    assert similar_todos(other_project, "Add a login page") == []


def test_the_block_has_the_latest_answers_and_completions(person, add, clock):
    for number in range(5):
        clock.advance(60)
        answer(person, ask(person, f"Question {number}").id, f"Answer {number}")
        complete_todo(person, add(f"Work {number}"))
    block = context_block(person)
    order = ["latest answers", "> Answer 4", "> Answer 2", "Completed last", "Work 4", "Work 2"]
    assert sorted(order, key=block.index) == order
    assert [text for text in ("Answer 1", "Work 1") if text in block] == []


def test_the_block_points_to_the_state_of_the_session_that_ended_last(person, connect, clock):
    long_lived, brief_visit = connect("ada"), connect("bob")
    for agent in (long_lived, brief_visit):
        clock.advance(60)
        agent.do(write_note, "state", "snapshot")
    brief_visit.die()
    clock.advance(600)
    long_lived.do(create_todo, NewTodo("More work"))
    long_lived.die()
    assert "note_read state/ada" in connect("new").do(context_block)
