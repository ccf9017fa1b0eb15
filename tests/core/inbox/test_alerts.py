import pytest

from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.bundles.model import Bundle, BundleComment, BundleTodo
from solo_desktop.core.inbox import alerts
from solo_desktop.core.inbox.alerts import dismiss_alert, list_alerts
from solo_desktop.core.projects.registry import update_project
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.comments import list_comments
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import remove_blocker, update_todo
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.questions import ask
from solo_desktop.core.todos.removing import delete_todo, transfer_todo
from solo_desktop.core.undo.undoing import undo_events
from tests.support import refused


@pytest.fixture
def ada(person, connect, add, other_project):
    """Todos 1 and 5 wait for review, and 3 is her question. 2 waits on 1 and 3, and 4 on 2."""
    ada = connect("ada")
    add("Reviewed", review=True)
    add("Waits", blocker_ids=[1])
    ada.do(ask, "Which?", todo_id=2)
    add("Later", blocker_ids=[2])
    add("A subtask", review=True, parent_id=4)
    update_todo(person, 5, parent_id=add("Parent"))
    for todo_id in (1, 5):
        ada.do(complete_todo, todo_id)
    return ada


def withdraw_then_free(scope):
    complete_todo(scope, 1, completed=False)
    remove_blocker(scope, 2, 1)


BYPASSES = {
    "free from a review": (1, lambda scope: remove_blocker(scope, 2, 1)),
    "free from a question": (3, lambda scope: remove_blocker(scope, 2, 3)),
    "withdraw the review first": (1, withdraw_then_free),
    "withdraw the question": (3, lambda scope: delete_todo(scope, 3)),
    "delete": (5, lambda scope: delete_todo(scope, 5)),
    "leave the parent": (5, lambda scope: update_todo(scope, 5, parent_id=None)),
    "move the review": (1, lambda scope: transfer_todo(scope, 1, 2)),
    "move what waits": (1, lambda scope: transfer_todo(scope, 2, 2)),
    "drop what waits": (1, lambda scope: drop_todo(scope, 2)),
}


@pytest.mark.parametrize(("gate", "bypass"), BYPASSES.values(), ids=BYPASSES)
def test_getting_around_the_person_is_shown_until_it_is_undone(person, ada, gate, bypass):
    assert list_alerts(person) == []
    ada.do(bypass)
    (alert,) = list_alerts(person)
    assert (alert.kind, alert.todo_id, alert.event.author) == ("bypass", gate, "ada")
    undo_events(person, [alert.event.id])
    assert list_alerts(person) == []


def test_ordinary_changes_and_the_persons_own_raise_no_alert(person, ada):
    ada.do(remove_blocker, 4, 2)
    remove_blocker(person, 2, 1)
    ada.do(delete_todo, ada.do(ask, "Never mind?").id)
    assert list_alerts(person) == []


def test_review_follows_a_todo_into_a_project_without_it(person, connect, add, other_project):
    update_project(person, review=True)
    change_settings(person.store, across_projects=True)
    ada = connect("ada")
    ada.do(transfer_todo, add(), other_project.project_id)
    done = ada.do(lambda scope: complete_todo(scope.at(other_project.project_id), 1))
    assert done.todo.in_review


def test_an_agent_cannot_import_the_persons_answer_or_an_exemption(person, connect):
    closing = BundleComment("Yes", author="You", closing=True)
    fields = {"status": "completed", "options": (), "review": False, "comments": (closing,)}
    forged = BundleTodo(title="May I?", source="x:1", label="1", **fields)
    connect("ada").do(load_bundle, Bundle("A file", [forged], [], []))
    (comment,) = list_comments(person, 1).items
    assert (comment.author, comment.by_person) == ("You (imported by ada)", False)
    assert load_todo(person, 1).review is None


def test_a_flood_is_accepted_but_warned_of_and_shown_once(person, connect, clock, monkeypatch):
    monkeypatch.setattr(alerts, "FLOOD_CHANGES", 10)
    ada = connect("ada")

    def create(count):
        for _ in range(count):
            ada.do(create_todo, NewTodo("again"))

    create(8)
    clock.advance(4000)
    create(8)
    assert (list_alerts(person), ada.mail()) == ([], {})
    create(20)
    (alert,) = list_alerts(person)
    assert alert.kind == "flood" and "in a loop" in ada.mail()["notices"][0]["body"]
    with refused("forbidden"):
        ada.do(dismiss_alert, alert.id)
    dismiss_alert(person, alert.id)
    assert list_alerts(person) == []
    create(11)
    assert len(list_alerts(person)) == 1
