import pytest

from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.history.describing import describe
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.limits import DEPTH
from solo_desktop.core.todos import bulk
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo, plan_todos
from solo_desktop.core.todos.editing import add_blocker, update_todo
from solo_desktop.core.todos.listing import TodoFilter, todo_ids
from solo_desktop.core.todos.loading import load_todo, load_todos
from solo_desktop.core.todos.removing import delete_todo, delete_todos, restore_todo, transfer_todo
from solo_desktop.core.trash import empty_trash, list_trash
from solo_desktop.core.undo.undoing import recording, undo_events
from tests.support import refused

EPIC, FIRST, SECOND, DETAIL = 1, 2, 3, 4


@pytest.fixture(autouse=True)
def family(person):
    plan = [
        NewTodo("Epic", key="epic"),
        NewTodo("First", key="first", parent="epic"),
        NewTodo("Second", key="second", parent="epic", after=["first"]),
        NewTodo("Detail", parent="second"),
    ]
    plan_todos(person, plan)


def ready(scope):
    return todo_ids(scope, TodoFilter(ready=True))


def ties(scope):
    return {t.id: (t.parent_id, t.blocker_ids) for t in load_todos(scope, todo_ids(scope))}


def test_a_family_is_worked_through_from_the_bottom_and_its_top_comes_last(person, connect):
    agent = connect("worker")
    with refused("blocked", "0 of 2 are completed"):
        agent.do(complete_todo, EPIC)
    with refused("blocked", "waits on #2, through its parent"):
        agent.do(next_todo, DETAIL)
    for todo_id, freed in ((FIRST, [DETAIL]), (DETAIL, [SECOND]), (SECOND, [EPIC]), (EPIC, [])):
        assert ready(person) == [todo_id]
        assert agent.do(complete_todo, todo_id).unblocked_ids == freed


def test_an_ancestor_in_the_backlog_stops_new_work_but_not_its_completion(person, connect):
    agent = connect("worker")
    update_todo(person, EPIC, status="backlog")
    assert ready(person) == []
    with refused("blocked", "part of #1, which is in the backlog"):
        agent.do(next_todo, FIRST)
    assert agent.do(complete_todo, FIRST).unblocked_ids == []
    update_todo(person, EPIC, status="open")
    assert ready(person) == [DETAIL]


def test_a_subtask_is_picked_with_the_highest_priority_above_it(person, add):
    urgent, later = add(priority="high"), add(priority="high")
    update_todo(person, FIRST, priority="low")
    assert ready(person) == [urgent, later, FIRST]
    update_todo(person, EPIC, priority="high")
    assert ready(person) == [FIRST, urgent, later]


def test_the_cycle_rule_covers_parents_and_blockers_together(person, add):
    outside = add(blocker_ids=[EPIC])
    with refused("cycle", "#4 → #5 → #1 → #3 → #4", "A parent waits on its subtasks"):
        add_blocker(person, DETAIL, outside)
    with refused("cycle", "#1 → #2 → #1"):
        add_blocker(person, EPIC, FIRST)
    with refused("cycle", "#1 cannot be a subtask of #4"):
        update_todo(person, EPIC, parent_id=DETAIL)
    with refused("cycle", "#1 → #1"):
        update_todo(person, EPIC, parent_id=EPIC)
    with refused("cycle"):
        update_todo(person, outside, parent_id=EPIC)
    with refused("cycle"):
        add(parent_id=EPIC, blocker_ids=[outside])
    with refused("cycle", "Drop one `after` or `parent`"):
        plan_todos(person, [NewTodo("a", key="a", after=["b"]), NewTodo("b", key="b", parent="a")])


def test_nesting_is_limited_however_it_comes_about(person, add):
    chain = [add()]
    while len(chain) < DEPTH:
        chain.append(add(parent_id=chain[-1]))
    with refused("too_large", f"limit is {DEPTH}"):
        add(parent_id=chain[-1])
    with refused("too_large"):
        update_todo(person, EPIC, parent_id=chain[-3])
    backwards = [NewTodo("t", key=f"k{n}", parent=f"k{n + 1}") for n in range(DEPTH)]
    with refused("too_large", "No todo was created"):
        plan_todos(person, [*backwards, NewTodo("top", key=f"k{DEPTH}")])


def test_a_parent_must_be_in_the_same_project(person, other_project):
    with refused("not_found"):
        create_todo(other_project, NewTodo("Stray", parent_id=EPIC))
    with refused("invalid", "use parent_id"):
        plan_todos(person, [NewTodo("Stray", parent="1")])


def test_a_plan_may_hold_a_family_that_is_already_completed(person):
    done = {"status": "completed"}
    ids = plan_todos(person, [NewTodo("a", key="a", **done), NewTodo("b", parent="a", **done)])
    assert {todo.status for todo in load_todos(person, ids.values())} == {"completed"}


def test_completing_and_reopening_change_only_the_todo_itself(person):
    with refused("blocked", "#1 still waits on #2, #3"):
        bulk.set_status(person, [EPIC], "completed")
    bulk.set_status(person, [EPIC, FIRST, SECOND, DETAIL], "completed")
    update_todo(person, FIRST, status="open")
    epic = load_todo(person, EPIC)
    assert (epic.status, epic.subtasks_done, ready(person)) == ("completed", 1, [FIRST])


def test_a_deleted_parent_takes_its_subtasks_and_brings_back_those_that_it_took(person, add):
    whole = ties(person)
    earlier = add(parent_id=EPIC)
    delete_todo(person, earlier)
    delete_todo(person, EPIC)
    assert ties(person) == {}
    restore_todo(person, EPIC)
    assert ties(person) == whole
    assert restore_todo(person, earlier).parent_id == EPIC


def test_a_family_stays_while_another_todo_waits_on_a_member_or_an_agent_asks(person, add, connect):
    with refused("in_use", "while it has subtasks: #2, #3"):
        connect("worker").do(delete_todo, EPIC, expected_revision=1)
    add(blocker_ids=[DETAIL])
    with refused("in_use", "#4 cannot be deleted while #5 waits"):
        delete_todo(person, EPIC)
    assert list_trash(person) == []


def test_a_subtask_restored_alone_stands_alone_until_its_parent_is_back(person):
    delete_todo(person, SECOND)
    assert restore_todo(person, DETAIL).parent_id is None
    assert DETAIL in ready(person)
    restore_todo(person, SECOND)
    assert (load_todo(person, DETAIL).parent_id, ready(person)) == (SECOND, [FIRST])


def test_emptying_the_trash_leaves_a_restored_subtask_without_a_parent(person):
    delete_todo(person, EPIC)
    restore_todo(person, DETAIL)
    empty_trash(person)
    assert ties(person) == {DETAIL: (None, ())}


def test_a_todo_whose_return_would_close_a_cycle_comes_back_without_its_parent(person):
    delete_todos(person, [SECOND])
    restore_todo(person, DETAIL)
    update_todo(person, EPIC, parent_id=DETAIL)
    assert restore_todo(person, SECOND).parent_id is None
    assert "took this out of #1" in map(describe, list_activity(person))


@pytest.mark.parametrize("how", ["deleted", "moved"])
def test_a_family_that_left_comes_back_whole_by_undo(person, other_project, how):
    whole = ties(person)
    with recording(person.store) as written:
        if how == "moved":
            transfer_todo(person, EPIC, other_project.project_id)
        else:
            delete_todo(person, EPIC)
    for expected in ({}, whole, {}, whole):
        assert ties(person) == expected
        assert ties(other_project) == (whole if how == "moved" and not expected else {})
        outcome = undo_events(person, written)
        assert outcome.kept == []
        written = outcome.event_ids


def test_a_subtask_moved_by_itself_leaves_its_parent(person, other_project):
    assert transfer_todo(person, SECOND, other_project.project_id).parent_id is None
    assert (load_todo(person, EPIC).child_ids, ready(other_project)) == ((FIRST,), [DETAIL])


def test_a_todo_records_what_its_agent_held_when_it_was_created(person, connect, add):
    agent, other = connect("worker"), add()
    assert agent.do(create_todo, NewTodo("Before any claim")).discovered_from_id is None
    agent.do(next_todo, other)
    agent.do(next_todo, FIRST)
    found = agent.do(create_todo, NewTodo("A bug"))
    (planned,) = agent.do(plan_todos, [NewTodo("Another")]).values()
    assert found.discovered_from_id == load_todo(person, planned).discovered_from_id == FIRST
    assert agent.do(create_todo, NewTodo("By a subagent"), agent="scout").discovered_from_id is None
