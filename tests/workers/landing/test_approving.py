from concurrent.futures import ThreadPoolExecutor

import pytest

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.todos.comments import find_comment
from solo_desktop.core.todos.completing import complete_todo, send_back
from solo_desktop.core.todos.listing import TodoFilter, todo_ids
from solo_desktop.core.work.line_comments import LineComment, list_line_comments, save_line_comment
from solo_desktop.workers import reading
from solo_desktop.workers.landing.approving import approve_and_merge
from solo_desktop.workers.reading import change_since_send_back, compare_with_target, read_work
from tests.repositories import Repository
from tests.support import Agent, refused
from tests.workers.shop import needs_sh, until

pytestmark = needs_sh


def in_review(shop, script="echo x > new; finish"):
    shop.set(review=True)
    todo_id = shop.add(script)
    ran = shop.run()
    assert (ran.code, "waits for your review" in ran.out) == (3, True)
    return todo_id


def test_the_diff_holds_the_workers_changes_and_no_others_while_the_target_moves(shop):
    shop.set(check_command=f"ls >> '{shop.notes}/checked'")
    todo_id = in_review(shop, "for n in $(seq 100); do echo $n > file-$n; done; finish")
    shop.commit({"a.txt": "the person's", "later": "x"}, "Later")
    expected = sorted(f"file-{number}" for number in range(1, 101))
    shown = shop.solo("todo", "diff", todo_id, "--json").json
    assert [file["path"] for file in shown["files"]] == expected

    assert shop.solo("todo", "approve", todo_id).code == 0
    assert "later" in shop.note("checked")
    assert shop.git("show", "--format=", "--name-only").split() == expected
    assert shop.solo("todo", "diff", todo_id).out == shop.git("diff", "HEAD~1") + "\n"
    assert shop.branches() == ["main"]


def test_an_approval_does_not_cover_what_the_worker_changed_since(shop):
    todo_id = in_review(shop)
    shop.worktree(todo_id).write({"unseen": "x"})
    ran = shop.solo("todo", "approve", todo_id)
    assert (ran.code, "changed more" in ran.err, shop.todo(todo_id).stage) == (1, True, "review")
    assert "+++ b/unseen" in shop.solo("todo", "diff", todo_id).out
    assert shop.solo("todo", "approve", todo_id).code == 0


def test_nor_does_it_when_a_runner_has_checked_that_change_meanwhile(shop):
    todo_id = in_review(shop)
    shop.solo("todo", "diff", todo_id)
    checked = shop.todo(todo_id).work
    shop.host()
    shop.worktree(todo_id).write({"unseen": "x"})
    until(lambda: shop.todo(todo_id).work != checked)
    assert (shop.solo("todo", "approve", todo_id).code, shop.subjects()) == (1, ["Start"])


def test_the_persons_completion_is_an_approval(shop):
    todo_id = in_review(shop)
    dependent = shop.add("finish", after=[todo_id])
    assert shop.solo("todo", "done", todo_id).out == f"Completed #1 Work\nUnblocked #{dependent}\n"
    assert shop.read("new") == "x\n"


def test_approving_says_why_it_cannot_merge_and_leaves_it_in_review(shop):
    todo_id = in_review(shop)
    shop.git("rebase", "--root", "--exec", "false", check=False)
    ran = shop.solo("todo", "approve", todo_id)
    assert (ran.code, "being rebased" in ran.err, shop.todo(todo_id).stage) == (1, True, "review")
    shop.git("rebase", "--abort")
    shop.commit({"new": "the person's"})
    ran = shop.solo("todo", "approve", todo_id)
    assert (ran.code, "conflicts in new" in ran.err, shop.todo(todo_id).stage) == (
        1,
        True,
        "waiting",
    )


def test_send_back_delivers_line_comments_to_the_same_worker(shop):
    todo_id = in_review(shop, "echo $start > round-$start; finish")
    save_line_comment(shop.person, todo_id, LineComment("round-1", 1, False, "```1", "Why one?"))
    shop.commit({"later": "x"})
    assert shop.solo("todo", "send-back", todo_id, "Nearly.").code == 0
    said = find_comment(shop.person, shop.todo(todo_id).returned_comment_id).body
    assert said == "Nearly.\n\nround-1, line 1:\n````\n```1\n````\nWhy one?"
    assert list_line_comments(shop.person, todo_id) == []

    shop.run()
    assert (len(shop.starts(todo_id)), len(set(shop.starts(todo_id)))) == (2, 1)
    facts = read_work(shop.person, todo_id)
    assert [file.path for file in facts.change.files] == ["round-1", "round-2"]
    assert [file.path for file in change_since_send_back(facts).files] == ["round-2"]


def test_a_branch_lives_on_when_its_worker_is_resumed_and_adds_nothing(shop):
    todo_id = in_review(
        shop, "[ $start = 1 ] || exit 0; echo x > x; git add x; git commit -qm X; finish"
    )
    shop.solo("todo", "send-back", todo_id, "Look again")
    assert shop.run().code == 3
    shop.solo("worktree", "clean")
    assert shop.subjects("solo/1-work") == ["Start", "X"]
    assert (shop.solo("todo", "approve", todo_id).code, shop.read("x")) == (0, "x\n")


@pytest.mark.parametrize("release", ["squash", "go"])
def test_without_a_merge_dependents_wait_until_it_is_seen_merged_or_the_person_says_go(
    shop, release
):
    first = in_review(shop)
    second = shop.add("finish", after=[first])
    assert shop.solo("todo", "approve", first, "--no-merge").code == 0
    shop.set(review=False)
    ran = shop.run()
    assert (ran.code, "waits until the work on #1 is merged" in ran.out) == (3, True)
    assert todo_ids(shop.person, TodoFilter(unmerged=True)) == [first]
    assert "not on main" in shop.solo("worktree", "clean").out

    if release == "go":
        shop.solo("todo", "start", second)
    else:
        shop.git("merge", "--squash", "solo/1-work")
        shop.commit({}, "By pull request")
    assert shop.run().code == 0
    assert shop.todo(first).is_unmerged is (release == "go")
    assert len(shop.solo("worktree", "clean", "--json").json["removed"]) == (release == "squash")


@pytest.fixture
def own(shop, tmp_path):
    """An agent that has claimed #1 in a worktree of its own making, after other work there."""
    shop.git("worktree", "add", "-b", "feature", str(tmp_path / "own"))
    worktree = Repository(tmp_path / "own")
    worktree.commit({"earlier": "another todo's"})
    agent = Agent(shop.person.store, "claude", folder=worktree.folder)
    agent.do(next_todo, shop.add(""))
    yield worktree, agent
    agent.die()


def test_any_agents_work_is_shown_from_its_claim_on(shop, own, monkeypatch):
    worktree, agent = own
    worktree.commit({"done": "x"}, "First part")
    worktree.write({"draft": "y", "data set": "x" * 200})
    monkeypatch.setattr(reading, "_LARGEST_UNTRACKED_BYTES", 100)
    facts = read_work(shop.person, 1)
    assert [file.path for file in facts.change.files] == ["done", "draft"]
    assert ([each.subject for each in facts.commits], facts.uncommitted) == (
        ["First part"],
        ["draft"],
    )

    agent.do(complete_todo, 1)
    compare_with_target(shop.person)
    assert shop.todo(1).is_unmerged
    worktree.commit({"data set": None})
    shop.git("merge", "--squash", "feature")
    shop.commit({})
    compare_with_target(shop.person)
    assert not shop.todo(1).is_unmerged


def test_its_commits_are_checked_and_merged_without_writing_in_its_folder(shop, own):
    worktree, agent = own
    shop.set(review=True, check_command="touch report; test -e needed")
    worktree.commit({"done": "x"})
    worktree.write({"draft": "y"})
    agent.do(complete_todo, 1)
    before = worktree.head, worktree.uncommitted()
    ran = shop.solo("todo", "approve", 1)
    assert (ran.code, "exited with code 1" in ran.err, shop.todo(1).in_review) == (1, True, True)

    shop.commit({"needed": ""})
    assert shop.solo("todo", "approve", 1).code == 0
    assert shop.git("show", "--format=", "--name-only") == "done"
    assert (worktree.head, worktree.uncommitted()) == before
    assert len(shop.git("worktree", "list").splitlines()) == 2
    assert (shop.solo("todo", "undo-merge", 1).code, "done" in shop.names()) == (0, False)


def test_its_commits_are_not_merged_if_they_are_sent_back_during_the_check(shop, own):
    worktree, agent = own
    wait = f"until [ -e '{shop.notes}/go' ]; do sleep 0.02; done"
    shop.set(review=True, check_command=f"touch '{shop.notes}/checking'; {wait}")
    worktree.commit({"done": "x"})
    agent.do(complete_todo, 1)
    with ThreadPoolExecutor() as pool:
        approval = pool.submit(approve_and_merge, shop.person, 1)
        shop.wait_for("checking")
        send_back(shop.person, 1, "Wait, no")
        shop.signal("go")
        with refused("conflict", "not merged"):
            approval.result()
    assert shop.subjects() == ["Start"]
