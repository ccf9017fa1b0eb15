import threading

import pytest

from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.background import live as live_module
from solo_desktop.ui.background.input_jobs import InputJobs
from solo_desktop.ui.background.live import Live


def test_agents_changes_gather_but_the_persons_own_write_shows_at_once(
    qapp, qtbot, monkeypatch, store, person, agent
):
    monkeypatch.setattr(live_module, "QUIET_MS", 3_600_000)
    live, batches = Live(store, InputJobs(qapp)), []
    live.changed.connect(lambda events: batches.append([e.todo_id for e in events if e.todo_id]))
    live.start()
    try:
        create_todo(person, NewTodo("First"))
        live.poll()
        qtbot.waitUntil(lambda: batches == [[1]] and live.idle)

        agent.do(create_todo, NewTodo("Second"))
        qtbot.waitUntil(lambda: not live.idle)
        agent.do(create_todo, NewTodo("Third"))
        create_todo(person, NewTodo("Fourth"))
        live.poll()
        qtbot.waitUntil(lambda: batches == [[1], [2, 3, 4]])
    finally:
        live.stop()


@pytest.mark.parametrize("limit", ["SCROLL_PAUSE_MS", "LONGEST_WAIT_MS"])
def test_agents_changes_wait_until_the_scrolling_stops_but_not_for_ever(
    context, agent, settle, qtbot, monkeypatch, limit
):
    for name in ("SCROLL_PAUSE_MS", "LONGEST_WAIT_MS"):
        monkeypatch.setattr(live_module, name, 3_600_000)
    settle()
    context.live.note_scrolling()
    assert is_held_back(context.live, agent, qtbot)
    with qtbot.waitSignal(context.live.changed):
        monkeypatch.setattr(live_module, limit, 0)


def test_agents_changes_wait_for_the_work_of_a_key(context, agent, settle, qtbot, monkeypatch):
    monkeypatch.setattr(live_module, "LONGEST_WAIT_MS", 3_600_000)
    settle()
    may_end = threading.Event()
    context.services.jobs.input_jobs.trace_input()
    context.read(context.services, may_end.wait, lambda _: None)
    try:
        assert is_held_back(context.live, agent, qtbot)
    finally:
        with qtbot.waitSignal(context.live.changed):
            may_end.set()


def is_held_back(live, agent, qtbot):
    """Whether an agent's change is still untold when its usual time has come."""
    with qtbot.waitSignal(live._announcer.timeout):
        agent.do(create_todo, NewTodo("News"))
    return not live.idle
