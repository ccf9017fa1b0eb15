import pytest

from solo_desktop.core.leases.claiming import acquire_lease
from solo_desktop.core.scratchpads.checklists import (
    current_step,
    steps_in,
    unticked_boxes,
    with_remarks,
)
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.plan_lines import write_checklist
from solo_desktop.core.todos.creating import NewTodo, create_todo, plan_todos
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.removing import delete_todo

TEXT = """- [ ] Epic #1
  - [ ] Done #2
  - [ ] Dropped #3
  - [ ] Blocked #4
  - [x] Reopened #5
  - [ ] Free #6
- [ ] Upstream #999
"""


@pytest.fixture
def plan(person):
    subtasks = [{"status": "completed"}, {}, {"after": ["5"]}, {}, {}]
    plan_todos(person, [NewTodo("a"), *(NewTodo("b", parent="0", **each) for each in subtasks)])
    drop_todo(person, 3)


def shown(scope, text):
    steps = steps_in(scope, text)
    return with_remarks(text, steps, current_step(scope, steps))


def test_a_box_follows_its_todo_and_the_current_step_is_one_that_can_be_worked_on(person, plan):
    assert shown(person, TEXT).split("\n") == [
        "- [ ] Epic #1",
        "  - [ ] Done #2  ← done",
        "  - [ ] Dropped #3  ← not planned",
        "  - [ ] Blocked #4  ← blocked",
        "  - [x] Reopened #5  ← open, current step",
        "  - [ ] Free #6",
        "- [ ] Upstream #999",
        "",
    ]


def test_an_agent_s_current_step_is_the_one_that_it_holds(connect, plan):
    worker = connect("worker")
    worker.do(acquire_lease, 6)
    assert "Free #6  ← in progress, current step" in worker.do(shown, TEXT)


def test_a_review_counts_a_dropped_todo_as_unticked(person, plan):
    assert unticked_boxes(person, TEXT) == [
        *("Epic #1", "Dropped #3 (not planned)", "Blocked #4 (blocked)", "Reopened #5 (open)"),
        *("Free #6", "Upstream #999"),
    ]


@pytest.mark.parametrize("line", ["a #1 b", "a#1", "a `#1`", r"a \#1", "a (#1)", "a #01", "a #2"])
def test_only_a_last_word_that_names_a_todo_here_ties_a_box(person, other_project, line):
    create_todo(person, NewTodo("Here"))
    create_todo(other_project, NewTodo("Elsewhere"))
    assert [bool(step.todo) for step in steps_in(person, f"- [ ] {line}\n- [ ] #1 ")] == [
        *(False, True)
    ]


def test_a_box_is_ordinary_while_its_todo_is_in_the_trash_or_not_to_be_seen(person):
    todo = create_todo(person, NewTodo("a", status="completed"))
    assert unticked_boxes(person._replace(groups={"scratchpads"}), "- [ ] a #1") == ["a #1"]
    delete_todo(person, todo.id, expected_revision=todo.revision)
    assert unticked_boxes(person, "- [ ] a #1") == ["a #1"]


def test_a_plan_s_ids_go_on_the_lines_that_have_their_titles_or_on_new_ones(person):
    pad = create_scratchpad(person, "Plan", "- [x] Pay\n- [ ] **Pay**\n\n## Steps\n\n## Risks\n")
    todos = [NewTodo("Cart", parent="epic"), NewTodo("Checkout", key="epic"), NewTodo("Pay")]
    ids = list(plan_todos(person, todos).values())
    assert write_checklist(person, pad.id, "Steps", ids).content == (
        "- [x] Pay\n- [ ] **Pay** #3\n\n## Steps\n- [ ] Checkout #2\n  - [ ] Cart #1\n\n## Risks\n"
    )
