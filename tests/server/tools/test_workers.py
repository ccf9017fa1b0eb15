"""Dispatching, and being a worker, as an agent meets them. The runner's steps are taken by hand."""

import pytest

from solo_desktop.core.context.block import context_block
from solo_desktop.core.inbox.catch_up import catch_up
from solo_desktop.core.inbox.waiting import TodoWait
from solo_desktop.core.leases.claiming import hold_while_open, release_lease
from solo_desktop.core.todos.completing import send_back
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Work
from solo_desktop.core.work import progress
from solo_desktop.core.work.finishing import finish_merged, finish_unmerged, trailer
from solo_desktop.core.work.jobs import current
from solo_desktop.core.work.runs import agree
from solo_desktop.core.work.scheduling import load_schedule, next_starts
from solo_desktop.core.work.settings import change_project_settings
from tests.repositories import Repository
from tests.support import COMMIT


@pytest.fixture
def runner(person):
    agree(person, "main")
    return progress.as_runner(person)


@pytest.fixture
def job(runner, person, agent, folder):
    todo_id = agent.new_todo("Mine")
    hold_while_open(person, todo_id)
    job = progress.begin_start(runner, todo_id, "claude")
    place = job._replace(folder=str(folder), branch="solo/1", target="main", is_set_up=True)
    progress.begin_work(runner, progress.record_place(runner, job, place))
    return current(runner, job)


@pytest.fixture
def worker(join, job, monkeypatch):
    """The servers of a test share its environment, so the variable is set for each call."""
    joined = join()

    class Worker:
        def __getattr__(self, name):
            def call(*arguments, **named):
                with monkeypatch.context() as patch:
                    patch.setenv("SOLO_SESSION_ID", job.key)
                    return getattr(joined, name)(*arguments, **named)

            return call

    return Worker()


def test_a_lead_dispatches_only_where_the_person_allows_it(agent, person, runner):
    first = agent.new_todo()
    second = agent.new_todo(blocker_ids=[first])
    agent.refused("disabled", "todo_dispatch", todo_ids=[first])
    change_project_settings(person, leads_may_dispatch=True)
    agent.refused("invalid", "todo_dispatch", todo_ids=[first, agent.new_todo(assignee="user")])
    assert "stage" not in agent.todo_get(todo_id=first)

    assert "solo-desktop wait" in agent.todo_dispatch(todo_ids=[second, first])["next"]
    assert agent.todo_get(todo_id=second)["stage"] == "queued"
    assert next_starts(runner, load_schedule(runner)) == [first]
    change_project_settings(person, leads_may_dispatch=False)
    assert next_starts(runner, load_schedule(runner)) == []


def test_a_worker_gets_its_own_todo_and_never_another(worker, agent, job, person):
    change_project_settings(person, leads_may_dispatch=True)
    free = agent.new_todo(priority="high")
    picked = worker.todo_next()
    assert (picked["todo"]["id"], "branch solo/1" in picked["brief"]) == (job.todo_id, True)
    worker.refused("forbidden", "todo_next", todo_id=free)
    worker.refused("forbidden", "todo_lease_acquire", todo_id=free)
    worker.refused("forbidden", "todo_dispatch", todo_ids=[free])

    assert worker.todo_complete(todo_id=job.todo_id)["awaiting_merge"]
    assert worker.todo_next()["todo"] is None
    assert agent.todo_get(todo_id=job.todo_id)["status"] == "in_progress"


def test_the_todo_stays_reserved_through_silence_its_workers_exit_and_a_release(
    agent, job, runner, person, clock
):
    clock.advance(100_000)
    progress.end_worker_session(runner, job)
    assert load_todo(person, job.todo_id).trouble is None
    assert not hold_while_open(person, job.todo_id)
    agent.refused("claimed", "todo_next", todo_id=job.todo_id)

    assert release_lease(person, job.todo_id).stage == "stopped"
    assert (agent.todo_next()["todo"], agent.ids(ready=True)) == (None, [])
    agent.refused("claimed", "todo_lease_acquire", todo_id=job.todo_id)


def test_any_agents_completion_by_any_route_only_requests_the_merge(agent, job):
    agent.todo_update(todo_id=job.todo_id, status="completed", force=True)
    todo = agent.todo_get(todo_id=job.todo_id)
    assert (todo["completed"], todo["stage"], todo["awaiting_merge"]) == (False, "checking", True)


def test_work_that_comes_back_reaches_the_running_worker_and_opens_its_brief(
    worker, job, runner, person
):
    worker.todo_complete(todo_id=job.todo_id)
    progress.return_work(runner, job, "The check failed.\n2 tests")
    assert "The check failed." in worker.whoami()["notices"][0]["body"]
    assert worker.todo_next()["brief"].startswith(
        "## Sent back by Solo Desktop\nThe check failed.\n2"
    )

    worker.todo_complete(todo_id=job.todo_id)
    progress.await_review(runner, job, commit=COMMIT)
    send_back(person, job.todo_id, "Rename it")
    told = worker.whoami()
    assert ([each["body"] for each in told["messages"]], "notices" in told) == (
        ["Rename it"],
        False,
    )
    assert worker.todo_complete(todo_id=job.todo_id)["awaiting_merge"]


def test_a_worker_that_gives_up_needs_the_person_and_wakes_its_lead(worker, job, person):
    wait = TodoWait(person, [job.todo_id])
    assert not wait.is_over()
    worker.todo_lease_release(todo_id=job.todo_id)
    assert (wait.is_over(), wait.findings[0].outcome) == (True, "stuck")
    (entry,) = catch_up(person).topics["not_merged"].items
    assert (entry.state, entry.comment) == ("needs you", "An agent gave the todo up.")


def test_a_merge_completes_the_todo_and_is_told_with_its_commit(worker, agent, job, runner, person):
    dependent = agent.new_todo(blocker_ids=[job.todo_id])
    wait = TodoWait(person)
    worker.todo_complete(todo_id=job.todo_id, comment="Added it")
    assert not wait.is_over()
    name = trailer(load_todo(person, job.todo_id), job.key)
    finish_merged(runner, job.todo_id, Work(job.folder, "main", COMMIT), name)
    assert (wait.is_over(), wait.findings[0].outcome) == (True, "completed")
    (entry,) = catch_up(person).topics["merged"].items
    assert (entry.work.commit, entry.comment) == (COMMIT, "Added it")
    assert f"Merged into main as {COMMIT[:12]}" in agent.todo_next(todo_id=dependent)["brief"]


def test_completed_work_that_is_not_merged_says_so_everywhere(agent, job, person):
    dependent = agent.new_todo(blocker_ids=[job.todo_id])
    finish_unmerged(person, job, COMMIT)
    (row,) = agent.todo_list(unmerged=True)["todos"]
    assert (row["id"], row["unmerged"]) == (job.todo_id, True)
    assert "## Completed, but not merged\n- #1" in context_block(person)
    assert "It is not merged yet." in agent.todo_next(todo_id=dependent)["brief"]


def test_a_merge_by_hand_is_noticed_with_no_runner(join, tmp_path):
    repository = Repository.create(tmp_path / "real", {"a": "a"})
    repository.git("worktree", "add", "-b", "feature", str(tmp_path / "own"))
    agent = join(at=tmp_path / "own")
    todo_id = agent.todo_next(todo_id=agent.new_todo())["todo"]["id"]
    Repository(tmp_path / "own").commit({"b": "b"})
    agent.todo_complete(todo_id=todo_id)
    assert agent.ids(unmerged=True) == [todo_id]
    repository.git("merge", "feature")
    assert agent.ids(unmerged=True) == []
