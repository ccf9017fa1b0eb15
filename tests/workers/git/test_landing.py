import shutil

import pytest

from solo_desktop.workers.git import landing
from solo_desktop.workers.git.landing import (
    Landing,
    TargetMovedError,
    advance_branch,
    find_landings,
    reverted_tree,
)
from solo_desktop.workers.git.merged import is_merged
from tests.repositories import Repository
from tests.support import refused


@pytest.fixture
def land(repository, git, worktree):
    """Moves main to a commit that edits a.txt, and adds .env and docs/new.txt."""
    tip = repository.head
    worktree.write({".env": "theirs"})
    worktree.git("add", "--force", ".env")
    commit = worktree.commit({"a.txt": "one\ntwo\nTHREE\n", "docs/new.txt": "theirs"}, "Work")
    repository.git("config", "merge.autoStash", "true")
    return lambda: advance_branch(git, "main", tip, commit)


def test_unrelated_edits_stay_as_they_were(repository, land):
    repository.write({"b.txt": "staged", "staged.txt": "s"})
    repository.git("add", "--all")
    repository.write({"b.txt": "edited again", "docs/mine.txt": "m", "build/x": "ignored"})
    before = repository.uncommitted()
    land()
    assert repository.subjects() == ["Start", "Work"]
    assert repository.read("docs/new.txt") == "theirs"
    assert repository.uncommitted() == before


@pytest.mark.parametrize(
    ("files", "staged"),
    [
        ({"a.txt": "ONE\ntwo\nthree\n"}, False),
        ({"a.txt": "ONE\ntwo\nthree\n"}, True),
        ({"a.txt": None}, False),
        ({"docs/new.txt": "mine, untracked"}, False),
        ({".env": "mine, ignored"}, False),
        ({".env/inside": "an ignored folder where a file would go"}, False),
        ({"docs": "a file where a folder would go"}, False),
    ],
)
def test_whatever_would_be_overwritten_stops_the_merge(repository, land, files, staged):
    repository.write(files)
    if staged:
        repository.git("add", "--all")
    before = repository.uncommitted()
    with refused("conflict", f"your uncommitted {next(iter(files))} in"):
        land()
    assert repository.subjects() == ["Start"]
    assert repository.uncommitted() == before


def test_a_file_can_take_a_folders_place_and_the_other_way_round(repository, git, worktree):
    tip = repository.commit({"docs/x": "x"})
    worktree.git("merge", "main")
    worktree.git("rm", "-r", "docs", "b.txt")
    advance_branch(git, "main", tip, worktree.commit({"docs": "d", "b.txt/y": "y"}))
    assert (repository.read("docs"), repository.read("b.txt/y")) == ("d", "y")


def test_a_commit_that_the_person_is_making_only_holds_it_up(repository, land, monkeypatch):
    monkeypatch.setattr(landing, "_LOCK_PATIENCE_SECONDS", 0)
    lock = repository.folder / ".git" / "index.lock"
    lock.touch()
    with pytest.raises(landing.InTheWayError, match="Git is busy"):
        land()
    lock.unlink()
    land()
    assert repository.subjects() == ["Start", "Work"]


def test_a_full_disk_stops_it_before_any_file_changes(repository, land, monkeypatch):
    usage = shutil.disk_usage(repository.folder)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with refused("conflict", "is full"):
        land()
    assert (repository.subjects(), repository.git("status", "--porcelain")) == (["Start"], "")


def test_a_person_on_another_branch_sees_nothing_change(repository, land):
    repository.git("switch", "--quiet", "--create", "mine")
    repository.write({"a.txt": "mine"})
    before = repository.uncommitted()
    land()
    assert (repository.subjects(), repository.subjects("HEAD")) == (["Start", "Work"], ["Start"])
    assert repository.uncommitted() == before


@pytest.mark.parametrize("in_another_worktree", [False, True])
def test_a_target_that_is_being_rebased_does_not_move(
    repository, land, tmp_path, in_another_worktree
):
    checkout = repository
    if in_another_worktree:
        repository.git("switch", "--quiet", "--detach")
        repository.git("worktree", "add", str(tmp_path / "other"), "main")
        checkout = Repository(tmp_path / "other")
    checkout.git("rebase", "--root", "--exec", "false", check=False)
    with refused("conflict", "being rebased"):
        land()
    checkout.git("rebase", "--abort")
    land()
    assert checkout.read("docs/new.txt") == "theirs"


def test_a_rebase_of_another_branch_is_no_obstacle(repository, land):
    repository.git("switch", "--quiet", "--create", "mine")
    repository.git("rebase", "--root", "--exec", "false", check=False)
    land()
    assert "rebase in progress" in repository.git("status")
    assert repository.subjects() == ["Start", "Work"]


def test_an_unfinished_merge_stops_it(repository, land):
    side = repository.git("commit-tree", "-p", "HEAD", "-m", "Side", "HEAD^{tree}")
    repository.git("merge", "--no-ff", "--no-commit", side)
    with refused("conflict", "A merge is under way"):
        land()


def test_a_target_that_moved_is_not_overwritten(repository, land):
    repository.commit({"c.txt": "c"}, "Mine")
    with pytest.raises(TargetMovedError):
        land()
    assert repository.subjects() == ["Start", "Mine"]


def test_a_revert_keeps_later_work_or_says_why_it_cannot(repository, git):
    commit = repository.commit({"b.txt": "changed\n", "c.txt": "c"})
    tip = repository.commit({"d.txt": "later"})
    tree = reverted_tree(git, commit, tip)
    assert repository.git("diff", "--name-status", "HEAD~2", tree) == "A\td.txt"
    with refused("conflict", "b.txt", "git revert"):
        reverted_tree(git, commit, repository.commit({"b.txt": "changed again\n"}))


def test_trailers_give_each_todos_latest_landing(repository, git):
    repository.git("config", "grep.patternType", "fixed")
    first = repository.commit({"1": ""}, "One\n\nSolo-Todo: 1-aa")
    repository.commit({"2": ""}, "Two\n\nSolo-Todo: 2-bb")
    revert = repository.commit({"2": None}, "Revert\n\nSolo-Reverts: 2-bb")
    repository.commit({"3": ""}, "Solo-Todo: 3-cc\n\nOnly a title.")
    assert find_landings(git, "main") == {
        "1-aa": Landing(first, False),
        "2-bb": Landing(revert, True),
    }


@pytest.mark.parametrize("how", ["merge", "squash", "cherry-pick"])
def test_work_is_seen_as_merged_however_it_got_there(repository, git, worktree, how):
    worktree.commit({"b.txt": "first\n"})
    work = worktree.commit({"b.txt": "second\n", "c.txt": "c\n"})
    repository.commit({"other.txt": "o"})
    objects = repository.git("count-objects")
    assert not is_merged(git.without_writing(), work, "main")
    assert repository.git("count-objects") == objects

    if how == "squash":
        repository.git("merge", "--squash", work)
        repository.commit({})
    else:
        repository.git(how, "--no-edit", work if how == "merge" else "main..solo/1")
    assert is_merged(git.without_writing(), work, "main")
    repository.commit({"b.txt": "changed since\n"})
    assert is_merged(git.without_writing(), work, "main")
    assert not is_merged(git.without_writing(), worktree.commit({"b.txt": "third\n"}), "main")
