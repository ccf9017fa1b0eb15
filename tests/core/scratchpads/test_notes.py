from solo_desktop.core.history.reading import saw_text
from solo_desktop.core.history.versions import version_at
from solo_desktop.core.scratchpads.editing import append_to_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.scratchpads.notes import (
    list_notes,
    read_note,
    read_or_create_note,
    write_note,
)
from solo_desktop.core.scratchpads.removing import delete_scratchpad, restore_scratchpad
from solo_desktop.core.sessions.lifecycle import rename_session
from solo_desktop.core.sessions.resuming import resume_session
from solo_desktop.core.settings import change_settings
from tests.support import refused

WEEK = 7 * 86_400


def test_overwriting_another_agents_note_warns_and_keeps_its_text(person, connect):
    first, second = connect("first"), connect("second")
    first.do(write_note, "Plan", "one")
    assert first.do(write_note, "plan", "two")[1] is None
    note, warning = second.do(write_note, "PLAN", "three")
    assert "first" in warning
    assert version_at(person, "scratchpad", note.id, 2).text == "two"


def test_the_persons_edit_must_be_read_before_it_is_overwritten(person, connect):
    agent = connect("worker")
    note, _ = agent.do(write_note, "plan", "agent's")
    update_scratchpad(person, note.id, content="person's", autosave=True)
    connect("other").do(append_to_scratchpad, note.id, "an append hides nothing")
    with refused("conflict", "note_read"):
        agent.do(write_note, "plan", "blind")
    agent.do(saw_text, "scratchpad", note.id, agent.do(read_note, "plan").content)
    assert agent.do(write_note, "plan", "informed")[0].content == "informed"


def test_the_cap_holds_for_every_way_of_writing(store, connect):
    agent = connect("worker")
    change_settings(store, note_limit=100)
    note, _ = agent.do(write_note, "plan", "x" * 100)
    with refused("too_large", "summary"):
        agent.do(append_to_scratchpad, note.id, "y")
    with refused("too_large", "100"):
        agent.do(write_note, "other", "x" * 101)


def test_each_caller_has_its_own_state_which_others_see_under_its_name(connect):
    lead, twin = connect("Lead"), connect("Lead")
    lead.do(write_note, "state", "mine")
    lead.do(write_note, "state", "the subagent's", agent="tests")
    twin.do(write_note, "state", "the twin's")
    assert [agent.do(read_note, "state").content for agent in (lead, twin)] == [
        "mine",
        "the twin's",
    ]
    assert twin.do(read_note, "state/lead-tests").content == "the subagent's"
    assert twin.do(list_notes, "state/").total == 3


def test_a_missing_key_offers_the_nearest(connect):
    agent = connect("worker")
    agent.do(write_note, "findings/db_layer", "x")
    with refused("not_found", "findings/db_layer"):
        agent.do(read_note, "findings/db")


def test_state_is_archived_a_week_after_its_session_and_returns_with_it(person, connect, clock):
    gone, living = connect("gone", key="conversation"), connect("living")
    ended, kept = (agent.do(write_note, "state", "x")[0].id for agent in (gone, living))
    gone.die()
    clock.advance(WEEK + 60)
    connect("new").do(list_notes)
    assert [get_scratchpad(person, each).archived for each in (ended, kept)] == [True, False]
    assert not connect("gone", key="conversation").do(read_note, "state").archived


def test_resuming_hands_the_state_on(person, connect):
    old, new = connect("old"), connect("new")
    old.do(write_note, "state", "step 3")
    resume_session(person, old.session_id, new.session_id)
    assert new.do(read_note, "state").content == "step 3"


def test_a_restored_note_does_not_displace_a_newer_one(person):
    old, _ = write_note(person, "plan", "old")
    delete_scratchpad(person, old.id)
    write_note(person, "plan", "new")
    assert restore_scratchpad(person, old.id).key == f"plan-{old.id}"
    assert read_note(person, "plan").content == "new"


def test_an_old_state_from_the_trash_does_not_displace_a_renamed_sessions_own(person, connect):
    agent = connect("worker")
    old = agent.do(write_note, "state", "old")[0]
    delete_scratchpad(person, old.id)
    rename_session(person, agent.session_id, "builder")
    agent.do(write_note, "state", "new")
    restore_scratchpad(person, old.id)
    assert agent.do(read_note, "state").content == "new"


def test_creating_a_note_whose_key_is_in_use_keeps_its_text(person):
    write_note(person, "plan", "Keep this")
    assert read_or_create_note(person, "plan").content == "Keep this"
    assert read_or_create_note(person, "other").id == read_note(person, "other").id
