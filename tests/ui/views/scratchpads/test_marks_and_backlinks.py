import pytest
from PySide6.QtTest import QTest

from solo_desktop.core.scratchpads.editing import append_to_scratchpad, create_scratchpad
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.places import Place
from tests.ui.driving import press


@pytest.fixture
def plan(scope):
    return create_scratchpad(scope, "Plan", "one\ntwo\n")


def marked(pane):
    band = next(each for each in pane.marks.bands if each.isVisible())
    return [(mark.lines, mark.hint.partition(",")[0]) for mark, _, _ in band.placed_marks()]


def test_marks_stay_while_the_person_reads_and_types_and_then_go(plan, agent, show_view, settle):
    agent.do(append_to_scratchpad, plan.id, "three\n")
    pane = show_view("scratchpads", plan.id).pane
    assert marked(pane) == [(range(2, 3), "Changed by claude")]
    assert pane.changes_button.text() == "Changed by claude · now"
    [(_, top, bottom)] = pane.marks.bands[0].placed_marks()
    assert (top, bottom) == (2 * (bottom - top), pane.reader.item(0).height)
    pane.set_mode("edit")
    QTest.keyClicks(pane.editor, "zero")
    press("Return", "Ctrl+S")
    settle()
    assert marked(pane) == [(range(3, 4), "Changed by claude")]
    show_view("todos")
    show_view("scratchpads", plan.id)
    assert not pane.marks.changes
    assert pane.changes_button.isHidden()


def test_what_was_in_sight_at_quitting_is_not_new_after_a_restart(
    plan, agent, show_view, open_window, settle
):
    agent.do(append_to_scratchpad, plan.id, "seen\n")
    show_view("scratchpads", plan.id)
    open_window(Place("projects", project_id=plan.project_id))
    agent.do(append_to_scratchpad, plan.id, "new\n")
    window = open_window(Place("scratchpads", plan.id, project_id=plan.project_id))
    settle()
    assert marked(window.navigator.view.pane) == [(range(3, 4), "Changed by claude")]


def test_backlinks_are_listed_as_they_come_and_open(plan, scope, agent, show_view, settle, window):
    pane = show_view("scratchpads", plan.id).pane
    assert not pane.backlinks.button.isVisible()
    todo = create_todo(scope, NewTodo("Pay"))
    agent.do(add_comment, todo.id, "As in [[plan]].")
    handoff = agent.do(create_scratchpad, "Handoff", plan.url)
    settle()
    assert [choice.text for choice in pane.backlinks.choices] == ["Handoff", f"#{todo.id} Pay"]
    assert pane.backlinks.isVisible()
    press("B", "Return")
    settle()
    assert pane.pad.id == handoff.id
