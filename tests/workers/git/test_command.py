import sys

import pytest

from solo_desktop.workers.git import command
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.repository import branch_tip, open_repository
from solo_desktop.workers.processes import TREE_VARIABLE, end_tree, find_tree
from tests.repositories import Repository
from tests.support import refused


def test_variables_from_a_hook_do_not_aim_git_elsewhere(repository, git, tmp_path, monkeypatch):
    head = repository.head
    other = Repository.create(tmp_path / "other", {"x": "x"})
    monkeypatch.setenv("GIT_DIR", str(other.folder / ".git"))
    assert git.text("rev-parse", "HEAD") == head


def test_a_missing_git_is_named_with_the_version_needed(git, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with refused("conflict", "git 2.38", "none on your PATH"):
        git.run("status")


@pytest.mark.skipif(sys.platform == "win32", reason="a shell script stands in for git")
def test_an_old_git_is_refused(git, monkeypatch, tmp_path):
    (tmp_path / "git").write_text("#!/bin/sh\necho git version 2.34.1\n", encoding="utf-8")
    (tmp_path / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with refused("conflict", "git 2.38", "Upgrade"):
        git.run("status")


def test_a_hook_that_hangs_is_ended_with_git(repository, git, monkeypatch):
    repository.hook("pre-commit", "sleep 100")
    monkeypatch.setattr(command, "TIME_LIMIT_SECONDS", 0.3)
    name = str(repository.folder)
    with refused("conflict", "did not end"):
        git.using({TREE_VARIABLE: name}).run("commit", "--allow-empty", "-m", "x")
    assert find_tree(name) == []


def test_a_server_that_a_hook_leaves_running_holds_nothing_up(repository, git):
    repository.hook("pre-commit", "sleep 500 &")
    name = str(repository.folder)
    git.using({TREE_VARIABLE: name}).run("commit", "--allow-empty", "-m", "x")
    assert find_tree(name)
    end_tree(name)


def test_a_folder_without_git_and_a_repository_without_a_commit_are_refused(tmp_path):
    with refused("conflict", "need a git repository"):
        open_repository(tmp_path)
    empty = Git(Repository.create(tmp_path / "empty").folder)
    with refused("conflict", "no commit yet"):
        branch_tip(empty, "main")


def test_a_branch_name_is_never_read_as_an_expression(repository, git):
    repository.commit({"c": "c"})
    with refused("conflict", "no branch main~1"):
        branch_tip(git, "main~1")
