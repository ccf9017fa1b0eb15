from solo_desktop.core.history.watching import Watcher
from solo_desktop.core.leases.claiming import (
    acquire_lease,
    hold_while_open,
    let_go,
    release_lease,
    renew_lease,
)
from solo_desktop.core.leases.picking import NothingReady, next_todo
from solo_desktop.core.sessions.lifecycle import end_session
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from tests.support import refused


def test_a_lease_excludes_other_subagents_of_the_same_connection(add, connect):
    todo, agent = add(), connect("claude")
    agent.do(acquire_lease, todo, agent="worker-a")
    with refused("claimed", "claude · worker-a"):
        agent.do(acquire_lease, todo, agent="worker-b")


def test_a_dead_agents_todo_is_abandoned_and_taken_first(add, person, store, connect):
    first, dying, heir = add(priority="low"), connect("dying"), connect("heir")
    dying.do(next_todo)
    add(priority="high")
    watcher = Watcher(store)
    assert watcher.poll() is None
    dying.die()
    assert watcher.poll() is not None
    assert get_todo(person, first).trouble == "abandoned"
    picked = heir.do(next_todo)
    assert (picked.todo.id, picked.taken_from, picked.todo.trouble) == (first, "dying", None)
    assert [assignee.name for assignee in picked.todo.assignees] == ["heir"]


def test_a_stalled_todo_is_named_but_not_taken_and_its_holder_can_renew(
    add, person, connect, clock
):
    todo, slow, other = add(), connect("slow"), connect("other")
    slow.do(next_todo, ttl=10)
    clock.advance(11)
    assert get_todo(person, todo).trouble == "stalled"
    assert [row.id for row in other.do(next_todo).stalled] == [todo]
    assert not hold_while_open(person, todo)
    assert slow.do(renew_lease, todo).active


def test_a_lease_that_was_taken_over_neither_renews_nor_releases(add, person, connect, clock):
    todo, first, second = add(), connect("first"), connect("second")
    token = first.do(acquire_lease, todo, 10).token
    clock.advance(11)
    second.do(acquire_lease, todo)
    for operation in (renew_lease, release_lease):
        for sent in (token, None):
            with refused("claimed", "second"):
                first.do(operation, todo, sent)
    assert get_todo(person, todo).lease.holder == "second"


def test_any_call_keeps_a_lease_alive_even_one_that_fails(add, person, connect, clock):
    todo, agent = add(), connect("busy")
    agent.do(acquire_lease, todo, 10)
    for _ in range(3):
        clock.advance(8)
        with refused("not_found"):
            agent.do(get_todo, 99)
    assert get_todo(person, todo).lease.holder == "busy"


def test_the_persons_release_gives_the_work_back_and_kills_the_token(add, person, connect):
    todo, agent = add(), connect("worker")
    token = agent.do(next_todo).lease.token
    released = release_lease(person, todo)
    assert (released.status, released.assignees, released.lease) == ("open", (), None)
    with refused("claimed"):
        agent.do(renew_lease, todo, token)


def test_a_caller_known_only_by_name_needs_the_token(add, connect):
    todo, agent = add(), connect("curl", owns_process=False, anonymous=True)
    token = agent.do(acquire_lease, todo).token
    with refused("claimed", "token"):
        agent.do(renew_lease, todo)
    assert agent.do(release_lease, todo, token).lease is None


def test_an_http_lease_outlives_the_server_and_ends_with_its_session(add, person, connect):
    todo, agent = add(), connect("remote", owns_process=False, key="session")
    agent.do(next_todo)
    agent.die()
    assert get_todo(person, todo).lease.holder == "remote"
    connect("remote", owns_process=False, key="session").connection.end()
    assert get_todo(person, todo).trouble == "abandoned"


def test_others_may_edit_under_a_lease_but_complete_only_by_force(add, connect):
    todo, holder, other = add(), connect("holder"), connect("other")
    holder.do(acquire_lease, todo)
    assert other.do(update_todo, todo, priority="high").priority == "high"
    with refused("claimed"):
        other.do(update_todo, todo, status="completed")
    completion = other.do(complete_todo, todo, force=True)
    assert (completion.todo.lease, "holder" in completion.warning) == (None, True)
    with refused("invalid", "Reopen"):
        holder.do(acquire_lease, todo)


def test_the_windows_lease_keeps_agents_off_and_leaves_abandoned_as_it_was(add, person, connect):
    todo, dying, heir = add(), connect("dying"), connect("heir")
    dying.do(next_todo)
    assert not hold_while_open(person, todo)
    dying.die()
    assert hold_while_open(person, todo)
    assert (get_todo(person, todo).lease.holder, get_todo(person, todo).trouble) == (
        "You",
        "abandoned",
    )
    assert isinstance(heir.do(next_todo), NothingReady)
    let_go(person, todo)
    assert heir.do(next_todo).taken_from == "dying"


def test_next_goes_by_priority_then_age_and_skips_what_is_not_the_callers(add, connect):
    agent, other = connect("worker"), connect("other")
    low, medium = add(priority="low"), add()
    add(priority="high", assignee="user")
    add(priority="high", assignee=other.session_id)
    add(priority="high", blocker_ids=[low])
    add(priority="high", status="backlog")
    own = add(assignee=agent.session_id)
    assert [agent.do(next_todo).todo.id for _ in range(3)] == [medium, own, low]
    assert "2 held by or assigned to someone else" in agent.do(next_todo).reason


def test_an_ended_sessions_todo_is_abandoned_though_its_process_lives(add, person, connect):
    todo, agent = add(), connect("thread")
    agent.do(next_todo)
    end_session(person, agent.session_id)
    assert get_todo(person, todo).trouble == "abandoned"
