import sys

import pytest

from solo_desktop.workers.git.committing import (
    HookRefusedError,
    commit_all,
    find_markers,
    sensitive_files,
    start_merge,
)
from solo_desktop.workers.git.snapshots import files_as_tree
from tests.support import refused


def test_leftovers_are_committed_as_the_person_without_the_copied_files(worktree, worker_git):
    worktree.write({"new.txt": "n", ".env": "SECRET=1"})
    worktree.git("add", "--force", ".env")
    commit_all(worker_git, "#1 Add it", leave_out=[".env"])
    commit_all(worker_git, "Nothing is left", leave_out=[".env"])
    assert worktree.git("log", "-1", "--format=%an: %s") == "Person: #1 Add it"
    assert worktree.names("HEAD") == [".gitignore", "a.txt", "b.txt", "new.txt"]


def test_a_hook_that_refuses_is_told_apart_from_broken_signing(repository, worktree, worker_git):
    worktree.write({"new.txt": "n"})
    repository.hook("pre-commit", "echo lint failed; exit 1")
    with pytest.raises(HookRefusedError, match="lint failed"):
        commit_all(worker_git, "Add it")
    repository.break_signing()
    with refused("conflict", "cannot commit as you"):
        commit_all(worker_git, "Add it")


def test_a_hook_that_formats_gets_a_second_try(repository, worktree, worker_git):
    worktree.write({"new.txt": "untidy"})
    repository.hook("pre-commit", "grep -q untidy new.txt || exit 0; echo neat > new.txt; exit 1")
    commit_all(worker_git, "Add it")
    assert worktree.git("show", "HEAD:new.txt") == "neat"


def test_the_target_is_merged_in_whatever_the_persons_settings(repository, worktree, worker_git):
    for setting in ("merge.ff=only", "merge.verifySignatures=true", "merge.autoStash=true"):
        repository.git("config", *setting.split("="))
    worktree.commit({"new.txt": "n"})
    tip = repository.commit({"b.txt": "theirs"})
    assert start_merge(worker_git, tip) == []
    commit_all(worker_git, "Merge main")
    assert worker_git.contains("HEAD", tip)


def test_a_conflict_is_resolved_by_editing_the_files_alone(repository, worktree, worker_git):
    worktree.commit({"a.txt": "ours\n", "b.txt": "ours\n"})
    tip = repository.commit({"a.txt": "theirs\n", "b.txt": None})
    assert start_merge(worker_git, tip) == ["a.txt", "b.txt"]
    assert find_markers(worker_git, tip, files_as_tree(worker_git)).in_changed_files == ["a.txt"]

    worktree.write({"a.txt": "both\n=======\n", "b.txt": None, "doc.md": "<<<<<<< example\n"})
    assert find_markers(worker_git, tip, files_as_tree(worker_git)) == (["doc.md"], [])
    commit_all(worker_git, "Merge main")
    assert worker_git.contains("HEAD", tip)
    assert worktree.git("status", "--porcelain") == ""


def test_settings_and_hooks_are_sensitive(repository, worktree, worker_git):
    repository.git("config", "core.hooksPath", "./tools/hooks/")
    sensitive = [".claude/settings.json", ".codex", ".gitmodules", ".mcp.json"]
    sensitive += [".pre-commit-config.yaml", "tools/hooks/pre-push", "web/.husky/pre-commit"]
    worktree.write(dict.fromkeys([*sensitive, "src/hooks/use.ts", "CLAUDE.md"], "x"))
    assert sensitive_files(worker_git, "main", files_as_tree(worker_git)) == sensitive


@pytest.mark.skipif(sys.platform == "win32", reason="making a symlink needs rights there")
def test_so_is_a_script_that_a_hook_links_to(repository, git, worktree):
    repository.commit({"scripts/lint": "x", ".git/hooks/README": ""})
    (repository.folder / ".git/hooks/pre-push").symlink_to("../../scripts/lint")
    worktree.git("merge", "main")
    changed = worktree.commit({"scripts/lint": "y", "scripts/other": "y"})
    assert sensitive_files(git, "main", changed) == ["scripts/lint"]
