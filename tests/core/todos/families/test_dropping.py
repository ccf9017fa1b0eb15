from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import update_project
from solo_desktop.core.todos.completing import approve, complete_todo, send_back
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.loading import load_todo, load_todos
from solo_desktop.core.todos.questions import ask
from solo_desktop.core.undo.undoing import recording, undo_events
from tests.support import refused


def test_a_blocked_todo_can_be_dropped_and_frees_those_that_wait_on_it(person, add, connect):
    dropped = add(blocker_ids=[add()])
    waiting = add(blocker_ids=[dropped])
    todo, unblocked, _ = connect("worker").do(drop_todo, dropped)
    assert (todo.status, todo.not_done, todo.work) == ("completed", "not planned", None)
    assert unblocked == [waiting]
    assert complete_todo(person, dropped).todo.not_done == "not planned"
    assert complete_todo(person, dropped, completed=False).todo.not_done == ""


def test_unfinished_subtasks_are_dropped_with_their_parent_and_undone_with_it(person, add):
    original, epic = add(), add()
    family = [epic, add(parent_id=epic, status="completed"), add(parent_id=epic)]
    waiting = add(blocker_ids=family[-1:])
    with recording(person.store) as written:
        assert drop_todo(person, epic, original).unblocked_ids == [waiting]
    assert [t.not_done for t in load_todos(person, family)] == [
        "duplicate of #1",
        "",
        "not planned",
    ]
    assert undo_events(person, written).kept == []
    after = [(t.status, t.not_done) for t in load_todos(person, family)]
    assert after == [("open", ""), ("completed", ""), ("open", "")]


def test_a_duplicate_must_leave_a_todo_for_the_work(person, add):
    one, other = add(), add()
    for original in (one, add(parent_id=one)):
        with refused("invalid", "itself or of one of its own subtasks"):
            drop_todo(person, one, original)
    drop_todo(person, one, other)
    with refused("invalid", "itself a duplicate of #2"):
        drop_todo(person, other, one)
    with refused("not_found"):
        drop_todo(person, other, 99)


def test_dropping_passes_no_lease_question_or_review(person, add, connect):
    lead, worker = connect("lead"), connect("worker")
    epic = add()
    worker.do(next_todo, add(parent_id=epic))
    with refused("claimed"):
        lead.do(drop_todo, epic)
    with refused("forbidden"):
        lead.do(drop_todo, lead.do(ask, "Which?").id)
    update_project(person, review=True)
    kept, gone = add(), add(blocker_ids=[epic])
    assert all(lead.do(drop_todo, each).todo.in_review for each in (kept, gone))
    send_back(person, kept, "We need it")
    approve(person, gone)
    assert [load_todo(person, each).not_done for each in (kept, gone)] == ["", "not planned"]
