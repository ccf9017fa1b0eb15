import pytest

from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.snapshots import (
    beyond_snapshots,
    change_files,
    files_as_tree,
    ignored_files,
    save_snapshot,
)
from solo_desktop.workers.git.worktrees import add_worktree
from tests.repositories import Repository
from tests.support import refused

REF = "refs/solo/snapshots/1"


def test_a_snapshot_holds_every_file_and_leaves_the_index_alone(repository, worktree, worker_git):
    repository.break_signing()
    worktree.write({"a.txt": "staged"})
    worktree.git("add", "a.txt")
    worktree.write({"a.txt": "edited", "b.txt": None, "new/-c.txt": "c", "build/x": "ignored"})
    worktree.write({"b.txt/now-a-folder": "d"})
    before = worktree.git("status", "--porcelain")
    save_snapshot(worker_git, REF)
    assert repository.names(REF) == [".gitignore", "a.txt", "b.txt/now-a-folder", "new/-c.txt"]
    assert repository.git("show", f"{REF}:a.txt") == "edited"
    assert worktree.git("status", "--porcelain") == before
    assert ignored_files(worker_git) == ["build/"]


def test_earlier_snapshots_stay_reachable_and_none_is_repeated(repository, worktree, worker_git):
    worktree.write({"a.txt": "first"})
    first = save_snapshot(worker_git, REF)
    assert save_snapshot(worker_git, REF) == first
    worktree.write({"a.txt": "second"})
    save_snapshot(worker_git, REF)
    assert first in repository.git("rev-list", REF)


def test_a_copied_secret_never_reaches_git_even_when_no_longer_ignored(worktree, worker_git):
    worktree.write({".gitignore": "", ".env": "SECRET=1"})
    save_snapshot(worker_git, REF, leave_out=[".env"])
    assert worker_git.resolve(f"{worktree.git('hash-object', '.env')}^{{blob}}") is None


def test_files_are_changed_to_another_tree_unless_edited_since(worktree, worker_git):
    clean = files_as_tree(worker_git)
    worktree.write({"a.txt": "changed", "b.txt": None, "report/out.xml": "x"})
    dirty = files_as_tree(worker_git)
    change_files(worker_git, dirty, clean)
    assert worktree.git("status", "--porcelain") == ""
    change_files(worker_git, clean, dirty)
    assert files_as_tree(worker_git) == dirty

    worktree.write({"a.txt": "typed just now"})
    with refused("conflict"):
        change_files(worker_git, dirty, clean)
    assert worktree.read("a.txt") == "typed just now"


@pytest.mark.parametrize("name", ["vendor/lib", "build"])
@pytest.mark.parametrize("files", [{"x": "x"}, None])
def test_a_nested_repository_is_beyond_a_snapshot(worktree, worker_git, name, files):
    Repository.create(worktree.folder / name, files).write({"y": "y"})
    assert files_as_tree(worker_git) == worker_git.tree_of("HEAD")
    assert beyond_snapshots(worker_git, "main") == [name]


def test_so_is_any_change_in_a_submodule(repository, git, tmp_path):
    library = Repository.create(tmp_path / "library", {"x": "x"})
    from_files = ("-c", "protocol.file.allow=always", "submodule")
    repository.git(*from_files, "add", str(library.folder), "lib")
    repository.commit({})
    worktree = Repository(add_worktree(git, tmp_path.resolve() / "w", "solo/2", "main").folder)

    def beyond():
        return beyond_snapshots(Git(worktree.folder), "main")

    assert beyond() == []
    assert files_as_tree(Git(worktree.folder)) == git.tree_of("main")
    worktree.write({"lib/stray": "written before it was checked out"})
    assert beyond() == ["lib"]
    worktree.write({"lib/stray": None})
    worktree.git(*from_files, "update", "--init")
    assert beyond() == []
    worktree.write({"lib/x": "edited"})
    assert beyond() == ["lib"]
    identity = ("-c", "user.name=A", "-c", "user.email=a@example.com")
    worktree.git("-C", "lib", *identity, "commit", "-am", "Edit")
    worktree.commit({})
    assert beyond() == ["lib"]
