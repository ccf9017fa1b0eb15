import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import todo_ids
from solo_desktop.core.todos.loading import get_todo


def test_only_the_newest_waiting_read_runs(window, context, settle):
    gate, results = threading.Event(), []
    context.read(window, gate.wait, results.append, key="list")
    for number in (1, 2, 3):
        context.read(window, lambda number=number: number, results.append, key="list")
    gate.set()
    settle()
    assert results == [True, 3]


def test_a_deleted_owner_gets_no_result(context, settle):
    owner, results = QObject(), []
    context.read(owner, lambda: 1, results.append)
    delete(owner)
    settle()
    assert results == []


def test_a_refusal_becomes_a_toast(window, context, scope, settle):
    context.write(lambda: get_todo(scope, 99))
    settle()
    assert window.toast.isVisible()
    assert "99" in window.toast.label.text()


def test_an_unexpected_error_is_raised_on_the_gui_thread(qtbot, context, settle):
    with qtbot.captureExceptions() as caught:
        context.write(lambda: 1 / 0)
        settle()
    assert [kind for kind, *_ in caught] == [ZeroDivisionError]


def test_a_coroutine_awaits_another_thread(context, settle):
    threads = []

    async def ask():
        threads.extend([await context.call(threading.current_thread), threading.current_thread()])

    context.spawn(ask())
    settle()
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_writes_queued_at_quitting_still_land(context, scope, open_window):
    for number in range(20):
        context.write(lambda number=number: create_todo(scope, NewTodo(f"Todo {number}")))
    open_window()
    assert len(todo_ids(scope)) == 20


def test_only_a_refusal_that_nobody_expects_is_logged_at_quitting(
    context, scope, open_window, caplog
):
    context.write(lambda: get_todo(scope, 98), failed=lambda _: None)
    context.write(lambda: get_todo(scope, 99))
    open_window()
    assert ["99" in record.exc_info[1].message for record in caplog.records] == [True]
