import signal
import subprocess
import sys

from solo_desktop.core.projects.registry import remove_project
from solo_desktop.core.sessions.attention import is_window_the_place
from solo_desktop.core.settings import change_settings
from solo_desktop.core.work.jobs import session_id_of
from solo_desktop.core.work.runs import RunChoice, agree
from solo_desktop.core.work.steering import start_run, start_workers, stop_worker
from solo_desktop.ui.places import Place
from tests.ui.driving import click, press, type_text
from tests.workers.shop import needs_sh
from tests.workers.shop import until as eventually

pytestmark = needs_sh
WAITS = 'echo "start $start"; signal "$SOLO_TODO_ID-$start"; exec sleep 600'


def terminal_of(window, shop, todo_id):
    job = shop.job(todo_id)
    return job and window.services.terminals.of(session_id_of(shop.person, job))


def shows(window, shop, todo_id, text):
    terminal = terminal_of(window, shop, todo_id)
    return terminal is not None and text in terminal.text()


def test_a_run_is_worked_in_terminals_while_another_project_shows(
    hosted, shop, other_project, until
):
    hosted.navigator.go(Place("scratchpads", project_id=other_project.project_id))
    first = shop.add("test -t 0 && echo one > one.txt; finish")
    second = shop.add("cp one.txt two.txt; finish", after=[first])
    start_run(shop.person, RunChoice())
    until(lambda: shop.todo(second).status == "completed")
    assert (shop.folder / "two.txt").read_text(encoding="utf-8") == "one\n"


def test_the_person_can_type_to_a_worker_and_stop_it(hosted, shop, show_view, until):
    todo_id = shop.add('echo ready; read line; echo "heard $line"; exec sleep 600')
    start_workers(shop.person, [todo_id])
    until(lambda: shows(hosted, shop, todo_id, "ready"))
    view = show_view("agents")
    press("Return")
    type_text("go")
    press("Return")
    until(lambda: shows(hosted, shop, todo_id, "heard go"))
    click(view.stop_button)
    until(lambda: not hosted.services.terminals.running())
    assert (shop.todo(todo_id).stage, len(shop.starts(todo_id))) == ("stopped", 1)


def test_a_failed_start_quotes_the_terminal(hosted, shop, until):
    todo_id = shop.add("printf '\\033[31mNo such model\\033[0m\\n'; exit 7")
    start_workers(shop.person, [todo_id])
    until(lambda: shop.todo(todo_id).stage == "stuck")
    assert "code 7" in shop.job(todo_id).reason
    assert "\nNo such model\n" in shop.job(todo_id).reason


def test_quitting_ends_workers_and_the_next_start_resumes_them(hosted, shop, open_window, until):
    todo_id = shop.add(WAITS)
    start_workers(shop.person, [todo_id])
    until(lambda: shows(hosted, shop, todo_id, "start 1"))
    assert "Workers go on" in hosted.host.quit_question()
    window = open_window()
    assert shop.processes() == []
    window.host.start()
    until(lambda: shows(window, shop, todo_id, "start 2"))
    assert shop.job(todo_id).failed_starts == 0


def test_after_a_kill_each_worker_resumes_once_and_a_stopped_one_stays_stopped(
    shop, open_window, until
):
    change_settings(shop.person.store, server=False)
    shop.set(workers=4)
    # They outlive their terminal, so the next runner has to end them.
    *ids, stopped = (shop.add(f"trap '' HUP; {WAITS}") for _ in range(4))
    agree(shop.person, "main")
    start_run(shop.person, RunChoice())
    with subprocess.Popen([sys.executable, "-m", "solo_desktop"]) as app:
        try:
            shop.wait_for(*(f"{each}-1" for each in (*ids, stopped)))
            stop_worker(shop.person, stopped)
            eventually(lambda: len(shop.processes()) == 3)
        finally:
            app.send_signal(signal.SIGKILL)
    survivors = shop.processes()
    assert len(survivors) == 3

    window = open_window()
    window.host.start()
    until(lambda: all(shows(window, shop, each, "start 2") for each in ids))
    assert not set(survivors) & set(shop.processes())
    assert len(window.services.terminals.running()) == 3
    for todo_id in ids:
        assert shop.starts(todo_id) == [shop.worktree(todo_id).folder] * 2
    assert (shop.todo(stopped).stage, len(shop.starts(stopped))) == ("stopped", 1)


def test_removing_a_project_ends_its_worker_with_the_terminal_on_show(
    hosted, shop, other_project, show_view, until
):
    todo_id = shop.add(WAITS)
    start_workers(shop.person, [todo_id])
    until(lambda: shows(hosted, shop, todo_id, "start 1"))
    assert show_view("agents").pane.terminal.is_running
    remove_project(shop.person)
    until(lambda: not hosted.services.terminals.running())


def test_a_hook_waits_for_the_window_unless_its_own_terminal_is_on_show(
    hosted, shop, show_view, until
):
    todo_id, home = shop.add(WAITS), shop.person.store.home
    start_workers(shop.person, [todo_id])
    until(lambda: shows(hosted, shop, todo_id, "start 1"))
    key = shop.job(todo_id).key
    assert is_window_the_place(home, key)
    show_view("agents")
    assert not is_window_the_place(home, key)
    show_view("todos")
    assert is_window_the_place(home, key)
    hosted.host.close()
    assert not is_window_the_place(home, key)
