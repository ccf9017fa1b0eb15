"""The sequences of calls that skills and clients written for Solo make."""


def test_create_list_by_tag_and_delete(agent):
    receipt = agent.todo_create(title="Try", body="it", priority="low", tags=["run-1"])
    assert agent.todo_list(tags=["run-1"])["todos"][0]["id"] == receipt["todo_id"]
    agent.todo_delete(todo_id=receipt["todo_id"], project_id=receipt["project_id"])
    assert agent.ids() == []


def test_write_read_and_replace_without_a_name(agent):
    receipt = agent.scratchpad_write(name="Plan", content="one", tags=["x"])
    assert receipt["created"]
    pad = agent.scratchpad_read(scratchpad_id=receipt["scratchpad_id"], mode="full")["scratchpad"]
    assert (pad["name"], pad["content"], pad["revision"]) == ("Plan", "one", 1)
    agent.scratchpad_write(scratchpad_id=pad["id"], expected_revision=1, content="# Two")
    pad = agent.scratchpad_read(scratchpad_id=pad["id"])["scratchpad"]
    assert (pad["name"], pad["content"], pad["tags"]) == ("Plan", "# Two", ["x"])
    untitled = agent.scratchpad_write(content="# From the heading\n")["scratchpad_id"]
    assert agent.scratchpad_get(id=untitled)["name"] == "From the heading"


def test_a_28_kb_note_reads_as_its_outline_or_whole_when_asked(agent):
    text = "".join(f"## Part {n}\n" + ("word " * 11 + "end\n") * 40 for n in range(12))
    pad = agent.new_pad(text)
    lines = agent.scratchpad_read(scratchpad_id=pad)["scratchpad"]["content"].splitlines()
    assert lines == [f"## Part {n}" for n in range(12)]
    assert len(text) > 28_000
    for whole in ({"mode": "full"}, {"content_only": True}):
        assert agent.scratchpad_read(scratchpad_id=pad, **whole)["scratchpad"]["content"] == text


def test_identify_select_append_tail_and_archive(agent):
    me = agent.identify_session(external={"name": "Lead", "agent_id": "a-1"}, pid=12)
    assert (me["effective_project_name"], me["name"]) == ("shop", "Lead")
    assert me == agent.whoami(anything="ignored")
    [project] = agent.list_projects()
    assert agent.select_project(project_id=project["id"])["project_id"] == me["project_id"]
    pad = agent.new_pad("".join(f"{n}\n" for n in range(30)))
    agent.scratchpad_append(scratchpad_id=pad, content="last")
    tail = agent.scratchpad_tail(scratchpad_id=pad, lines=20)["content"].splitlines()
    assert (len(tail), tail[-1]) == (20, "last")
    agent.scratchpad_archive(scratchpad_id=pad)
    assert agent.scratchpad_list()["scratchpads"] == []
    assert agent.scratchpad_read(scratchpad_id=pad)["scratchpad"]["status"] == "archived"


def test_block_lock_comment_and_complete(agent, other):
    first = agent.todo_create(title="First", response_mode="rich")
    assert first["url"].endswith("/todo/1")
    second = agent.new_todo()
    agent.todo_set_blockers(todo_id=second, blocker_ids=[1])
    assert agent.ids(completed=False, is_blocked=False) == [1]
    locks = [agent.todo_lock(todo_id=1, lease_ttl_seconds=ttl) for ttl in (60, 3600)]
    assert locks[0]["token"] == locks[1]["token"]
    assert locks[0]["expires_at"] < locks[1]["expires_at"]
    other.refused("claimed", "todo_lock", todo_id=1)
    other.todo_comment_create(todo_id=1, body="Looks right")
    assert agent.todo_complete(todo_id=1, release_lock=True)["unblocked_ids"] == [second]


def test_append_to_a_new_section_edit_by_target_and_find_everywhere(agent):
    pad = agent.new_pad("## Summary\nold\n")
    agent.new_pad("The Baton is here too", name="Other")
    receipt = agent.scratchpad_append_section(id=pad, heading="## Handoff", content="the baton")
    assert receipt["created_section"]
    target = {"type": "section", "section_heading": "## Summary"}
    agent.scratchpad_edit(id=pad, target=target, content="new", expected_revision=2)
    assert agent.text_of(pad).split() == ["##", "Summary", "new", "##", "Handoff", "the", "baton"]
    assert agent.scratchpad_find(query="baton")["total"] == 2
    assert agent.scratchpad_find(query="baton", case_sensitive=True)["total"] == 1
    assert agent.scratchpad_find(query="baton", id=pad, scope="headings")["matches"] == []


def test_the_small_todo_names(agent):
    first, todo = agent.new_todo(), agent.new_todo(tags=["old"])
    agent.todo_add_tag(id=todo, tag="New")
    agent.todo_remove_tag(id=todo, tag="old")
    assert agent.todo_get(id=todo)["tags"] == ["new"]
    assert agent.todo_add_blocker(id=todo, blocker_id=first)["is_blocked"]
    assert not agent.todo_remove_blocker(id=todo, blocker_id=first)["is_blocked"]
    assert agent.todo_set_blockers(id=todo, blocker_ids=f"#{first}")["is_blocked"]
    agent.refused("invalid", "todo_set_blockers", id=todo)
    assert not agent.todo_set_blockers(id=todo, blocker_ids=[])["is_blocked"]
    agent.todo_lock(id=todo)
    agent.todo_unlock(id=todo)
    assert agent.todo_get(id=todo)["locked_by"] is None


def test_only_ones_own_comments_can_be_changed(agent, other):
    todo = agent.new_todo()
    comment = agent.todo_comment_create(todo_id=todo, body="Frist")["comment_id"]
    other.refused("forbidden", "todo_comment_update", comment_id=comment, body="Mine")
    other.refused("forbidden", "todo_comment_delete", comment_id=comment)
    agent.todo_comment_update(id=comment, body="First")
    assert agent.todo_comment_list(id=todo)["comments"][0]["body"] == "First"
    agent.todo_comment_delete(comment_id=comment, todo_id=todo)
    assert agent.todo_comment_list(id=todo) == {"comments": [], "total": 0}


def test_the_small_scratchpad_names(agent):
    pad = agent.new_pad("text", tags=["old"])
    agent.scratchpad_rename(id=pad, name="Renamed")
    agent.scratchpad_add_tags(id=pad, tags=["new"])
    revision = agent.scratchpad_remove_tags(id=pad, tags=["old"])["revision"]
    agent.scratchpad_clear(id=pad, expected_revision=revision)
    after = agent.scratchpad_get(id=pad)
    assert (after["name"], after["content"]) == ("Renamed", "")
    assert agent.scratchpad_tags_list() == {"tags": ["new"]}


def test_saving_opens_with_the_name_and_spares_a_file_that_was_edited(agent, folder):
    target, file = {"id": agent.new_pad("text\n"), "path": "plan.md"}, folder / "plan.md"
    for _ in range(2):
        agent.scratchpad_save_to_file(**target)
    assert file.read_bytes() == b"# Plan\n\ntext\n"
    file.write_bytes(b"# Edited\n")
    assert agent.result("scratchpad_save_to_file", **target).is_error
    assert agent.scratchpad_load_from_file(path="plan.md")["name"] == "Edited"


def test_solos_process_and_timer_tools_say_what_to_use_instead(agent):
    processes = """list_processes spawn_agent spawn_process restart_process close_process send_input
        get_process_raw_output search_output stop_all_commands list_agent_tools services_list
        wait_for_bound_port get_project_status"""
    for name in processes.split():
        message = agent.refused("not_found", name, process_id=1)["message"]
        assert "does not offer Solo's process tools" in message
        assert "your own shell" in message
    for name in ("timer_set", "timer_cancel", "timer_fire_when_idle_all"):
        message = agent.refused("not_found", name)["message"]
        assert "does not offer Solo's timer tools" in message
        assert "wait_seconds" in message
    assert "note_write" in agent.refused("not_found", "kv_set")["message"]
