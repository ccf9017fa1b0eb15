from functools import partial

import pytest

from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from tests.ui.driving import click, press


@pytest.fixture
def todo(scope):
    return create_todo(scope, NewTodo("Ship"))


@pytest.fixture
def change(context, scope, todo, settle):
    def change(label, quiet=False, **fields):
        context.write(partial(update_todo, scope, todo.id, **fields), undo=label, quiet=quiet)
        settle()

    return change


def test_ctrl_z_takes_back_the_persons_steps_and_not_an_agents(
    window, scope, agent, todo, change, settle
):
    change("Raised", priority="high")
    change("Parked", status="backlog")
    agent.do(update_todo, todo.id, add_tags=["db"])
    press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    settle()
    now = get_todo(scope, todo.id)
    assert (now.priority, now.status, now.tags) == ("medium", "open", ("db",))
    assert window.toast.label.text() == "Nothing to undo"


def test_the_toast_undoes_its_own_step_only(window, scope, todo, change, settle):
    change("Raised", priority="high")
    change("Parked", quiet=True, status="backlog")
    assert window.toast.label.text() == "Raised"
    click(window.toast.button)
    settle()
    now = get_todo(scope, todo.id)
    assert (now.priority, now.status) == ("medium", "backlog")


def test_what_an_agent_changed_since_is_kept_and_said(window, scope, agent, todo, change, settle):
    change("Raised", priority="high")
    agent.do(update_todo, todo.id, priority="low")
    press("Ctrl+Z")
    settle()
    assert get_todo(scope, todo.id).priority == "low"
    assert window.toast.label.text().startswith("Not undone.")
