import pytest

from solo_desktop.core.leases.claiming import acquire_lease, hold_while_open
from solo_desktop.core.todos.arranging.arranging import arrange_todos
from solo_desktop.core.todos.arranging.model import Arrangement, Folds
from solo_desktop.core.todos.browsing import graph_around
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.listing import EVERYTHING, TodoFilter
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.core.todos.removing import delete_todo, restore_todo


@pytest.fixture
def shown(person):
    """Each group's label, size and todos. A dot before an id stands for one level of nesting."""

    def shown(wanted=EVERYTHING, **arrangement):
        groups = arrange_todos(person, wanted, Arrangement(**{"is_nested": True} | arrangement))
        return [
            " ".join([f"{g.label} ({g.size})", *(f"{'.' * g.depths.get(i, 0)}{i}" for i in g.ids)])
            for g in groups
        ]

    return shown


@pytest.fixture
def epic(add):
    """#1 holds #2 and #3, which holds #4. #5 stands alone."""
    add("Epic", tags=["a"])
    add(parent_id=1, tags=["a", "b"])
    add("Part", parent_id=1)
    add(parent_id=3, assignee="me")
    add(tags=["b"])


def test_todos_that_wait_come_last_and_completed_ones_latest_first(person, add, clock, shown):
    add(status="backlog"), add(status="in_progress")
    add(blocker_ids=[1], priority="high"), add(), add(priority="high")
    for todo_id in (add(), add()):
        clock.advance(1)
        complete_todo(person, todo_id)
    assert shown() == ["In progress (1) 2", "Open (3) 5 4 3", "Backlog (1) 1", "Completed (2) 7 6"]
    assert shown(collapsed={"open", "completed"})[1::2] == ["Open (3)", "Completed (2)"]


def test_a_family_stays_together_from_start_to_finish(person, epic, shown):
    assert shown() == ["Open (5) 1 .2 .3 ..4 5"]
    complete_todo(person, 4)
    assert shown(collapsed={"completed"}) == ["In progress (4) 1 .2 .3 ..4", "Open (1) 5"]
    assert shown(is_nested=False) == ["Open (4) 1 2 3 5", "Completed (1) 4"]
    for todo_id in (3, 2, 1):
        complete_todo(person, todo_id)
    assert shown() == ["Open (1) 5", "Completed (4) 1 .2 .3 ..4"]
    update_todo(person, 3, status="open")
    assert shown() == ["In progress (2) 3 .4", "Open (1) 5", "Completed (2) 1 .2"]


def test_folded_subtasks_are_counted_and_a_search_or_filter_still_finds_them(epic, shown):
    folds = Folds(all_folded=True)
    assert shown(folds=folds) == ["Open (5) 1 5"]
    assert shown(folds=folds.toggled(1)) == ["Open (5) 1 .2 .3 5"]
    assert shown(TodoFilter(query="Part"), folds=folds) == ["Open (1) 3"]
    assert shown(TodoFilter(ready=True), folds=folds) == ["Open (3) 2 4 5"]


def test_the_other_groupings(person, epic, shown):
    assert shown(grouping="tag") == ["a (2) 1 .2", "b (2) 2 5", "No tag (2) 3 .4"]
    assert shown(grouping="assignee") == ["You (1) 4", "Nobody (4) 1 .2 .3 5"]
    assert shown(grouping="parent") == ["#1 Epic (2) 2 3", "#3 Part (1) 4", "No parent (2) 1 5"]
    delete_todo(person, 1)
    restore_todo(person, 2)
    assert shown(grouping="parent") == ["No parent (2) 2 5"]


def test_answered_questions_show_only_when_asked_for(person, add, connect, shown):
    question = connect("agent").do(ask, "Which store?", (), add()).id
    assert len(graph_around(person, [], [1], 10).todos) == 2
    answer(person, question, "SQLite")
    assert shown() == shown(collapsed={"completed"}) == ["Open (1) 1"]
    assert len(graph_around(person, [], [1], 10).todos) == 1
    for wanted in (TodoFilter(answered_questions=True), TodoFilter(query="store")):
        assert shown(wanted) == ["Completed (1) 2"]


def test_the_todo_that_the_person_has_open_is_still_ready(person, add, connect, shown):
    hold_while_open(person, add())
    connect("agent").do(acquire_lease, add())
    assert shown(TodoFilter(ready=True)) == ["Open (1) 1"]


def test_a_number_finds_that_todo_alone_and_only_in_this_project(other_project, add, shown):
    add(status="backlog"), add("Follows #1")
    assert shown(TodoFilter(query="#1")) == ["Backlog (1) 1"]
    assert shown(TodoFilter(query="#1"), collapsed={"backlog"}) == ["Backlog (1)"]
    assert arrange_todos(other_project, TodoFilter(query="#1"), Arrangement()) == []
