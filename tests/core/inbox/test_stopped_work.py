import pytest

from solo_desktop.core.inbox.needs_you import needs_you
from solo_desktop.core.inbox.stopped_work import extend_lease, put_back
from solo_desktop.core.leases.claiming import WORK_TTL, acquire_lease
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import update_project
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from tests.support import refused


def stalled(person, agent, clock):
    todo = create_todo(person, NewTodo("Build"))
    agent.do(acquire_lease, todo.id, 60)
    agent.do(update_todo, todo.id, status="in_progress")
    clock.advance(600)
    return todo.id


def test_more_time_lasts_a_while_and_is_only_for_a_stalled_agent(person, connect, clock):
    ada = connect("ada")
    todo_id = stalled(person, ada, clock)
    (item,) = needs_you(person.store)
    assert (item.reason, item.agent, round((clock() - item.since) / 60)) == ("stalled", "ada", 10)
    with refused("forbidden"):
        connect("bob").do(extend_lease, todo_id)
    extend_lease(person, todo_id)
    assert needs_you(person.store) == []
    clock.advance(WORK_TTL + 1)
    assert get_todo(person, todo_id).trouble == "stalled"
    ada.die()
    with refused("invalid", "no longer stalled"):
        extend_lease(person, todo_id)


def test_an_agent_that_has_just_left_was_last_heard_just_now(person, connect, clock):
    ada = connect("ada")
    create_todo(person, NewTodo("Build"))
    ada.do(next_todo)
    ada.connection.end()
    ada.die()
    (item,) = needs_you(person.store)
    assert (item.reason, round((clock() - item.since) / 60)) == ("abandoned", 0)


def test_a_todo_that_is_put_back_is_ready_however_it_was_claimed(person, connect, clock):
    todo = put_back(person, stalled(person, connect("ada"), clock))
    assert todo.is_ready and todo.claim.of_agent is None


def test_the_person_keeps_what_they_shelve_and_not_what_they_leave_to_agents(person):
    todo = create_todo(person, NewTodo("Docs", assignee="user"))
    assert put_back(person, todo.id, to_backlog=True).assignee_ids == (0,)
    assert put_back(person, todo.id).assignee_ids == ()


@pytest.mark.parametrize("review", [False, True])
def test_work_that_was_finished_meanwhile_is_not_put_back(person, connect, clock, review):
    update_project(person, review=review)
    ada = connect("ada")
    todo_id = stalled(person, ada, clock)
    ada.do(complete_todo, todo_id)
    with refused("invalid", "finished"):
        put_back(person, todo_id)
