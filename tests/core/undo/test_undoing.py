from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo_desktop.core.drafts import draft_keys, keep_draft
from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.history.event_details import load_change
from solo_desktop.core.inbox.stopped_work import put_back
from solo_desktop.core.leases.claiming import acquire_lease, release_lease, renew_lease
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import get_project, remove_project, update_project
from solo_desktop.core.scratchpads.attachments import attach, attached_scratchpads
from solo_desktop.core.scratchpads.editing import (
    append_to_scratchpad,
    create_scratchpad,
    update_scratchpad,
)
from solo_desktop.core.scratchpads.loading import get_scratchpad, list_scratchpads
from solo_desktop.core.scratchpads.removing import delete_scratchpad, transfer_scratchpad
from solo_desktop.core.todos.comments import (
    add_comment,
    delete_comment,
    edit_comment,
    find_comment,
    list_comments,
)
from solo_desktop.core.todos.completing import approve, complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo, plan_todos
from solo_desktop.core.todos.editing import add_blocker, assign, remove_blocker, update_todo
from solo_desktop.core.todos.links import add_link, remove_link
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.removing import delete_todo, delete_todos, restore_todo, transfer_todo
from solo_desktop.core.trash import empty_trash, list_trash, restore_from_trash
from solo_desktop.core.undo.undoing import recording, undo_events, undo_session
from solo_desktop.store import backups
from solo_desktop.store.sqlite import connect as open_file
from tests.support import refused

ACTIONS = {
    "create": lambda s: create_todo(s, NewTodo("new", blocker_ids=[1])),
    "edit": lambda s: update_todo(s, 2, title="t", body="b", priority="low", tags=["z"]),
    "complete": lambda s: complete_todo(s, 1, comment="done"),
    "assign": lambda s: assign(s, 1),
    "unblock": lambda s: remove_blocker(s, 2, 1),
    "link": lambda s: add_link(s, 1, Link("https://example.com/1", "one")),
    "unlink": lambda s: remove_link(s, 2, Link(scratchpad_id=1)),
    "comment": lambda s: add_comment(s, 1, "more"),
    "edit comment": lambda s: edit_comment(s, 1, "changed"),
    "delete comment": lambda s: delete_comment(s, 1),
    "delete": lambda s: delete_todos(s, [1, 2]),
    "move": lambda s: transfer_todo(s, 2, 2),
    "create pad": lambda s: create_scratchpad(s, "new"),
    "edit pad": lambda s: update_scratchpad(s, 1, name="n", content="c", tags=["t"], pinned=True),
    "attach": lambda s: attach(s, 1, 1),
    "delete pad": lambda s: delete_scratchpad(s, 1),
    "move pad": lambda s: transfer_scratchpad(s, 1, 2),
    "project": lambda s: update_project(s, name="renamed", review=True),
}


@pytest.fixture
def agent(person, other_project, connect):
    create_scratchpad(person, "plan", "## Goal\nship\n")
    create_todo(person, NewTodo("one"))
    create_todo(
        person, NewTodo("two", "body", tags=["a"], blocker_ids=[1], scratchpad_id=1, section="Goal")
    )
    add_comment(person, 1, "first")
    agent = connect("worker")
    assert agent.session_id == 1
    return agent


def everything(scope):
    def lasting(record):
        passing = ("revision", "updated_at", "completed_at", "editor")
        return {key: value for key, value in vars(record).items() if key not in passing}

    todos = list_todos(scope).items
    return (
        get_project(scope.store, scope.project_id),
        [(lasting(get_todo(scope, t.id)), list_comments(scope, t.id)) for t in todos],
        {p.id: lasting(get_scratchpad(scope, p.id)) for p in list_scratchpads(scope).items},
        [pad.id for pad in attached_scratchpads(scope, 1)],
    )


@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_any_action_can_be_undone_and_redone(person, agent, action):
    before = everything(person)
    with recording(person.store) as events:
        action(person)
    after = everything(person)
    assert after != before
    for expected in (before, after, before):
        outcome = undo_events(person, events)
        assert (everything(person), outcome.kept) == (expected, [])
        events = outcome.event_ids


def test_everything_a_session_did_is_undone_after_a_preview_that_changes_nothing(person, agent):
    before = everything(person)
    agent.do(plan_todos, [NewTodo("x", key="x", after=["y"]), NewTodo("y", key="y")])
    agent.do(next_todo, agent="sub")
    agent.do(complete_todo, 1, comment="done", agent="sub")
    agent.do(update_scratchpad, 1, content="meant to append", expected_revision=1)
    agent.do(delete_todo, 2, expected_revision=1)
    after = everything(person)
    preview = undo_session(person, agent.session_id, preview=True)
    assert everything(person) == after
    assert undo_session(person, agent.session_id).undone == preview.undone
    assert everything(person) == before
    assert undo_session(person, agent.session_id).undone == []


def test_what_others_changed_since_is_kept_and_listed(person, agent):
    adopted = agent.do(create_todo, NewTodo("adopted"))
    agent.do(update_todo, 2, title="agent's", priority="high", expected_revision=1)
    agent.do(update_scratchpad, 1, content="agent's line", expected_revision=1)
    add_comment(person, adopted.id, "I want this")
    update_todo(person, 2, title="person's")
    update_scratchpad(person, 1, content="agent's line, corrected")
    outcome = undo_session(person, agent.session_id)
    assert (get_todo(person, 2).title, get_todo(person, 2).priority) == ("person's", "medium")
    assert get_scratchpad(person, 1).content == "agent's line, corrected"
    assert [kept.event.record for kept in outcome.kept] == [
        ("scratchpad", 1),
        ("todo", 2),
        ("todo", 3),
    ]


def test_undoing_an_overwrite_keeps_what_was_appended_after_it(person, agent):
    agent.do(update_scratchpad, 1, content="- oops\n", expected_revision=1)
    append_to_scratchpad(person, 1, "- mine\n")
    assert undo_session(person, agent.session_id).kept == []
    assert get_scratchpad(person, 1).content == "## Goal\nship\n- mine\n"


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.booleans(), st.sampled_from([None, "A", "B"])), min_size=2, max_size=8),
    st.sampled_from(["", "\n"]),
)
def test_one_agents_appends_come_out_from_between_anothers(person, connect, appends, end):
    pad, agent = create_scratchpad(person, "log", f"## A\n- a\n## B\n- b{end}"), connect("worker")
    expected = create_scratchpad(person, "the person's alone", pad.content)
    for number, (by_agent, section) in enumerate(appends):
        text = f"- entry {number}{end}"
        if by_agent:
            agent.do(append_to_scratchpad, pad.id, text, section=section)
        else:
            append_to_scratchpad(person, pad.id, text, section=section)
            expected, _ = append_to_scratchpad(person, expected.id, text, section=section)
    assert undo_session(person, agent.session_id).kept == []
    assert get_scratchpad(person, pad.id).content == expected.content
    agent.die()


def test_a_run_of_appends_goes_back_as_one_revision_and_can_be_redone(person, agent):
    for number in range(3):
        agent.do(append_to_scratchpad, 1, f"- {number}\n")
    whole = get_scratchpad(person, 1)
    outcome = undo_session(person, agent.session_id)
    assert (len(outcome.undone), get_scratchpad(person, 1).revision) == (3, whole.revision + 1)
    undo_events(person, outcome.event_ids)
    assert get_scratchpad(person, 1).content == whole.content
    assert len(undo_session(person, agent.session_id, preview=True).undone) == 3


def test_a_move_is_kept_once_the_record_has_moved_again(person, other_project, agent):
    with recording(person.store) as moves:
        transfer_todo(person, 2, other_project.project_id)
        transfer_scratchpad(person, 1, other_project.project_id)
    transfer_todo(other_project, 2, person.project_id)
    transfer_scratchpad(other_project, 1, person.project_id)
    reasons = [kept.reason for kept in undo_events(person, moves).kept]
    assert reasons == ["It has been moved again since."] * 2


def test_neither_undo_nor_the_trash_brings_a_cycle_back(person, agent):
    with recording(person.store) as unblocking:
        remove_blocker(person, 2, 1)
    add_blocker(person, 1, 2)
    assert "cycle" in undo_events(person, unblocking).kept[0].reason
    third = create_todo(person, NewTodo("three")).id
    add_blocker(person, 2, third)
    complete_todo(person, 1, force=True)
    delete_todo(person, 2)
    add_blocker(person, third, 1)
    restored = restore_todo(person, 2)
    assert (restored.blocker_ids, restored.blocking_ids) == ((third,), ())


def test_agents_can_neither_undo_nor_empty_the_trash(agent):
    for operation, arguments in ((undo_events, [[1]]), (empty_trash, []), (restore_todo, [1])):
        with refused("forbidden"):
            agent.do(operation, *arguments)


def test_everything_in_the_trash_can_be_restored(person, other_project, agent):
    before = everything(person)
    delete_comment(person, 1)
    delete_todo(person, 2)
    delete_scratchpad(person, 1)
    remove_project(other_project)
    items = list_trash(person)
    assert [item.kind for item in items] == ["project", "scratchpad", "todo", "comment"]
    for item in items:
        restore_from_trash(person, item)
    assert (everything(person), list_trash(person)) == (before, [])


def test_emptying_the_trash_leaves_no_trace_of_a_secret_on_the_disk(person, other_project, agent):
    secret, home = "sk-qzxjqzxjqzxj", person.store.home
    for scope in (other_project, person):
        pad = create_scratchpad(scope, secret, secret * 1000)
        update_scratchpad(scope, pad.id, name="harmless", content="harmless")
        todo = create_todo(scope, NewTodo(secret, secret, tags=[secret]))
        add_comment(scope, todo.id, secret)
        for key in (f"todo-{todo.id}", f"comment-on-{todo.id}", f"scratchpad-{pad.id}"):
            keep_draft(home, key, secret)
    comment = edit_comment(person, add_comment(person, 1, secret).id, f"the {secret}")
    keep_draft(home, "scratchpad-1", "harmless")
    keep_draft(home, "reply-to-2", "harmless")
    backups.make(home, backups.MANUAL)
    cut_short = backups.make(home, backups.DAILY)
    cut_short.rename(cut_short.with_name(".0123.partial"))
    delete_comment(person, comment.id)
    delete_scratchpad(person, pad.id)
    delete_todo(person, todo.id)
    remove_project(other_project)
    empty_trash(person, backups_too=True)
    files = [path for path in home.path.rglob("*") if path.is_file() and path.stat().st_size]
    held = [path for path in files if "-shm" not in path.name and b"qzx" in path.read_bytes()]
    assert (held, list_todos(person).total) == ([], 2)
    assert sorted(draft_keys(home)) == ["reply-to-2", "scratchpad-1"]


def undoable(scope, action, *arguments, **options):
    with recording(scope.store) as event_ids:
        action(scope, *arguments, **options)
    return event_ids


def latest(scope, kind):
    return [list_activity(scope, kinds=[kind])[-1].id]


LEASE_ENDINGS = {
    "release": release_lease,
    "put back": put_back,
    "complete": complete_todo,
    "shelve": lambda scope, todo: update_todo(scope, todo, status="backlog"),
    "delete": lambda scope, todo: delete_todos(scope, [todo, 2]),
    "move": lambda scope, todo: transfer_todo(scope, todo, 2),
}


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("action", LEASE_ENDINGS.values(), ids=LEASE_ENDINGS)
def test_an_abandoned_todo_is_abandoned_again_after_an_undo(person, agent, action, by_hand):
    if by_hand:
        agent.do(acquire_lease, 1)
        agent.do(update_todo, 1, status="in_progress")
    else:
        agent.do(next_todo)
    agent.die()
    undo_events(person, undoable(person, action, 1))
    todo = get_todo(person, 1)
    assert (todo.trouble, todo.claim.lapsed.holder) == ("abandoned", "worker")


def test_undoing_a_takeover_leaves_the_todo_abandoned(person, agent, connect):
    agent.do(next_todo)
    agent.die()
    heir = connect("heir")
    heir.do(next_todo)
    outcome = undo_session(person, heir.session_id)
    assert get_todo(person, 1).claim.lapsed.holder == "worker"
    undo_events(person, outcome.event_ids)
    assert get_todo(person, 1).trouble == "abandoned"


def test_a_claimed_todo_comes_out_of_the_trash_stalled_and_its_token_stays_dead(person, agent):
    token = agent.do(next_todo).lease.token
    delete_todos(person, [1, 2])
    assert restore_todo(person, 1).trouble == "stalled"
    with refused("claimed"):
        agent.do(renew_lease, 1, token)
    assert agent.do(renew_lease, 1).active


def test_undoing_a_claim_leaves_work_that_is_now_in_review(person, agent):
    update_project(person, review=True)
    agent.do(next_todo)
    agent.do(complete_todo, 1)
    assert undo_events(person, latest(person, "claimed")).kept
    todo = get_todo(person, 1)
    assert (todo.status, todo.in_review) == ("in_progress", True)


def test_undoing_a_session_leaves_work_that_the_person_approved(person, agent):
    update_project(person, review=True)
    agent.do(next_todo)
    agent.do(complete_todo, 1, comment="handoff")
    approved = approve(person, 1)
    undo_session(person, agent.session_id)
    todo = get_todo(person, 1)
    assert (todo.status, todo.work) == ("completed", approved.work)
    assert find_comment(person, todo.closing_comment_id).body == "handoff"


def test_undoing_a_completion_leaves_a_later_one_by_someone_else(person, agent, connect):
    agent.do(complete_todo, 1)
    complete_todo(person, 1, completed=False)
    connect("second").do(complete_todo, 1, comment="properly")
    assert undo_session(person, agent.session_id).kept
    assert get_todo(person, 1).status == "completed"


def test_a_change_counts_as_undone_after_every_other_undo(person, agent):
    event_ids = undoable(person, complete_todo, 1)
    first = latest(person, "completed")
    for is_undone in (True, False, True, False):
        event_ids = undo_events(person, event_ids).event_ids
        assert load_change(person, *first).event.undone == is_undone
        assert (get_todo(person, 1).status == "open") == is_undone


def test_redoing_out_of_order_never_garbles_a_comment(person, agent):
    edits = [undoable(person, edit_comment, 1, body) for body in ("a longer one", "a longer two")]
    redo = undo_events(person, edits[1]).event_ids
    undo_events(person, edits[0])
    assert undo_events(person, redo).kept
    assert find_comment(person, 1).body == "first"


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_blocker_comes_back_whichever_todo_leaves_the_trash_first(person, agent, order):
    delete_todos(person, [1, 2])
    for todo_id in order:
        restore_todo(person, todo_id)
    assert get_todo(person, 2).blocker_ids == (1,)


def test_a_todo_that_an_undo_left_with_too_many_tags_can_still_be_edited(person, agent):
    removal = undoable(person, update_todo, 2, remove_tags=["a"])
    update_todo(person, 2, tags=[str(number) for number in range(32)])
    undo_events(person, removal)
    assert update_todo(person, 2, priority="high").priority == "high"
    with refused("too_large"):
        update_todo(person, 2, add_tags=["more"])


def test_the_person_is_told_if_a_reader_keeps_deleted_text_in_the_log(person, agent):
    delete_comment(person, 1)
    with person.read() as db:
        db.execute("PRAGMA busy_timeout = 0")
    with closing(open_file(person.store.home.database)) as reader:
        reader.execute("BEGIN")
        reader.rows("SELECT * FROM comments")
        with refused("storage", "may still hold"):
            empty_trash(person)
