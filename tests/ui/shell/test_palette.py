import pytest

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.palette import Palette
from tests.ui.driving import focused, press, type_text


@pytest.fixture
def offered(window, settle):
    """Open the palette, type, and return the rows."""

    def offered(query):
        press("Ctrl+K")
        type_text(query)
        settle()
        return window.findChild(Palette).box.model.rows

    return offered


def test_it_opens_on_the_latest_records_and_then_the_commands(scope, offered):
    create_todo(scope, NewTodo("Older"))
    create_scratchpad(scope, "Newer")
    texts = [row.text for row in offered("")]
    assert texts[:2] == ["Newer", "Older"]
    assert "Go to Settings" in texts


def test_it_finds_todos_comments_and_scratchpads_of_this_project(scope, other_project, offered):
    create_todo(scope, NewTodo("Rate-limit the login"))
    other = create_todo(scope, NewTodo("Deploy"))
    add_comment(scope, other.id, "needs the rate-limit first")
    create_scratchpad(scope, "Plan", "## Risks\nno rate-limit yet\n")
    create_todo(other_project, NewTodo("Rate-limit the blog"))
    rows = {(row.text, row.detail) for row in offered("rate-limit")[:-1]}
    assert rows == {("Rate-limit the login", "#1"), ("Deploy", "#2"), ("Plan", "Risks")}


def test_enter_opens_a_scratchpad_at_the_section_that_matched(window, scope, offered, settle):
    pad = create_scratchpad(scope, "Plan", "## Goal\nship\n## Risks\nclock drift\n")
    offered("drift")
    press("Return")
    settle()
    assert window.navigator.place == Place("scratchpads", pad.id, "Risks", scope.project_id)


def test_a_number_opens_that_todo(window, scope, offered, settle):
    todo = create_todo(scope, NewTodo("Ship"))
    offered(f"#{todo.id}")
    press("Return")
    settle()
    assert (window.navigator.place.view, window.navigator.place.record_id) == ("todos", todo.id)


def test_it_runs_a_command_typed_without_a_pause(window, settle):
    press("Ctrl+K")
    type_text("light dark")
    press("Return")
    settle()
    assert theme.colors().dark
    assert window.findChild(Palette) is None


@pytest.mark.parametrize("query", ['"', "#", "%_*", "a OR", "9" * 40, ">", "solo-desktop:"])
def test_odd_queries_are_only_words(window, offered, query):
    offered(query)
    assert not window.toast.isVisible()


def test_escape_gives_the_focus_back(window, offered):
    before = focused()
    offered("x")
    assert focused() is not before
    press("Esc")
    assert focused() is before


def test_it_runs_another_views_action_after_showing_that_view(window, offered, settle):
    offered(">as a board")
    press("Return")
    settle()
    assert window.navigator.view.browser.layouts.value == "board"


def test_it_finds_abbreviated_titles_and_answers_to_questions(scope, offered):
    create_scratchpad(scope, "CSV export plan")
    for query in ("csvexp", "what are we exporting?"):
        assert [row.text for row in offered(query)] == ["CSV export plan"]
        press("Esc")


def test_it_offers_to_search_all_projects_and_opens_a_hit_in_its_own(
    window, other_project, offered, settle
):
    todo = create_todo(other_project, NewTodo("Zeppelin"))
    settle()
    assert [row.text for row in offered("zeppelin")] == ["Search all projects"]
    press("Return")
    settle()
    (row,) = window.findChild(Palette).box.model.rows
    assert (row.text, row.detail) == ("Zeppelin", f"blog · #{todo.id}")
    press("Return")
    settle()
    assert window.navigator.place == Place("todos", todo.id, project_id=other_project.project_id)
