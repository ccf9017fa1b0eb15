import pytest

from solo_desktop.core.history.reading import saw_text
from solo_desktop.core.leases.claiming import acquire_lease
from solo_desktop.core.todos.comments import add_comment, list_comments
from solo_desktop.core.todos.creating import NewTodo, create_todo, plan_todos
from solo_desktop.core.todos.editing import add_blocker, update_todo
from solo_desktop.core.todos.listing import TodoFilter, list_todos, todo_tags
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.removing import delete_todo, delete_todos, transfer_todo
from tests.support import refused


def test_rewriting_needs_the_latest_revision_to_have_been_seen(add, person, connect):
    todo, agent = add(), connect("worker")
    with refused("conflict", "expected none, current 1"):
        agent.do(update_todo, todo, title="blind")
    agent.do(list_todos)
    update_todo(person, todo, body="the person's words")
    with refused("conflict", "revision mismatch: expected 1, current 2", "the person"):
        agent.do(update_todo, todo, body="stale")
    agent.do(saw_text, "todo", todo, agent.do(get_todo, todo).body)
    assert agent.do(update_todo, todo, body="informed").revision == 3


def test_comments_leases_and_empty_edits_leave_the_revision_alone(add, person, connect):
    todo = add(tags=["db"])
    add_comment(person, todo, "hello")
    connect("worker").do(acquire_lease, todo)
    assert update_todo(person, todo, title="work", tags=["DB"], priority="medium").revision == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "😀" * 501},
        {"body": "x" * 65_537},
        {"tags": ["t" * 65]},
        {"tags": map(str, range(33))},
    ],
)
def test_anything_over_a_limit_is_refused_by_naming_it(person, fields):
    with refused("too_large", "the limit is"):
        create_todo(person, NewTodo(**({"title": "😀" * 500} | fields)))


def test_lists_go_by_status_then_startable_then_priority_then_age(add, person):
    done, parked, low = add(status="completed"), add(status="backlog"), add(priority="low")
    waiting = add(priority="high", blocker_ids=[low])
    first, second, started = add(), add(), add(status="in_progress")
    order = [started, first, second, low, waiting, parked, done]
    assert [row.id for row in list_todos(person).items] == order
    page = list_todos(person, TodoFilter(completed=False), offset=4, limit=1)
    assert ([row.id for row in page.items], page.total) == ([waiting], 6)


def test_a_cycle_is_refused_and_spelled_out(add, person):
    first = add()
    third = add(blocker_ids=[add(blocker_ids=[first])])
    with refused("cycle", "#1 → #3 → #2 → #1"):
        add_blocker(person, first, third)
    with refused("cycle", "#1 → #1"):
        add_blocker(person, first, first)


def test_a_plan_may_point_forwards_and_is_all_or_nothing(person):
    ids = plan_todos(person, [NewTodo("b", key="b", after=["a"]), NewTodo("a", key="a")])
    assert get_todo(person, ids["b"]).waiting_on == (ids["a"],)
    with refused("cycle", "x → y → x"):
        plan_todos(person, [NewTodo("x", key="x", after=["y"]), NewTodo("y", key="y", after=["x"])])
    with refused("invalid", "“bad”"):
        plan_todos(person, [NewTodo("fine"), NewTodo("", key="bad")])
    assert list_todos(person).total == 2


def test_a_todo_that_others_wait_on_goes_only_together_with_them(add, person):
    blocker = add()
    waiting = add(blocker_ids=[blocker])
    with refused("in_use", f"#{waiting}"):
        delete_todo(person, blocker, force=True)
    delete_todos(person, [blocker, waiting])
    assert list_todos(person).total == 0


def test_a_transfer_keeps_comments_and_cuts_every_tie(add, person, other_project, connect):
    agent = connect("worker")
    todo = add(blocker_ids=[add()], assignee=agent.session_id, tags=["moving"])
    waiting = add(blocker_ids=[todo])
    add_comment(person, todo, "comes along")
    agent.do(acquire_lease, todo)
    moved = transfer_todo(person, todo, other_project.project_id)
    assert (moved.blocker_ids, moved.blocking_ids, moved.assignees, moved.lease) == (
        (),
        (),
        (),
        None,
    )
    assert list_comments(other_project, todo).total == 1
    assert not get_todo(person, waiting).is_blocked
    assert (todo_tags(person), todo_tags(other_project)) == ([], ["moving"])
    with refused("not_found"):
        add_blocker(person, waiting, todo)
