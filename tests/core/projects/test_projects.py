import shutil
import subprocess
import sys

import pytest

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.checkouts import find_checkout
from solo_desktop.core.projects.folders import locate, path_from_uri
from solo_desktop.core.projects.registry import (
    add_project,
    get_project,
    list_projects,
    project_at,
    project_for,
    remove_project,
    restore_project,
    update_project,
)
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import get_todo
from tests.support import make_checkout, refused


def id_at(store, path):
    project = project_at(store, locate(path))
    return project and project.id


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, "-C", folder, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("where", ["shop-fix", "real/.worktrees/fix"])
def test_a_worktree_counts_as_its_main_checkout_and_keeps_its_own_branch(store, tmp_path, where):
    main, worktree = tmp_path.resolve() / "real", tmp_path.resolve() / where
    main.mkdir()
    git(main, "init")
    git(main, "commit", "--allow-empty", "-m", "first")
    git(main, "worktree", "add", "-b", "fix/login", worktree)
    git(main, "pack-refs", "--all")
    (worktree / "src").mkdir()
    place = locate(worktree / "src")
    assert project_for(store, place).path == str(main)
    assert place.own_copy_of(main) == worktree
    checkout = find_checkout(worktree)
    assert (checkout.branch(), checkout.commit()) == ("fix/login", git(main, "rev-parse", "HEAD"))


def test_the_nearest_registered_folder_wins_and_a_nested_repository_stands_alone(
    person, store, folder
):
    (folder / "web" / "src").mkdir(parents=True)
    assert id_at(store, folder / "web" / "src") == person.project_id
    web = add_project(store, folder / "web")
    assert id_at(store, folder / "web" / "src") == web.id
    assert id_at(store, make_checkout(folder / "vendor" / "lib")) is None


def test_other_spellings_of_a_folder_are_the_same_project(person, store, folder, tmp_path):
    spellings = [f"{folder}/", folder.as_uri(), folder / ".." / folder.name]
    if sys.platform != "win32":
        (tmp_path / "link").symlink_to(folder)
        spellings.append(tmp_path / "link")
    if folder.with_name("SHOP").exists():
        spellings.append(folder.with_name("SHOP"))
    assert {add_project(store, each).id for each in spellings} == {person.project_id}


@pytest.mark.parametrize(
    ("uri", "windows", "path"),
    [
        ("file:///c%3A/code/my%20app", True, "c:/code/my app"),
        ("file://server/share/app", True, "//server/share/app"),
        ("file://localhost/srv/caf%C3%A9", False, "/srv/café"),
    ],
)
def test_a_folder_uri_gives_its_path(uri, windows, path):
    assert path_from_uri(uri, windows=windows) == path


def test_home_and_root_are_never_projects_even_with_dotfiles_in_git(store, user_home):
    make_checkout(user_home)
    for path in (user_home, user_home.anchor):
        with refused("no_project"):
            add_project(store, path)
    (user_home / "notes").mkdir()
    assert project_for(store, locate(user_home / "notes")).name == "notes"


def test_a_moved_folder_is_missing_until_it_is_located(person, store, folder, other_project):
    create_todo(person, NewTodo("kept"))
    moved = folder.rename(folder.with_name("store"))
    assert get_project(store, person.project_id).is_missing
    with refused("in_use", "blog"):
        update_project(person, path=folder.with_name("blog"))
    assert not update_project(person, path=moved).is_missing
    assert id_at(store, moved) == person.project_id


def test_a_removed_project_leaves_its_files_and_comes_back_whole(person, store, folder):
    create_todo(person, NewTodo("kept"))
    remove_project(person)
    assert (list_projects(store), (folder / ".git").is_dir()) == ([], True)
    restore_project(person)
    assert list_todos(person).total == 1


def test_work_under_way_in_a_removed_project_comes_back_as_stalled(person, connect):
    todo = create_todo(person, NewTodo("Sign tokens"))
    connect("worker").do(next_todo)
    remove_project(person)
    restore_project(person)
    assert get_todo(person, todo.id).trouble == "stalled"


def test_a_folder_is_registered_by_its_first_successful_write_only(store, connect, tmp_path):
    agent = connect("new", folder=make_checkout(tmp_path / "fresh"))
    with agent.connection.call(writing=False) as scope:
        assert list_todos(scope).total == 0
    with refused("invalid"):
        agent.do(create_todo, NewTodo(" "))
    assert id_at(store, tmp_path / "fresh") is None
    assert agent.do(create_todo, NewTodo("first")).project_id == id_at(store, tmp_path / "fresh")


def test_an_agent_cannot_switch_reviews_off(connect):
    with refused("forbidden"):
        connect("worker").do(update_project, review=False)


def test_a_folder_that_only_a_worktree_has_registers_its_repository(connect, store, tmp_path):
    main, worktree = make_checkout(tmp_path / "blog"), tmp_path / "blog-fix"
    git_dir = main / ".git" / "worktrees" / "fix"
    git_dir.mkdir(parents=True)
    (git_dir / "commondir").write_text("../..", encoding="utf-8")
    (worktree / "new").mkdir(parents=True)
    (worktree / ".git").write_text(f"gitdir: {git_dir}", encoding="utf-8")
    todo = connect("worker", folder=worktree / "new").do(create_todo, NewTodo("first"))
    assert get_project(store, todo.project_id).path == str(main)
