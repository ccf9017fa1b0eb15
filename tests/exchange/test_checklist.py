from solo_desktop.core.bundles.dumping import dump_project
from solo_desktop.core.scratchpads.editing import append_to_scratchpad, edit_lines
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.undo.undoing import recording, undo_events
from solo_desktop.exchange.exporting import export_project
from tests.exchange.sample_files import run_import, todos, write

SPEC_KIT = """# Tasks: Cart

## Phase 1: Setup

- [X] T001 Create the project
- [ ] T002 [P] Add `lint` rules

## Phase 2: Cart

```
- [ ] Only an example
```

- [ ] T003 [US1] Store the cart
- [ ] T004 [US1] Show the cart (depends on T001-T003)
"""
KIRO = """# Implementation Plan

- [-] 1. Store the cart
  - Use one table
  - _Requirements: 1.1_
  - [x] 1.1 Write the schema
  - [ ]* 1.2 Test the schema
- [ ] 2. Show the cart
- [~] 2.1 Draw a row
"""


def as_todos(person, path, text):
    return run_import(person, write(path, text), as_todos=True)


def contents(person):
    return [pad.content for pad in dump_project(person).scratchpads]


def test_spec_kit_tasks_keep_their_order_sections_ticks_and_blockers(person, tmp_path):
    assert as_todos(person, tmp_path / "tasks.md", SPEC_KIT).skipped == []
    stored = dump_project(person).todos
    assert [(t.title, t.status, t.links[0].section, len(t.blockers)) for t in stored] == [
        ("T001 Create the project", "completed", "Phase 1: Setup", 0),
        ("T002 [P] Add lint rules", "open", "Phase 1: Setup", 0),
        ("T003 [US1] Store the cart", "open", "Phase 2: Cart", 0),
        ("T004 [US1] Show the cart (depends on T001-T003)", "open", "Phase 2: Cart", 3),
    ]
    (text,) = contents(person)
    assert "- [X] T001 Create the project #1\n- [ ] T002 [P] Add `lint` rules #2\n" in text
    assert "- [ ] Only an example\n" in text


def test_kiro_tasks_nest_by_indent_or_number_and_its_own_boxes_are_read(person, tmp_path):
    as_todos(person, tmp_path / "tasks.md", KIRO)
    stored = [get_todo(person, number) for number in range(1, 6)]
    assert [(todo.title, todo.status, todo.parent_id) for todo in stored] == [
        ("1. Store the cart", "in_progress", None),
        ("1.1 Write the schema", "completed", 1),
        ("1.2 Test the schema (optional)", "open", 1),
        ("2. Show the cart", "open", None),
        ("2.1 Draw a row", "open", 4),
    ]
    assert stored[0].body == "- Use one table\n- _Requirements: 1.1_"
    assert "\n  - [ ] 1.2 Test the schema (optional) #3\n" in contents(person)[0]


def test_a_mark_that_could_mean_several_things_goes_to_backlog(person, tmp_path):
    as_todos(person, tmp_path / "TODO.md", "- [-] Dropped, or begun\n")
    assert [(row.status, row.tags) for row in todos(person).values()] == [("backlog", ("[-]",))]


def test_boxes_are_found_however_they_are_spaced(person, tmp_path):
    text = "-[ ] a\n- [] b\n- [x]**c**\n-\xa0[\xa0]\xa0d\n- [x](https://example.com)\n"
    plan = as_todos(person, tmp_path / "TODO.md", text)
    assert [(todo.title, todo.status == "completed") for todo in plan.todos] == [
        *(("a", False), ("b", False), ("c", True), ("d", False))
    ]
    assert contents(person)[0].startswith("- [ ] a #1\n- [ ] b #2\n- [x] **c** #3\n- [ ] d #4\n")


def test_a_file_that_came_in_as_a_scratchpad_gets_its_ids_even_after_an_edit(person, tmp_path):
    path = write(tmp_path / "TODO.md", "- [ ] Same\n- [ ] Same\n- [ ] Gone\n")
    run_import(person, path)
    edit_lines(person, 1, 2, 1, "- [ ] Mine\n", expected_revision=1)
    edit_lines(person, 1, 0, 0, "# Todo\n", expected_revision=2)
    run_import(person, path, as_todos=True)
    assert contents(person) == ["# Todo\n- [ ] Same #1\n- [ ] Same #2\n- [ ] Mine\n"]
    before = dump_project(person)
    assert not run_import(person, path, as_todos=True).adds_anything
    assert dump_project(person) == before


def test_an_edited_file_adds_only_its_new_tasks(person, tmp_path):
    as_todos(person, tmp_path / "TODO.md", "- [ ] One\n")
    plan = as_todos(person, tmp_path / "TODO.md", "- [ ] Two\n\n## Done\n\n- [x] One\n")
    assert [todo.title for todo in plan.todos] == ["Two"]
    assert contents(person)[1] == "- [ ] Two #2\n\n## Done\n\n- [x] One #1\n"


def test_two_features_may_have_the_same_task(person, tmp_path):
    for feature in ("cart", "pay"):
        write(tmp_path / f"repo/.kiro/specs/{feature}/tasks.md", f"# {feature}\n- [ ] 1. Set up")
    assert len(run_import(person, tmp_path / "repo", as_todos=True).todos) == 2
    assert contents(person) == ["# cart\n- [ ] 1. Set up #1", "# pay\n- [ ] 1. Set up #2"]


def test_an_exported_checklist_follows_its_todos_to_their_new_ids(person, other_project, tmp_path):
    as_todos(person, tmp_path / "TODO.md", "- [ ] One\n- [ ] Two\n")
    unlinked = create_todo(person, NewTodo("Has a pull request's number"))
    append_to_scratchpad(person, 1, f"- [ ] Merge #{unlinked.id}\n")
    run_import(other_project, export_project(person, tmp_path / "out").path)
    assert contents(other_project) == ["- [ ] One #4\n- [ ] Two #5\n- [ ] Merge #3\n"]


def test_the_import_is_undone_whole(person, tmp_path):
    with recording(person.store) as event_ids:
        as_todos(person, tmp_path / "tasks.md", KIRO)
    assert undo_events(person, event_ids).kept == []
    assert (todos(person), contents(person)) == ({}, [])
