from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.background import live as live_module
from solo_desktop.ui.background.live import Live


def test_agents_changes_gather_but_the_persons_own_write_shows_at_once(
    qtbot, monkeypatch, store, person, agent
):
    monkeypatch.setattr(live_module, "QUIET_MS", 3_600_000)
    live, batches = Live(store), []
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
