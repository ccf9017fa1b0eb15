"""Workers whose client has hooks, in a terminal. The tests report what the hooks would."""

import pytest

from solo_desktop.core.inbox.needs_you import project_needs
from solo_desktop.core.sessions.states import save_state, state_of
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.work.jobs import session_id_of
from solo_desktop.core.work.outlook import reason_of
from solo_desktop.core.work.runs import agree, load_run
from solo_desktop.core.work.steering import resume_run, start_workers
from solo_desktop.workers.running import worker
from solo_desktop.workers.running.launcher import HeadlessLauncher
from tests.workers.shop import needs_sh, until

pytestmark = needs_sh


class TerminalLauncher(HeadlessLauncher):
    has_terminal = True


@pytest.fixture
def start(shop):
    """Gives a function that reads the worker's state, or with arguments changes it."""

    def start(script):
        agree(shop.person, "main")
        shop.host(TerminalLauncher(shop.person.store.home))
        start_workers(shop.person, [shop.add(script)])
        until(lambda: shop.starts(1))
        session_id = session_id_of(shop.person, shop.job(1))

        def state(activity=None, **facts):
            if activity:
                known = state_of(shop.person, session_id)._replace(folder="hooks have run", wake="")
                save_state(shop.person, known._replace(activity=activity, **facts))
            return state_of(shop.person, session_id)

        state("working")
        return state

    return start


def test_a_turn_that_leaves_the_todo_unfinished_is_saved_and_needs_the_person(shop, start):
    state = start("echo draft > x; signal wrote; await never")
    shop.wait_for("wrote")
    assert project_needs(shop.person) == []
    state("idle", last_words="Which file?")
    ((reason, todo),) = project_needs(shop.person)
    assert (reason, reason_of(shop.person, todo)) == ("idle", "Which file?")
    assert until(lambda: shop.git("show", f"{shop.job(1).snapshot_ref}:x", check=False)) == "draft"


def test_the_check_waits_for_the_turn_to_end_and_a_failure_wakes_the_same_process(shop, start):
    shop.set(check_command="test -e last && test -e mended")
    late = "await end; touch last; signal ended"
    state = start(
        f"await go; finish; {late}; await woken; touch mended; finish; signal again; await never"
    )
    shop.signal("go")
    shop.wait_for_stage(1, "checking")
    shop.signal("end")
    shop.wait_for("ended")
    assert shop.job(1).last_check is None

    state("idle")
    until(lambda: state().wake == "wanted")
    assert project_needs(shop.person) == []
    state("working")
    shop.signal("woken")
    shop.wait_for("again")
    state("idle")
    shop.wait_until_completed(1)
    assert (len(shop.starts(1)), shop.job(1).returned_checks) == (1, 1)
    until(lambda: shop.job(1).is_removed)
    assert shop.processes() == []


def test_a_rate_limit_pauses_the_run_and_resuming_wakes_the_worker(shop, start):
    state = start("await never")
    state("idle", is_rate_limited=True)
    assert "rate limit" in until(lambda: load_run(shop.person).pause)
    assert state().wake == ""
    resume_run(shop.person)
    until(lambda: state().wake == "wanted")
    assert not load_run(shop.person).pause


def test_an_idle_worker_that_does_not_wake_is_started_again(shop, start, monkeypatch):
    monkeypatch.setattr(worker, "SILENCE_SECONDS", 0.2)
    shop.set(check_command="test -e 2")
    state = start("touch $start; await go; finish; [ $start = 2 ] || await never")
    shop.signal("go")
    shop.wait_for_stage(1, "checking")
    state("idle")
    shop.wait_until_completed(1)
    assert (len(shop.starts(1)), shop.job(1).failed_starts) == (2, 0)


def test_one_that_cannot_wake_after_esc_needs_the_person_and_a_comment_restarts_it(shop, start):
    state = start("[ $start = 2 ] || await never; signal again; await never")
    state("idle", wake="unable")
    assert [reason for reason, _ in project_needs(shop.person)] == ["idle"]
    add_comment(shop.person, 1, "Use the other file")
    shop.wait_for("again")
    assert (len(shop.starts(1)), shop.job(1).failed_starts) == (2, 0)


def test_a_worker_that_the_person_quits_in_its_terminal_stays_stopped(shop, start):
    start("await quit")
    shop.signal("quit")
    shop.wait_for_stage(1, "stopped")
    assert len(shop.starts(1)) == 1
