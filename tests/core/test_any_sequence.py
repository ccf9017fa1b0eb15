"""Whatever people and agents do, in whatever order, the rules hold."""

from contextlib import suppress
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.leases.claiming import acquire_lease, release_lease, renew_lease
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.limits import DEPTH
from solo_desktop.core.projects.registry import add_project, update_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.search.searching import search
from solo_desktop.core.todos.completing import approve, complete_todo, send_back
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import add_blocker, remove_blocker, update_todo
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.families.ordering import place_todos
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.loading import get_todo, load_todos
from solo_desktop.core.todos.model import PRIORITIES
from solo_desktop.core.todos.removing import delete_todos, restore_todo, transfer_todo
from solo_desktop.core.undo.undoing import undo_events, undo_session
from solo_desktop.errors import SoloError
from tests.core.oracle import Oracle
from tests.support import make_checkout

TODOS = 6
BY_AGENTS = {
    "block": add_blocker,
    "unblock": remove_blocker,
    "complete": lambda scope, todo, _: complete_todo(scope, todo),
    "reopen": lambda scope, todo, _: update_todo(scope, todo, status="open"),
    "nest": lambda scope, todo, other: update_todo(scope, todo, parent_id=other),
    "unnest": lambda scope, todo, _: update_todo(scope, todo, parent_id=None),
    "shelve": lambda scope, todo, _: update_todo(scope, todo, status="backlog"),
    "rank": lambda scope, todo, other: update_todo(scope, todo, priority=PRIORITIES[other % 3]),
    "snooze": lambda scope, todo, _: update_todo(scope, todo, not_before=scope.store.now() + 70),
    "before": lambda scope, todo, other: place_todos(scope, [todo], "before", other),
    "after": lambda scope, todo, other: place_todos(scope, [todo], "after", other),
    "drop": lambda scope, todo, other: drop_todo(scope, todo, None if other == todo else other),
    "acquire": lambda scope, todo, _: acquire_lease(scope, todo, 60),
    "renew": lambda scope, todo, _: renew_lease(scope, todo),
    "release": lambda scope, todo, _: release_lease(scope, todo),
    "next": lambda scope, *_: getattr(next_todo(scope, ttl=60), "lease", None),
}
BY_THE_PERSON = ("delete", "restore", "transfer", "undo", "undo", "undo session", "review", "wait")
STEPS = st.tuples(
    st.sampled_from([*BY_AGENTS, "block", "block", "nest", "nest", *BY_THE_PERSON]),
    st.integers(0, 1),
    *[st.integers(0, TODOS - 1)] * 2,
)
# Each todo starts under an earlier one or, if the number is too high for that, under none.
PARENTS = st.tuples(*[st.integers(0, TODOS - 1)] * TODOS)
NAMES = count()


def check_blocked_and_ready(person):
    todos = {row.id: get_todo(person, row.id) for row in list_todos(person).items}
    oracle = Oracle(todos, person.store.now())
    assert oracle.can_all_be_finished()
    unfinished = {todo.id for todo in todos.values() if todo.status != "completed"}
    blocked = {todo.id for todo in todos.values() if oracle.is_blocked(todo)}
    ready = set(oracle.pick_order())
    assert [
        row.id for row in list_todos(person, TodoFilter(ready=True)).items
    ] == oracle.pick_order()
    for todo in todos.values():
        assert (todo.is_ready, set(todo.waiting_on)) == (todo.id in ready, oracle.blockers(todo))
        assert set(todo.child_ids) == {child.id for child in oracle.children(todo)}
    assert all(todos.keys() >= set(todo.blocker_ids) for todo in todos.values())
    assert all(t.status == "in_progress" and not t.lease for t in todos.values() if t.in_review)
    # Work is only ever started by a claim here, so someone must be accountable for it.
    started = [t for t in todos.values() if t.status == "in_progress" and not t.in_review]
    assert all(t.claim.of_agent for t in started)
    for wanted, expected in (
        (TodoFilter(is_blocked=True), blocked),
        (TodoFilter(ready=True), ready),
        (TodoFilter(ready=True, tags=["all"]), ready),
        (TodoFilter(ready=False), todos.keys() - ready),
        (TodoFilter(completed=False), unfinished),
    ):
        listed = list_todos(person, wanted)
        assert ({row.id for row in listed.items}, listed.total) == (expected, len(expected))
    assert {hit.id for hit in search(person, "work").items} == todos.keys()
    return todos


def check_reply(person, agent, action, result, before):
    if action in ("complete", "drop"):
        now = load_todos(person, before)
        freed = [t for t in now if before[t.id].is_blocked and not t.is_blocked]
        assert result.unblocked_ids == sorted(t.id for t in freed if t.status != "completed")
    if action == "next" and not (result and before[result.todo_id].trouble):
        order = Oracle(before, person.store.now()).pick_order()
        free = [each for each in order if before[each].assignee_ids in ((), (agent.session_id,))]
        assert free[:1] == ([result.todo_id] if result else [])


@settings(max_examples=40)
@given(PARENTS, st.lists(STEPS, min_size=15, max_size=30))
def test_there_is_never_a_cycle_a_second_holder_or_a_wrong_blocked(
    store, clock, connect, other_project, tmp_path, parents, steps
):
    folder = make_checkout(tmp_path / f"run-{next(NAMES)}")
    person = Scope(store, add_project(store, folder).id)
    agents = [connect(name, folder=folder) for name in ("a", "b")]
    ids = []
    for parent in parents:
        parent_id = ids[parent] if parent < min(len(ids), DEPTH - 1) else None
        ids.append(create_todo(person, NewTodo("work", tags=["all"], parent_id=parent_id)).id)
    todos = check_blocked_and_ready(person)
    for action, who, one, other in steps:
        with suppress(SoloError):
            if action in BY_AGENTS:
                result = agents[who].do(BY_AGENTS[action], ids[one], ids[other])
                if isinstance(result, Lease) and (held := todos[result.todo_id].lease):
                    assert (action, held.holder) == ("renew", result.holder)
                check_reply(person, agents[who], action, result, todos)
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
