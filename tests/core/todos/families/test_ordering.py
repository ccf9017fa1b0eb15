import random

from solo_desktop.core.history.watching import Watcher
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.families.ordering import place_todos
from solo_desktop.core.todos.listing import TodoFilter, count_todos, todo_ids
from tests.support import refused


def test_any_run_of_moves_gives_the_order_that_a_list_would_have(person, add):
    chance, order = random.Random(1), [add() for _ in range(6)]
    with person.write():
        for _ in range(300):
            sibling, *moving = chance.sample(order, chance.randint(2, 4))
            side = chance.choice(["before", "after"])
            place_todos(person, moving, side, sibling)
            order = [each for each in order if each not in moving]
            at = order.index(sibling) + (side == "after")
            order[at:at] = moving
            assert todo_ids(person) == order
    assert [*order, add()] == todo_ids(person)


def test_subtasks_are_picked_in_the_place_of_their_parent(person, add, connect):
    one, other = add(), add()
    of_other, of_one = add(parent_id=other), add(parent_id=one)
    assert todo_ids(person, TodoFilter(ready=True)) == [of_one, of_other]
    place_todos(person, [other], "before", one)
    assert connect("worker").do(next_todo).todo.id == of_other
    with refused("invalid", "different parents"):
        place_todos(person, [of_one], "before", of_other)


def test_a_snooze_covers_a_family_and_its_end_is_news(person, add, connect, clock):
    agent, epic = connect("worker"), add(not_before=clock() + 30)
    child = add(parent_id=epic)
    assert "1 blocked, 1 snoozed" in agent.do(next_todo).reason
    assert count_todos(person, TodoFilter(ready=True))["open"] == 0
    watcher = Watcher(person.store)
    assert watcher.poll() is None
    clock.advance(31)
    assert watcher.poll() is not None
    assert agent.do(next_todo).todo.id == child


def test_a_snoozed_todo_that_was_abandoned_is_left_alone(person, add, connect, clock):
    todo_id, gone = add(), connect("gone")
    gone.do(next_todo)
    gone.die()
    update_todo(person, todo_id, not_before=clock() + 30)
    assert connect("worker").do(next_todo).reason.startswith("No todo is ready")
