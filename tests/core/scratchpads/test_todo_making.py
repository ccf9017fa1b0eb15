from solo_desktop.core.scratchpads.editing import append_to_scratchpad, create_scratchpad, edit_text
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.todo_making import make_todos
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import load_todos
from solo_desktop.core.undo.undoing import recording, undo_events
from tests.support import refused

TEXT = """Intro

## Plan

- [ ] Sign **tokens**
  with RS256
  - [x] Pick a key
  - A plain item
    - [ ] Rotate it

## Later

> 1. [ ] Fix upstream #999
>    soon
"""
EVERY_LINE = range(100)


def made(person, pad, lines=EVERY_LINE, selection="all"):
    text = load_scratchpad(person, pad.id).content
    return load_todos(person, make_todos(person, pad.id, text, lines, selection).new_ids)


def test_each_task_line_becomes_a_todo_nested_as_the_list_is_and_gets_its_id(person):
    pad = create_scratchpad(person, "Auth", TEXT)
    found = [
        (t.title, t.body, t.status, t.parent_id, t.links[0].section) for t in made(person, pad)
    ]
    assert found == [
        ("Sign tokens", "with RS256\n- A plain item", "open", None, "Plan"),
        ("Pick a key", "", "completed", 1, "Plan"),
        ("Rotate it", "", "open", 1, "Plan"),
        ("Fix upstream #999", "soon", "open", None, "Later"),
    ]
    expected = TEXT
    for number, end in enumerate(["**tokens**", "a key", "Rotate it", "#999"], 1):
        expected = expected.replace(end, f"{end} #{number}")
    assert load_scratchpad(person, pad.id).content == expected


def test_lines_that_have_a_todo_keep_it_and_join_the_family(person):
    pad = create_scratchpad(person, "Auth", TEXT)
    (key,) = made(person, pad, range(6, 7))
    (sign,) = made(person, pad, range(4, 7))
    (rotate,) = made(person, pad, range(8, 9))
    assert load_todos(person, [sign.id])[0].child_ids == (key.id, rotate.id)
    text = load_scratchpad(person, pad.id).content
    assert make_todos(person, pad.id, text, range(9), "") == ([], [sign.id, key.id, rotate.id])
    assert load_scratchpad(person, pad.id).content == text


def test_a_list_deeper_than_todos_nest_and_a_ticked_parent_are_taken(person):
    text = "".join(f"{'  ' * depth}- [{'x' if depth == 1 else ' '}] a\n" for depth in range(7))
    todos = made(person, create_scratchpad(person, "Deep", text))
    assert [todo.parent_id for todo in todos] == [None, 1, 2, 3, 4, 4, 4]
    assert todos[1].status == "completed"


def test_it_is_undone_as_one_step(person):
    pad = create_scratchpad(person, "Auth", TEXT)
    with recording(person.store) as event_ids:
        made(person, pad)
    assert undo_events(person, event_ids).kept == []
    assert (load_scratchpad(person, pad.id).content, list_todos(person).total) == (TEXT, 0)


def test_an_edit_made_meanwhile_is_kept_unless_it_changed_a_selected_line(person):
    pad = create_scratchpad(person, "Auth", "- [ ] One\n- [ ] Two\n")
    edit_text(person, pad.id, "- [ ] One", "# Top\n- [ ] First", expected_revision=1)
    append_to_scratchpad(person, pad.id, "End")
    with refused("conflict", "Select them again"):
        make_todos(person, pad.id, pad.content, range(2), "")
    make_todos(person, pad.id, pad.content, range(1, 2), "")
    assert load_scratchpad(person, pad.id).content == "# Top\n- [ ] First\n- [ ] Two #1\nEnd"


def test_other_text_makes_one_todo_and_stays_as_it_is(person):
    pad, line = create_scratchpad(person, "Auth", TEXT), "word " * 40 + "end"
    (todo,) = made(person, pad, range(2, 3), "- **Decide**\n  by Friday")
    assert (todo.title, todo.body, todo.links[0].section) == ("Decide", "  by Friday", "Plan")
    (todo,) = made(person, pad, range(1), line)
    assert len(todo.title) <= 120 and (todo.body, todo.links[0].section) == (line, "")
    assert load_scratchpad(person, pad.id).revision == 1
