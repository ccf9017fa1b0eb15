import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from solo_desktop.workers.git.included_files import bring_back_changed, copy_included, keep_changed
from solo_desktop.workers.git.repository import list_worktrees
from solo_desktop.workers.git.worktrees import (
    add_worktree,
    free_place,
    open_worktree,
    remove_worktree,
    slug,
)
from tests.repositories import link_folder
from tests.support import refused


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("12 --force $(x) ../..", "12-force-x"),
        ("12 修复登录", "12"),
        ("12 Café.lock @{", "12-cafe-lock"),
        ("12 Add a very long title that goes on and on", "12-add-a-very-long-title-that"),
        ("x" * 99, "x" * 30),
    ],
)
def test_any_title_gives_a_safe_name(title, expected):
    assert slug(title) == expected


def test_the_persons_branches_and_folders_are_never_reused(repository, git, tmp_path):
    repository.git("branch", "solo/1-a")
    (tmp_path / "1-a-2").mkdir()
    assert free_place(git, tmp_path, "1-a") == (tmp_path.resolve() / "1-a-3", "solo/1-a-3")


def test_a_branch_called_solo_does_not_stand_in_the_way(repository, git, tmp_path):
    repository.git("branch", "solo")
    add_worktree(git, *free_place(git, tmp_path, "1-a"), "main")
    assert "solo-1-a" in repository.branches()


def test_worktrees_are_not_kept_inside_the_repository(git):
    with refused("conflict", "worktree_folder"):
        free_place(git, git.folder / "trees", "1")


def test_sixteen_are_added_at_once(git, tmp_path):
    def add(number):
        return add_worktree(git, tmp_path.resolve() / str(number), f"solo/{number}", "main")

    with ThreadPoolExecutor(16) as pool:
        assert all((each.folder / "a.txt").exists() for each in pool.map(add, range(16)))


def test_removal_leaves_what_links_point_to(repository, git, worktree):
    repository.write({"build/cache/big": "precious"})
    link_folder(worktree.folder / "build", repository.folder / "build")
    before = repository.uncommitted()
    remove_worktree(git, worktree.folder)
    assert list(worktree.folder.parent.iterdir()) == []
    assert repository.uncommitted() == before
    assert [each.folder for each in list_worktrees(git)] == [repository.folder]


def test_removal_keeps_the_record_of_the_persons_missing_worktree(
    repository, git, worktree, tmp_path
):
    repository.git("worktree", "add", "-b", "mine", str(tmp_path / "stick"))
    shutil.rmtree(tmp_path / "stick")
    remove_worktree(git, worktree.folder)
    assert [each.branch for each in list_worktrees(git)] == ["main", "mine"]


def test_a_locked_worktree_stays(repository, git, worktree):
    repository.git("worktree", "lock", str(worktree.folder))
    with refused("conflict", "unlock"):
        remove_worktree(git, worktree.folder)
    assert worktree.read("b.txt") == "b\n"


def test_a_worktree_that_now_points_at_the_main_checkout_is_not_used(repository, git, worktree):
    assert open_worktree(git, worktree.folder).folder == worktree.folder
    worktree.write({".git": None})
    worktree.write({".git": f"gitdir: {repository.folder / '.git'}\n"})
    with refused("conflict", "no longer a worktree"):
        open_worktree(git, worktree.folder)


def test_only_files_that_are_both_included_and_ignored_are_copied(
    repository, git, worktree, tmp_path
):
    include = ".env\nbuild/*.key\nnotes.txt\n"
    repository.write({".worktreeinclude": include, "notes.txt": "not ignored"})
    repository.write({".env": "A=1", "build/a.key": "key", "build/out": "not included"})
    copied = copy_included(git, worktree.folder)
    assert sorted(copied) == [".env", "build/a.key"]

    worktree.write({".env": "A=2"})
    assert keep_changed(worktree.folder, copied, tmp_path / "kept") == [".env"]
    worktree.write({".env": "A=1"})
    bring_back_changed(tmp_path / "kept", worktree.folder)
    assert (worktree.read(".env"), repository.read(".env")) == ("A=2", "A=1")
