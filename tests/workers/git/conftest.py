import pytest

from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.worktrees import add_worktree
from tests.repositories import Repository


@pytest.fixture
def repository(tmp_path):
    files = {"a.txt": "one\ntwo\nthree\n", "b.txt": "b\n", ".gitignore": ".env\nbuild/\n"}
    return Repository.create(tmp_path / "my shop", files)


@pytest.fixture
def git(repository):
    return Git(repository.folder)


@pytest.fixture
def worktree(git, tmp_path):
    """A worker's, on the branch solo/1."""
    return Repository(
        add_worktree(git, tmp_path.resolve() / "trees" / "1", "solo/1", "main").folder
    )


@pytest.fixture
def worker_git(worktree):
    return Git(worktree.folder)
