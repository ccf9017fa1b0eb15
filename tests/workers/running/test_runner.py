import signal
import sys

from solo_desktop.__main__ import main
from solo_desktop.core.backing_up import back_up
from solo_desktop.core.todos.completing import approve, complete_todo, send_back
from solo_desktop.core.todos.editing import add_blocker, update_todo
from solo_desktop.core.todos.removing import delete_todo, restore_todo, transfer_todo
from solo_desktop.core.work.outlook import outlook
from solo_desktop.core.work.overlaps import overlaps
from solo_desktop.core.work.runs import (
    RunChoice,
    agree,
    has_runner,
    load_run,
    pause_run,
)
from solo_desktop.core.work.steering import resume_run, start_run, start_workers, stop_run
from solo_desktop.store.restoring import restore
from solo_desktop.workers.ports import is_free
from solo_desktop.workers.running import worker
from tests.workers.shop import needs_sh, until

pytestmark = needs_sh
# On its first start it writes a file and hangs. Started again, it finishes.
HANGS = """
echo $start >> work-$SOLO_TODO_ID
if [ $start = 1 ]; then signal hangs-$SOLO_TODO_ID; sleep 600; fi
finish
"""


def hosted(shop):
    agree(shop.person, "main")
    return shop.host()


def test_after_sigkill_each_worker_resumes_once_and_a_stopped_one_stays_stopped(shop):
    ids = [shop.add(HANGS) for _ in range(4)]
    first = shop.run_apart("--workers", "4")
    shop.wait_for(*(f"hangs-{each}" for each in ids))
    assert "runner already" in shop.run().err
    assert shop.solo("todo", "stop", ids[3]).code == 0
    first.kill()
    first.wait()
    survivors = shop.processes()
    assert survivors

    ran = shop.run()
    assert (ran.code, "#4 Work: is stopped" in ran.out) == (3, True)
    for each in ids[:3]:
        assert shop.read(f"work-{each}") == "1\n2\n"
        assert (len(shop.starts(each)), len(set(shop.starts(each)))) == (2, 1)
        assert shop.job(each).failed_starts == 0
    assert (len(shop.starts(ids[3])), shop.processes()) == (1, [])


def test_ctrl_c_ends_every_worker_and_the_next_run_resumes_them(shop):
    todo_id = shop.add(HANGS)
    first = shop.run_apart()
    shop.wait_for("hangs-1")
    first.send_signal(signal.SIGTERM)
    assert first.wait() == 128 + signal.SIGTERM
    assert (shop.todo(todo_id).stage, shop.processes()) == ("halted", [])
    assert shop.run().code == 0
    assert shop.read("work-1") == "1\n2\n"


def test_a_window_that_quits_and_opens_again_resumes_its_workers(shop):
    todo_id, other = shop.add(HANGS), shop.add("finish")
    runner = hosted(shop)
    start_workers(shop.person, [todo_id])
    shop.wait_for("hangs-1")
    runner.close()
    assert shop.processes() == []
    shop.host()
    shop.wait_until_completed(todo_id)
    # With nothing left to do, the window leaves the project to `run`.
    until(lambda: not has_runner(shop.person))
    assert shop.starts(other) == []


def test_discard_ends_a_server_that_the_worker_started(shop):
    serve = f"'{sys.executable}' -m http.server --bind 127.0.0.1 $SOLO_PORT"
    todo_id = shop.add(f"({serve} &); sleep 600")
    running = shop.run_apart()
    port = until(lambda: shop.job(todo_id) and shop.job(todo_id).port)
    until(lambda: not is_free(port))
    assert shop.solo("todo", "discard", todo_id).code == 0
    assert (is_free(port), shop.processes()) == (True, [])
    # The run does not start afresh what the person has just thrown away.
    assert (running.wait(), len(shop.starts(todo_id))) == (3, 1)


def test_pause_lets_work_finish_and_stop_ends_it(shop):
    shop.set(workers=1)
    first, second = shop.add("await go; finish"), shop.add(HANGS)
    hosted(shop)
    start_run(shop.person, RunChoice())
    shop.wait_for_stage(first, "working")
    pause_run(shop.person)
    shop.signal("go")
    shop.wait_until_completed(first)
    assert outlook(shop.person).summary == "Paused. You paused it."
    assert shop.todo(second).stage is None

    resume_run(shop.person)
    shop.wait_for("hangs-2")
    assert outlook(shop.person).summary == "1 of 1 workers is busy."
    stop_run(shop.person)
    until(lambda: not has_runner(shop.person))
    assert (shop.todo(second).stage, shop.processes()) == ("halted", [])
    start_run(shop.person, RunChoice())
    shop.wait_until_completed(second)


def test_no_worker_starts_while_too_many_wait_for_review(shop):
    shop.set(review=True, review_limit=1, workers=1)
    first, second = shop.add("echo 1 > 1; finish"), shop.add("echo 2 > 2; finish")
    ran = shop.run()
    assert (ran.code, shop.starts(second)) == (3, [])
    assert "#2 Work: waits until you have reviewed more" in ran.out
    shop.host()
    start_run(shop.person, RunChoice())
    approve(shop.person, first)
    shop.wait_for_stage(second, "review")
    assert shop.read("1") == "1\n"


def test_deleting_or_moving_a_todo_stops_its_worker_and_keeps_the_work(shop, other_project):
    deleted, moved = shop.add(HANGS), shop.add(HANGS)
    hosted(shop)
    start_workers(shop.person, [deleted, moved])
    shop.wait_for("hangs-1", "hangs-2")
    delete_todo(shop.person, deleted, expected_revision=shop.todo(deleted).revision)
    transfer_todo(shop.person, moved, other_project.project_id)
    until(lambda: not has_runner(shop.person))
    assert shop.processes() == []
    assert shop.solo("worktree", "clean", "--json").json["removed"] == []
    assert [shop.worktree(each).read(f"work-{each}") for each in (deleted, moved)] == ["1\n"] * 2

    assert restore_todo(shop.person, deleted).stage == "stopped"
    start_workers(shop.person, [deleted])
    shop.wait_until_completed(deleted)


def test_a_worker_that_waits_on_other_work_frees_its_place_and_then_gets_that_work(shop):
    shop.set(workers=1)
    parent = shop.add("if [ $start = 1 ]; then echo p > p; await never; fi; cat p c > both; finish")
    hosted(shop)
    start_run(shop.person, RunChoice())
    until(lambda: shop.starts(parent))
    child = shop.add("echo c > c; finish", status="backlog")
    add_blocker(shop.person, parent, child)
    update_todo(shop.person, child, status="open")
    shop.wait_until_completed(parent)
    assert (shop.read("both"), shop.job(parent).failed_starts) == ("p\nc\n", 0)


def test_a_worker_that_asks_and_exits_is_started_again_with_the_answer(shop):
    todo_id = shop.add("", body="```script\n1: ask Which colour?\nwrite x y\n```")
    assert shop.run("--agent", "scripted").code == 3
    assert (shop.todo(todo_id).stage, shop.job(todo_id).launches) == ("waiting", 1)
    complete_todo(shop.person, 2, comment="Blue")
    assert shop.run().code == 0


def test_a_running_worker_that_cannot_be_woken_is_started_again(shop, monkeypatch):
    monkeypatch.setattr(worker, "SILENCE_SECONDS", 0.2)
    shop.set(review=True)
    todo_id = shop.add("echo $start > x; finish; sleep 600")
    hosted(shop)
    start_workers(shop.person, [todo_id])
    shop.wait_for_stage(todo_id, "review")
    send_back(shop.person, todo_id, "Again")
    shop.wait_for_stage(todo_id, "review")
    assert (shop.worktree(todo_id).read("x"), shop.job(todo_id).failed_starts) == ("2\n", 0)


def test_both_workers_hear_once_that_they_changed_the_same_file(shop):
    ids = [shop.add(f"echo {name} >> a.txt; echo > {name}; await never") for name in "xy"]
    hosted(shop)
    start_workers(shop.person, ids)
    assert until(lambda: overlaps(shop.person)) == {1: [(2, ["a.txt"])], 2: [(1, ["a.txt"])]}
    with shop.person.read() as db:
        told = db.column("SELECT text FROM notices ORDER BY todo_id")
    assert [text.partition(".txt")[0] for text in told] == [
        "The agent on #2 has also changed a",
        "The agent on #1 has also changed a",
    ]


def test_after_a_restore_merged_work_is_not_done_twice(shop):
    merged, unfinished = shop.add("echo 1 >> log; finish"), shop.add(HANGS)
    home = shop.person.store.home
    backup = back_up(home)
    shop.set(check_command="true")
    hosted(shop)
    start_run(shop.person, RunChoice())
    shop.wait_until_completed(merged)
    shop.wait_for("hangs-2")

    restore(home, backup)
    assert until(lambda: load_run(shop.person).pause) == "A backup was restored."
    assert (shop.todo(merged).status, shop.processes()) == ("completed", [])
    resume_run(shop.person)
    shop.wait_until_completed(unfinished)
    assert (shop.read("log"), shop.read("work-2")) == ("1\n", "1\n2\n")
    assert shop.job(unfinished).last_check.command == "true"


def test_a_todo_that_the_person_reopens_is_worked_on_anew(shop):
    todo_id = shop.add("echo $start >> log; finish")
    shop.run()
    complete_todo(shop.person, todo_id, completed=False)
    assert (shop.run().code, shop.read("log")) == (0, "1\n2\n")


def test_a_worker_has_none_of_the_persons_commands(shop):
    backup = back_up(shop.person.store.home)
    lines = [
        *("run --yes", "project set check_command true", "config set agent_command x"),
        *("todo approve 1", "todo send-back 1 x", "todo discard 1", "todo start 2"),
        f"restore '{backup}'",
    ]
    tries = "".join(f'solo-desktop {line} 2>> "$notes/said" && signal allowed\n' for line in lines)
    shop.set(check_command="! solo-desktop project set review off")
    shop.add(f"{tries}finish")
    assert shop.run().code == 0
    assert not (shop.notes / "allowed").exists()
    assert shop.note("said").count("Only the person") == len(lines)


def test_a_stop_does_not_wait_for_a_slow_hook_and_counts_against_nobody(shop):
    shop.hook(
        "pre-commit", f"[ -e '{shop.notes}/hook' ] && exit; touch '{shop.notes}/hook'; sleep 600"
    )
    todo_id = shop.add("echo x > x; finish")
    first = shop.run_apart()
    shop.wait_for("hook")
    first.send_signal(signal.SIGINT)
    first.wait()
    assert shop.run().code == 0
    assert (len(shop.starts(todo_id)), shop.job(todo_id).returned_checks) == (1, 0)


def test_a_run_can_be_limited_to_a_parent_which_starts_after_its_subtasks(shop):
    parent, other = shop.add("cat child > parent; finish"), shop.add("finish")
    shop.add("echo c > child; finish", parent_id=parent)
    hosted(shop)
    start_run(shop.person, RunChoice(parent_id=parent))
    shop.wait_until_completed(parent)
    assert (shop.read("parent"), shop.starts(other)) == ("c\n", [])


def test_dropping_a_workers_todo_stops_it_and_merges_nothing(shop):
    todo_id = shop.add(f"echo x > x; finish --not-planned || signal refused; {HANGS}")
    hosted(shop)
    start_workers(shop.person, [todo_id])
    shop.wait_for("refused", "hangs-1")
    assert shop.solo("todo", "done", todo_id, "--not-planned").code == 0
    until(lambda: not has_runner(shop.person))
    assert (shop.processes(), shop.subjects(), shop.worktree(todo_id).read("x")) == (
        [],
        ["Start"],
        "x\n",
    )
    assert shop.solo("todo", "discard", todo_id).code == 0
    assert (shop.todo(todo_id).status, shop.branches()) == ("completed", ["main"])


def test_the_restore_command_reconciles_merges_and_their_undoing_with_no_runner(shop):
    kept, undone = shop.add("echo 1 > 1; finish"), shop.add("echo 2 > 2; finish")
    shop.run("--todo", undone)
    backup = back_up(shop.person.store.home)
    shop.run()
    shop.solo("todo", "undo-merge", undone)
    assert main(["restore", str(backup)]) == 0
    assert (shop.todo(kept).status, shop.todo(undone).status) == ("completed", "open")
