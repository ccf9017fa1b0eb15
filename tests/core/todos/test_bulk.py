from functools import partial

from solo_desktop.core.todos import bulk
from solo_desktop.core.todos.creating import NewTodo
from solo_desktop.core.todos.editing import add_blocker
from solo_desktop.core.todos.listing import todo_ids
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.removing import delete_todo
from tests.support import refused


def statuses(scope, *ids):
    return [row.status for row in todo_rows(scope, ids)]


def test_a_todo_is_completed_together_with_its_blocker_in_any_order(person, add):
    blocker = add()
    waiting = add(blocker_ids=[blocker])
    bulk.set_status(person, [waiting, blocker], "completed")
    assert statuses(person, waiting, blocker) == ["completed", "completed"]


def test_a_blocker_outside_the_selection_stops_them_all_unless_forced(person, add):
    outside, inside = add(), add()
    ids = [inside, add(blocker_ids=[inside, outside]), add(blocker_ids=[outside])]
    with refused("blocked", "#3, #4 still wait on #1."):
        bulk.set_status(person, ids, "completed")
    assert statuses(person, *ids) == ["open"] * 3
    bulk.set_status(person, ids, "completed", force=True)
    assert statuses(person, outside, *ids) == ["open", *["completed"] * 3]


def test_blockers_stop_neither_another_status_nor_a_todo_that_is_completed_already(person, add):
    waiting, free = add(blocker_ids=[add()]), add()
    bulk.set_status(person, [waiting], "in_progress")
    assert statuses(person, waiting) == ["in_progress"]
    bulk.set_status(person, [waiting], "completed", force=True)
    bulk.set_status(person, [waiting, free], "completed")
    assert statuses(person, free) == ["completed"]


def test_an_agent_cannot_use_it_to_pass_a_lease(add, connect):
    with refused("forbidden"):
        connect("agent").do(bulk.set_status, [add()], "completed")


def test_deleted_todos_are_passed_over_until_none_is_left(person, add):
    gone, stays = add(), add()
    delete_todo(person, gone)
    bulk.set_status(person, [gone, stays], "backlog")
    assert statuses(person, stays) == ["backlog"]
    with refused("not_found", "#1 can no longer be found"):
        bulk.set_status(person, [gone], "backlog")


def test_one_refusal_takes_back_the_changes_before_it(person, add):
    first, second = add(), add()
    with refused("cycle"):
        bulk.change_each(person, [first, second], partial(add_blocker, person, blocker_id=second))
    assert load_todo(person, first).blocker_ids == ()


def test_toggling_reopens_only_when_all_are_completed(person, add):
    done, unfinished = add(status="completed"), add()
    assert bulk.toggled_status(person, [done, unfinished]) == "completed"
    assert bulk.toggled_status(person, [done]) == "open"


def test_a_pasted_list_gives_a_todo_for_each_line():
    text = "- [ ] First\r\n\r\n* [x] Second\n3. Third\n-\n-1 is no marker\n"
    todos = bulk.todos_of_list(text, NewTodo("", status="backlog", tags=("db",)))
    assert [(todo.title, todo.status) for todo in todos] == [
        ("First", "backlog"),
        ("Second", "completed"),
        ("Third", "backlog"),
        ("-1 is no marker", "backlog"),
    ]
    assert {todo.tags for todo in todos} == {("db",)}


def test_a_paste_is_added_whole_or_not_at_all(person):
    with refused("too_large", "in parts"):
        bulk.create_todos(person, [NewTodo("One")] * (bulk.MOST_AT_ONCE + 1))
    with refused("too_large"):
        bulk.create_todos(person, [NewTodo("One"), NewTodo("x" * 501)])
    assert todo_ids(person) == []
    assert bulk.create_todos(person, [NewTodo("One"), NewTodo("Two")]) == [1, 2]
