from solo_desktop.core.projects.registry import add_project, get_project, list_projects
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.views.projects.view import PAGE_SIZE
from tests.support import make_checkout
from tests.ui.driving import button, choose_from_menu, choose_path, click, press, type_text


def test_a_card_counts_todos_and_names_connected_agents_live(show_view, scope, agent, settle):
    card = show_view("projects").cards[scope.project_id]
    assert card.facts.text() == "0 unfinished todos · 0 scratchpads"
    agent.do(create_todo, NewTodo("Ship"))
    settle()
    assert card.facts.text() == "1 unfinished todo · 0 scratchpads · 1 agent connected: claude"


def test_renaming_shows_everywhere_and_can_be_undone_and_redone(window, show_view, scope, settle):
    card = show_view("projects").cards[scope.project_id]
    click(card.more)
    choose_from_menu("Rename…")
    type_text("<b>store</b>")
    press("Return")
    settle()
    assert window.sidebar.project.name == card.name.text() == "<b>store</b>"
    assert window.windowTitle() == "Projects · <b>store</b> · Solo Desktop"
    window.present()
    settle()
    for key, name in (("Ctrl+Z", "shop"), ("Ctrl+Shift+Z", "<b>store</b>")):
        press(key)
        settle()
        assert card.name.text() == name


def test_a_moved_folder_is_marked_and_can_be_located(show_view, scope, folder, settle):
    create_todo(scope, NewTodo("Kept"))
    show_view("projects")
    moved = folder.rename(folder.with_name("store"))
    show_view("settings")
    card = show_view("projects").cards[scope.project_id]
    assert card.missing.isVisible()
    click(card.locate)
    choose_path(moved)
    settle()
    assert get_project(scope.store, scope.project_id).path == str(moved)
    assert not card.missing.isVisible()
    assert card.facts.text().startswith("1 unfinished todo")


def test_removing_leaves_the_folder_and_the_toast_undoes_it(
    window, show_view, scope, folder, settle
):
    click(show_view("projects").cards[scope.project_id].more)
    choose_from_menu("Remove project")
    settle()
    assert list_projects(scope.store) == []
    assert (folder / ".git" / "HEAD").exists()
    assert not window.sidebar.items["todos"].isEnabled()
    click(window.toast.button)
    settle()
    assert window.context.project.name == "shop"
    assert list(window.navigator.view.cards) == [scope.project_id]


def test_an_added_folder_becomes_the_current_project(window, show_view, tmp_path, settle):
    click(button(show_view("projects"), "Add a folder…"))
    choose_path(make_checkout(tmp_path / "blog"))
    settle()
    assert (window.context.project.name, window.navigator.place.view) == ("blog", "todos")


def test_the_home_folder_is_refused_in_words(window, show_view, user_home, settle):
    click(button(show_view("projects"), "Add a folder…"))
    choose_path(user_home)
    settle()
    assert "cannot be projects" in window.toast.label.text()


def test_many_projects_come_a_page_at_a_time_and_can_be_searched(
    show_view, scope, tmp_path, settle
):
    for number in range(PAGE_SIZE + 2):
        add_project(scope.store, make_checkout(tmp_path / f"app-{number:02}"))
    view = show_view("projects")
    assert len(view.cards) == PAGE_SIZE and scope.project_id in view.cards
    click(button(view, "Show more (3 left)"))
    settle()
    assert len(view.cards) == PAGE_SIZE + 3 and not view.more_button.isVisible()
    view.search.setFocus()
    type_text("APP-21")
    press("Return")
    settle()
    assert [card.name.text() for card in view.cards.values()] == ["app-21"]
