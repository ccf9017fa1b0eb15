from solo_desktop.core.leases.claiming import acquire_lease, hold_while_open
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.groups import todo_groups
from solo_desktop.core.todos.listing import EVERYTHING, TodoFilter
from solo_desktop.core.todos.model import STATUSES


def test_each_group_is_in_its_own_order(person, add, clock):
    later, started = add(status="backlog"), add(status="in_progress")
    waiting, plain, urgent = add(blocker_ids=[later]), add(), add(priority="high")
    first, second = add(), add()
    for todo_id in (first, second):
        clock.advance(1)
        complete_todo(person, todo_id)
    assert todo_groups(person, EVERYTHING, STATUSES) == [
        ("in_progress", 1, [started]),
        ("open", 3, [urgent, plain, waiting]),
        ("backlog", 1, [later]),
        ("completed", 2, [second, first]),
    ]


def test_a_group_that_is_not_listed_is_only_counted_and_an_empty_one_is_left_out(person, add):
    add(tags=["x"]), add(status="completed", tags=["x"]), add(status="in_progress")
    later = add(status="backlog", tags=["x"])
    assert todo_groups(person, TodoFilter(tags=["x"]), ["backlog"]) == [
        ("open", 1, []),
        ("backlog", 1, [later]),
        ("completed", 1, []),
    ]


def test_a_number_finds_that_todo_alone_and_only_in_this_project(person, other_project, add):
    sought = add(status="backlog")
    add(f"Follows #{sought}")
    wanted = TodoFilter(query=f"#{sought}")
    assert todo_groups(person, wanted, STATUSES) == [("backlog", 1, [sought])]
    assert todo_groups(other_project, wanted, STATUSES) == []


def test_the_todo_that_the_person_has_open_is_still_ready(person, add, connect):
    shown, free, taken = add(), add(), add()
    add(blocker_ids=[free]), add(status="backlog")
    hold_while_open(person, shown)
    connect("agent").do(acquire_lease, taken)
    assert todo_groups(person, TodoFilter(ready=True), STATUSES) == [("open", 2, [shown, free])]
