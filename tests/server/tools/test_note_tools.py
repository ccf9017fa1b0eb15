from solo_desktop.core.scratchpads.editing import append_to_scratchpad
from solo_desktop.core.settings import change_settings


def test_a_note_reads_back_as_the_text_itself_whatever_the_keys_case(agent):
    agent.note_write(key="Findings/DB_layer", content="WAL it is\n")
    assert agent.note_read(key="findings/db_layer") == "WAL it is\n"
    error = agent.refused("not_found", "note_read", key="findings/db")
    assert "findings/db_layer" in str(error)


def test_notes_are_listed_newest_first_by_prefix(agent):
    for key in ("findings/a", "plan", "findings/b"):
        agent.note_write(key=key, content="12345678")
    notes = agent.note_list(prefix="findings/")["notes"]
    assert [(each["key"], each["size"], each["tokens"]) for each in notes] == [
        ("findings/b", 8, 2),
        ("findings/a", 8, 2),
    ]


def test_overwriting_another_agents_note_warns_and_keeps_the_old_text(agent, other):
    note = agent.note_write(key="plan", content="ada's")["scratchpad_id"]
    assert "warning" not in agent.note_write(key="plan", content="ada's again")
    assert "ada" in other.note_write(key="plan", content="bob's")["warning"]
    assert other.scratchpad_history(id=note, at_revision=2)["content"] == "ada's again"


def test_an_edit_of_the_persons_must_be_read_before_it_is_overwritten(agent, person):
    note = agent.note_write(key="plan", content="mine")["scratchpad_id"]
    append_to_scratchpad(person, note, "the person's")
    agent.refused("conflict", "note_write", key="plan", content="blind")
    agent.note_read(key="plan")
    agent.note_write(key="plan", content="informed")


def test_the_cap_is_a_setting_and_holds_for_every_tool(agent, store):
    change_settings(store, note_limit=100)
    note = agent.note_write(key="plan", content="x" * 100)["scratchpad_id"]
    error = agent.refused("too_large", "scratchpad_append", id=note, content="more")
    assert "summar" in error["message"].lower()


def test_each_caller_has_its_own_state_and_can_read_the_others(agent, other):
    agent.note_write(key="state", content="ada's")
    agent.note_write(key="state", content="scout's", agent="scout")
    other.refused("not_found", "note_read", key="state")
    assert agent.note_read(key="state") == "ada's"
    assert agent.note_read(key="state", agent="scout") == "scout's"
    keys = [each["key"] for each in other.note_list(prefix="state/")["notes"]]
    assert [other.note_read(key=key) for key in keys] == ["scout's", "ada's"]


def test_a_state_is_archived_a_week_after_its_session_ended(agent, join, clock):
    key = agent.note_write(key="state", content="ada's")["key"]
    agent.store.close()
    assert key in join("heir").session_context()
    clock.advance(8 * 86_400)
    assert join("later").note_list()["notes"] == []
