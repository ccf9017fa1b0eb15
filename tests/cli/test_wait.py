import asyncio
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from solo_desktop.core.leases.claiming import release_lease
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import set_review
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.core.todos.removing import delete_todo


@pytest.fixture
def worker(person, connect):
    """It holds #1; #2 is open."""
    for title in ("Build", "Ship"):
        create_todo(person, NewTodo(title))
    agent = connect("worker")
    agent.do(next_todo)
    return agent


@pytest.fixture
def wait(solo, monkeypatch):
    """Runs `wait`, taking one step wherever it would sleep. Every step must be waited for."""

    def run(options, *steps):
        left = list(steps)
        monkeypatch.setattr("solo_desktop.cli.wait.sleep", lambda _: left.pop(0)())
        ran = solo("wait", "--json", *options.split())
        assert (ran.code, left) == (0, [])
        return [(todo["id"], todo["outcome"]) for todo in ran.json["todos"]]

    return run


def test_it_waits_until_all_the_named_todos_are_completed(wait, worker):
    steps = [lambda: None, lambda: worker.do(complete_todo, 1), lambda: worker.do(complete_todo, 2)]
    assert wait("--todo 1 --todo 2", *steps) == [(1, "completed"), (2, "completed")]
    assert wait("--todo 2") == [(2, "completed")]


def test_with_any_one_completion_is_enough(wait, worker):
    assert wait("--todo 1,2 --any", lambda: worker.do(complete_todo, 2)) == [(2, "completed")]


@pytest.mark.parametrize("outcome", ["review", "question", "abandoned", "released", "removed"])
def test_one_todo_that_needs_attention_ends_the_wait(wait, worker, person, outcome):
    set_review(person, 1, True)
    step = {
        "review": lambda: worker.do(complete_todo, 1),
        "question": lambda: worker.do(ask, "Which?", todo_id=1),
        "abandoned": worker.die,
        "released": lambda: worker.do(release_lease, 1),
        "removed": lambda: delete_todo(person, 1, expected_revision=get_todo(person, 1).revision),
    }[outcome]
    assert wait("--todo 1,2", step) == [(1, outcome)]


def test_a_lease_that_runs_out_ends_the_wait_with_no_write_at_all(solo, worker):
    worker.do(next_todo, todo_id=2, ttl=1)
    assert solo("wait", "--todo", 2, "--timeout", 30) == (0, "#2  stalled  Ship\n", "")


def test_a_named_question_is_waited_on_until_it_is_answered(wait, worker, person):
    question = worker.do(ask, "Which?")
    assert wait("--todo 3", lambda: answer(person, question.id, "A")) == [(3, "completed")]


def test_with_no_todo_named_only_this_project_s_news_counts(wait, worker, connect, other_project):
    worker.die()
    helper = connect("helper")
    steps = [
        lambda: complete_todo(other_project, create_todo(other_project, NewTodo("Post")).id),
        lambda: helper.do(create_todo, NewTodo("More")),
        lambda: helper.do(ask, "Which?"),
    ]
    assert wait("", *steps) == [(5, "question")]


def test_a_timeout_has_its_own_exit_code_and_says_what_did_complete(solo, worker):
    worker.do(complete_todo, 1)
    ran = solo("wait", "--todo", "1,2", "--timeout", 0)
    assert ran == (124, "#1  completed  Build\n", "The time ran out.\n")


def test_it_never_waits_for_what_cannot_come(solo, worker):
    assert solo("wait", "--todo", 99).code == 1
    assert [solo("wait", "--timeout", bad).code for bad in ("nan", "-1", "soon")] == [2, 2, 2]


def test_a_waiting_process_returns_when_an_mcp_client_completes_the_todo(person, folder):
    create_todo(person, NewTodo("Build"))
    command = [sys.executable, "-m", "solo_desktop"]
    server = StdioServerParameters(
        command=sys.executable, args=[*command[1:], "mcp"], cwd=folder, env=dict(os.environ)
    )

    async def work():
        async with Client(server) as client:
            await client.call_tool("todo_next", {})
            assert lead.poll() is None
            await client.call_tool("todo_complete", {"todo_id": 1})

    command += ["wait", "--todo", "1", "--timeout", "60"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as lead:
        asyncio.run(work())
        assert (lead.stdout.read(), lead.wait()) == ("#1  completed  Build\n", 0)
