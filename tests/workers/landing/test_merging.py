import pytest

from solo_desktop.core.inbox.needs_you import project_needs
from solo_desktop.core.todos.comments import list_comments
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.work.runs import RunChoice
from solo_desktop.core.work.steering import start_run, start_workers
from solo_desktop.workers.landing import merging
from tests.repositories import Repository
from tests.workers.shop import needs_sh

pytestmark = needs_sh


def comments(shop, todo_id):
    return "\n".join(each.body for each in list_comments(shop.person, todo_id).items)


def test_what_a_worker_commits_or_leaves_lands_as_one_commit_by_the_person(shop):
    shop.hook("pre-commit", f'echo "$SOLO_TODO_ID" >> "{shop.notes}/hooked"')
    script = 'echo 1 > 1; git add 1; git commit -qnm One; echo 2 > 2; finish --json > "$notes/told"'
    todo_id = shop.add(f"{script} --comment 'Did it\n--- \nall'", "Add both")
    assert shop.run().code == 0
    assert '"awaiting_merge": true' in shop.note("told")
    assert (shop.subjects(), shop.note("hooked")) == (["Start", "Add both"], "1")
    assert shop.git("log", "-1", "--format=%an %(trailers:key=Solo-Todo)").startswith(
        "Person Solo-Todo: 1-"
    )
    assert shop.git("show", "--format=", "--name-only") == "1\n2"
    assert shop.todo(todo_id).work[1:] == ("main", shop.head)


def test_two_that_pass_alone_and_fail_together_never_both_land(shop):
    shop.set(check_command="if [ -e A ] && [ -e B ]; then echo A and B clash; exit 1; fi")
    script = (
        "if [ $start = 1 ]; then touch {0}; signal {0}; await A; await B; else mv {0} mended; fi"
    )
    ids = [shop.add(f"{script.format(name)}; finish") for name in "AB"]
    assert shop.run().code == 0
    assert sorted(len(shop.starts(each)) for each in ids) == [1, 2]
    assert "A and B clash" in comments(shop, ids[0]) + comments(shop, ids[1])
    for commit in shop.git("rev-list", "main").split():
        assert not {"A", "B"} <= set(shop.names(commit))


def test_a_conflict_goes_back_until_no_marker_is_left(shop):
    persons = f"(cd '{shop.folder}'; echo person > b.txt; git commit -qam Mine)"
    edit = f"echo worker > b.txt; {persons}"
    todo_id = shop.add(f"case $start in 1) {edit};; 2) ;; 3) echo both > b.txt;; esac; finish")
    assert shop.run().code == 0
    assert (shop.read("b.txt"), shop.subjects()) == ("both\n", ["Start", "Mine", "Work"])
    assert "conflicts in b.txt" in comments(shop, todo_id)
    assert "conflict markers in b.txt" in comments(shop, todo_id)
    assert "<<<" not in shop.git("log", "-p", f"{shop.job(todo_id).snapshot_ref}^")


@pytest.mark.parametrize(
    ("check", "script", "words"),
    [
        ("echo 2 tests failed; exit 1", "", "2 tests failed"),
        ("sleep 600", "", "ran out of time"),
        ("", "git switch -qc other 2>/dev/null", "has left its branch"),
        ("", "git rebase --root --exec false", "rebase is under way"),
    ],
)
def test_after_three_returns_it_needs_the_person(shop, check, script, words):
    shop.set(check_command=check, command_seconds=1)
    todo_id = shop.add(f"{script}\necho x > x; finish")
    assert (shop.run().code, len(shop.starts(todo_id)), shop.subjects()) == (3, 3, ["Start"])
    assert words in shop.job(todo_id).reason
    assert [reason for reason, _ in project_needs(shop.person)] == ["stuck"]
    assert shop.processes() == []


@pytest.mark.parametrize(
    "check", ["echo x > report.xml; echo tidy > b.txt", "touch out-$$; rm a.txt"]
)
def test_what_the_check_writes_is_not_merged(shop, check):
    shop.set(check_command=check)
    shop.add("echo x > new; finish")
    assert shop.run().code == 0
    assert shop.git("show", "--format=", "--name-only") == "new"


def test_a_change_by_the_worker_during_the_check_voids_it(shop):
    notes = shop.notes
    pause = f"touch '{notes}/checking'; until [ -e '{notes}/edited' ]; do sleep 0.02; done"
    shop.set(check_command=f"ls > '{notes}/checked'; {pause}; touch report")
    shop.add("echo x > first; finish; await checking; echo y > late; signal edited")
    assert shop.run().code == 0
    assert shop.git("show", "--format=", "--name-only") == "first\nlate"
    assert "late" in shop.note("checked")


def test_what_a_check_wrote_before_the_runner_was_killed_is_not_merged(shop):
    notes = shop.notes
    shop.set(
        check_command=f"[ -e '{notes}/checking' ] && exit; touch junk '{notes}/checking'; sleep 600"
    )
    shop.add("echo x > new; finish")
    first = shop.run_apart()
    shop.wait_for("checking")
    first.kill()
    first.wait()
    assert (shop.run().code, shop.processes()) == (0, [])
    assert shop.git("show", "--format=", "--name-only") == "new"


@pytest.mark.parametrize("has_moved", [False, True])
def test_a_crash_on_either_side_of_moving_the_branch_gives_one_merge(shop, monkeypatch, has_moved):
    shop.set(review=True)
    todo_id = shop.add("echo x >> log; finish")
    shop.run()
    advance = merging.advance_branch

    def crash(*arguments):
        if has_moved:
            advance(*arguments)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(merging, "advance_branch", crash)
        shop.solo("todo", "approve", todo_id)
    shop.commit({"later": ""}, "Later")
    assert shop.run().code == 0
    assert (sorted(shop.subjects()), shop.read("log")) == (["Later", "Start", "Work"], "x\n")
    assert shop.git("log", "-1", "--format=%s", shop.todo(todo_id).work.commit) == "Work"


@pytest.mark.parametrize("name", ["a.txt", "new.txt", ".env"])
def test_the_persons_own_file_holds_the_merge_up_until_it_is_out_of_the_way(shop, name):
    todo_id = shop.add(f"echo theirs > {name}; git add -f {name}; finish")
    shop.write({name: "mine", "b.txt": "unrelated"})
    before = shop.uncommitted()
    ran = shop.run()
    assert (ran.code, shop.uncommitted(), shop.subjects()) == (3, before, ["Start"])
    assert f"would overwrite your uncommitted {name}" in ran.out
    assert [reason for reason, _ in project_needs(shop.person)] == ["held"]

    shop.host()
    shop.write({name: "one\ntwo\nthree\n" if name == "a.txt" else None})
    shop.wait_until_completed(todo_id)
    assert (shop.read(name), shop.read("b.txt")) == ("theirs\n", "unrelated")


def test_the_target_is_kept_when_the_person_moves_to_another_branch(shop):
    shop.run()
    shop.git("switch", "-qc", "mine")
    shop.write({"a.txt": "mine"})
    shop.add("echo theirs > a.txt; finish")
    assert shop.run().code == 0
    assert (shop.subjects(), shop.subjects("mine")) == (["Start", "Work"], ["Start"])
    assert shop.read("a.txt") == "mine"


def test_a_commit_that_the_person_dropped_from_the_target_does_not_come_back(shop):
    shop.commit({"secret": "x"}, "Oops")
    shop.set(review=True)
    todo_id = shop.add("echo x > new; finish")
    shop.run()
    shop.git("reset", "--hard", "HEAD~1")
    assert "secret" not in shop.solo("todo", "diff", todo_id).out
    assert shop.solo("todo", "approve", todo_id).code == 0
    assert (shop.subjects(), "secret" in shop.names()) == (["Start", "Work"], False)


@pytest.mark.parametrize("path", [".claude/settings.json", ".husky/pre-commit"])
def test_a_change_to_settings_or_hooks_goes_to_the_person_even_without_review(shop, path):
    todo_id = shop.add(f"mkdir {path.partition('/')[0]}; echo x > {path}; finish")
    ran = shop.run()
    assert (ran.code, shop.todo(todo_id).stage, path in ran.out) == (3, "review", True)
    assert (shop.solo("todo", "approve", todo_id).code, shop.read(path)) == (0, "x\n")


def test_a_repository_with_a_submodule_works_and_moving_that_goes_to_the_person(shop, tmp_path):
    library = Repository.create(tmp_path / "library", {"x": "x"})
    shop.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.folder), "lib")
    shop.commit({})
    newer = library.commit({"x": "y"})
    plain = shop.add("echo x > new; finish")
    moves = shop.add(f"git update-index --cacheinfo 160000,{newer},lib; finish")
    assert shop.run().code == 3
    assert (shop.job(plain).is_removed, shop.read("lib/x")) == (True, "x")
    assert shop.todo(moves).stage == "review"


def test_a_run_that_is_switched_on_waits_for_more_work(shop):
    shop.run()
    shop.host()
    start_run(shop.person, RunChoice())
    shop.script(1, "finish")
    shop.wait_until_completed(shop.add("finish"))
    assert shop.subjects() == ["Start"]


def paused_check(shop):
    """A check that waits for the signal `go`."""
    wait = f"until [ -e '{shop.notes}/go' ]; do sleep 0.02; done"
    shop.set(check_command=f"touch '{shop.notes}/checking'; {wait}")


def test_review_that_is_switched_on_during_the_check_holds_the_merge(shop):
    paused_check(shop)
    shop.add("echo x > new; finish")
    run = shop.run_apart()
    shop.wait_for("checking")
    shop.set(review=True)
    shop.signal("go")
    assert (run.wait(), shop.todo(1).stage, shop.subjects()) == (3, "review", ["Start"])


def test_an_approval_that_is_given_during_the_check_counts(shop):
    paused_check(shop)
    shop.set(review=True)
    shop.add("echo x > new; finish")
    run = shop.run_apart()
    shop.wait_for("checking")
    complete_todo(shop.person, 1)
    shop.signal("go")
    assert (run.wait(), shop.subjects()) == (0, ["Start", "Work"])


def test_what_slips_into_the_commit_after_an_approval_is_not_covered_by_it(shop):
    shop.set(review=True)
    shop.add("echo x > new; finish")
    shop.run()
    shop.commit({"later": ""}, "Later")
    shop.hook("pre-commit", "echo x > unseen; git add unseen")
    assert "changed more" in shop.solo("todo", "approve", 1).err
    assert shop.subjects() == ["Start", "Later"]


def test_a_conflict_with_no_markers_is_explained_and_never_settled_unseen(shop):
    persons = f"(cd '{shop.folder}'; git rm -q b.txt; git commit -qm Mine)"
    shop.set(check_command="test -e third")
    later = f"case $start in 3) touch third; {persons};; 4) rm b.txt;; esac"
    shop.add(f"echo worker > b.txt; {later}; finish")
    assert shop.run().code == 3
    assert "no markers in b.txt" in shop.job(1).reason
    start_workers(shop.person, [1])
    assert (shop.run().code, len(shop.starts(1)), "b.txt" in shop.names()) == (0, 4, False)


def test_a_conflict_that_a_crash_kept_from_the_worker_is_not_taken_for_resolved(shop, monkeypatch):
    shop.set(review=True)
    todo_id = shop.add("echo worker > b.txt; finish")
    shop.run()
    shop.git("rm", "--quiet", "b.txt")
    shop.git("commit", "--quiet", "-m", "Mine")

    def crash(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(merging.progress, "return_work", crash)
        shop.solo("todo", "approve", todo_id)
    assert "no markers in b.txt" in shop.solo("todo", "approve", todo_id).err
    assert "b.txt" not in shop.names()
