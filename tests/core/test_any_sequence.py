"""Whatever people and agents do, in whatever order, the rules hold."""

from contextlib import suppress
from graphlib import TopologicalSorter
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.leases.claiming import acquire_lease, release_lease, renew_lease
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import add_project, update_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.search.searching import search
from solo_desktop.core.todos.completing import approve, complete_todo, send_back
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import add_blocker, remove_blocker, update_todo
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.removing import delete_todos, restore_todo, transfer_todo
from solo_desktop.core.undo.undoing import undo_events, undo_session
from solo_desktop.errors import SoloError
from tests.support import make_checkout

TODOS = 4
BY_AGENTS = {
    "block": add_blocker,
    "unblock": remove_blocker,
    "complete": lambda scope, todo, _: complete_todo(scope, todo),
    "reopen": lambda scope, todo, _: update_todo(scope, todo, status="open"),
    "acquire": lambda scope, todo, _: acquire_lease(scope, todo, 60),
    "renew": lambda scope, todo, _: renew_lease(scope, todo),
    "release": lambda scope, todo, _: release_lease(scope, todo),
    "next": lambda scope, *_: getattr(next_todo(scope, ttl=60), "lease", None),
}
BY_THE_PERSON = ("delete", "restore", "transfer", "undo", "undo", "undo session", "review", "wait")
STEPS = st.tuples(
    st.sampled_from([*BY_AGENTS, "block", "block", *BY_THE_PERSON]),
    st.integers(0, 1),
    *[st.integers(0, TODOS - 1)] * 2,
)
NAMES = count()


def check_blocked_and_ready(person):
    todos = {row.id: get_todo(person, row.id) for row in list_todos(person).items}
    TopologicalSorter({todo.id: todo.blocker_ids for todo in todos.values()}).prepare()
    unfinished = {todo.id for todo in todos.values() if todo.status != "completed"}
    blocked = {todo.id for todo in todos.values() if unfinished.intersection(todo.blocker_ids)}
    ready = {t.id for t in todos.values() if t.status == "open" and t.lease is None} - blocked
    assert all(todos.keys() >= set(todo.blocker_ids) for todo in todos.values())
    assert all(t.status == "in_progress" and not t.lease for t in todos.values() if t.in_review)
    # Work is only ever started by a claim here, so someone must be accountable for it.
    started = [t for t in todos.values() if t.status == "in_progress" and not t.in_review]
    assert all(t.claim.of_agent for t in started)
    for wanted, expected in (
        (TodoFilter(is_blocked=True), blocked),
        (TodoFilter(ready=True), ready),
        (TodoFilter(ready=False), todos.keys() - ready),
        (TodoFilter(completed=False), unfinished),
    ):
        listed = list_todos(person, wanted)
        assert ({row.id for row in listed.items}, listed.total) == (expected, len(expected))
    assert {hit.id for hit in search(person, "work").items} == todos.keys()
    return todos


@settings(max_examples=40)
@given(st.lists(STEPS, min_size=15, max_size=30))
def test_there_is_never_a_cycle_a_second_holder_or_a_wrong_blocked(
    store, clock, connect, other_project, tmp_path, steps
):
    folder = make_checkout(tmp_path / f"run-{next(NAMES)}")
    person = Scope(store, add_project(store, folder).id)
    agents = [connect(name, folder=folder) for name in ("a", "b")]
    ids = [create_todo(person, NewTodo("work")).id for _ in range(TODOS)]
    todos = check_blocked_and_ready(person)
    for action, who, one, other in steps:
        with suppress(SoloError):
            if action in BY_AGENTS:
                result = agents[who].do(BY_AGENTS[action], ids[one], ids[other])
                if isinstance(result, Lease) and (held := todos[result.todo_id].lease):
                    assert (action, held.holder) == ("renew", result.holder)
            elif action == "delete":
                delete_todos(person, {ids[one], ids[other]})
            elif action == "restore":
                restore_todo(person, ids[one])
            elif action == "transfer":
                transfer_todo(person, ids[one], other_project.project_id)
            elif action == "undo":
                undo_events(person, [event.id for event in list_activity(person)[-1 - one :][:1]])
            elif action == "undo session":
                undo_session(person, agents[who].session_id)
            elif action == "review":
                update_project(person, review=True)
                (approve, send_back)[who](person, ids[one], "seen")
            else:
                clock.advance(45)
        todos = check_blocked_and_ready(person)
    for agent in agents:
        agent.die()
