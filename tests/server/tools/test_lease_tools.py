from datetime import datetime

import pytest

from solo_desktop.core.leases.claiming import hold_while_open, release_lease


def seconds_left(reply, clock):
    return datetime.fromisoformat(reply["expires_at"]).timestamp() - clock()


def test_next_leases_assigns_and_starts_the_most_urgent_ready_todo(agent, clock):
    agent.new_todo("Later")
    urgent = agent.new_todo("Urgent", priority="high")
    picked = agent.todo_next()
    todo = picked["todo"]
    assert (todo["id"], todo["status"], todo["assignees"]) == (urgent, "in_progress", ["ada"])
    assert (todo["locked_by"], todo["lease"]["connected"]) == ("ada", True)
    assert seconds_left(picked, clock) == pytest.approx(1800, abs=60)
    assert picked["token"] not in str([agent.todo_get(todo_id=urgent), agent.activity_list()])


def test_the_brief_has_the_linked_section_comments_and_each_blockers_last_word(agent):
    pad = agent.new_pad("## API\nUse REST\n## UI\nUse Qt\n")
    first = agent.new_todo()
    todo = agent.new_todo(blocker_ids=[first], scratchpad_id=pad, section="API")
    agent.todo_comment_create(todo_id=todo, body="Mind the limits")
    agent.todo_complete(todo_id=first, comment="Schema is in db.py")
    brief = agent.todo_next()["brief"]
    assert all(text in brief for text in ("Use REST", "Mind the limits", "Schema is in db.py"))
    assert "Use Qt" not in brief


def test_next_skips_what_is_not_ready_or_is_someone_elses_and_says_why(agent, other):
    other.whoami()
    backlog = agent.new_todo(status="backlog")
    blocked = agent.new_todo(blocker_ids=[backlog])
    bobs = agent.new_todo(assignee="bob", tags=["db"])
    nothing = agent.todo_next()
    assert nothing["todo"] is None
    assert "1 blocked" in nothing["reason"]
    agent.refused("blocked", "todo_next", todo_id=blocked)
    assert other.todo_next(tags=["ui"])["todo"] is None
    assert other.todo_next(tags=["db"])["todo"]["id"] == bobs


def test_releasing_what_next_gave_reopens_and_unassigns(agent):
    todo = agent.new_todo()
    agent.todo_next()
    agent.todo_lease_release(todo_id=todo)
    assert agent.todo_list()["todos"] == [{"id": todo, "title": "Ship it", "status": "open"}]


def test_subagents_of_one_connection_exclude_each_other(agent, clock):
    todo = agent.new_todo()
    lease = agent.todo_lease_acquire(todo_id=todo, agent="worker-a")
    assert seconds_left(lease, clock) == pytest.approx(300, abs=60)
    error = agent.refused("claimed", "todo_lease_acquire", todo_id=todo, agent="worker-b")
    assert (error["holder"], error["expires_at"]) == ("ada · worker-a", lease["expires_at"])
    agent.refused("claimed", "todo_lease_acquire", todo_id=todo, agent="worker-a")
    agent.refused("claimed", "todo_lease_release", todo_id=todo, agent="worker-b")
    agent.todo_lease_release(todo_id=todo, token=lease["token"])
    assert agent.todo_get(todo_id=todo)["lease"] is None


def test_a_completed_todo_cannot_be_leased_and_a_ttl_has_bounds(agent):
    agent.refused("invalid", "todo_lease_acquire", todo_id=agent.new_todo(status="completed"))
    for ttl in (-1, 86_401):
        agent.refused("invalid", "todo_lease_acquire", todo_id=agent.new_todo(), ttl_seconds=ttl)


def test_a_lease_that_another_took_is_neither_renewed_nor_released(agent, other, clock):
    todo = agent.new_todo()
    token = agent.todo_lease_acquire(todo_id=todo)["token"]
    clock.advance(301)
    other.todo_lease_acquire(todo_id=todo)
    for tool in ("todo_lease_renew", "todo_lease_release"):
        assert agent.refused("claimed", tool, todo_id=todo, token=token)["holder"] == "bob"
        assert agent.refused("claimed", tool, todo_id=todo)["holder"] == "bob"
    assert agent.todo_get(todo_id=todo)["locked_by"] == "bob"


def test_a_stalled_todo_is_named_but_left_to_its_agent(agent, other, clock):
    stalled, spare = agent.new_todo(), agent.new_todo()
    agent.todo_next()
    clock.advance(1801)
    assert other.todo_next()["todo"]["id"] == spare
    nothing = other.todo_next()
    assert nothing["todo"] is None
    assert [(row["id"], row["holder"]) for row in nothing["stalled"]] == [(stalled, "ada")]
    agent.todo_lease_renew(todo_id=stalled)
    clock.advance(1801)
    assert other.todo_next(todo_id=stalled)["taken_from"] == "ada"


def test_an_abandoned_todo_comes_before_ready_ones(agent, other):
    abandoned = agent.new_todo(priority="low")
    agent.todo_next()
    agent.new_todo(priority="high")
    agent.store.close()
    picked = other.todo_next()
    assert (picked["todo"]["id"], picked["taken_from"]) == (abandoned, "ada")
    assert picked["todo"]["assignees"] == ["bob"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("note_list", {}), ("list_projects", {}), ("todo_list", {"state": "open"}), ("nothing", {})],
)
def test_any_call_keeps_a_lease_alive_even_a_refused_one(agent, other, clock, tool, arguments):
    todo = agent.new_todo()
    agent.todo_lease_acquire(todo_id=todo)
    clock.advance(200)
    agent.result(tool, **arguments)
    clock.advance(200)
    assert other.todo_get(todo_id=todo)["locked_by"] == "ada"


def test_a_lease_warns_editors_and_stops_only_completing_and_deleting(agent, other):
    todo = agent.new_todo()
    agent.todo_next()
    other.todo_get(todo_id=todo)
    assert "ada" in other.todo_update(todo_id=todo, body="More")["warning"]
    other.refused("claimed", "todo_complete", todo_id=todo)
    other.refused("claimed", "todo_update", todo_id=todo, status="completed")
    other.refused("claimed", "todo_delete", todo_id=todo)
    other.todo_complete(todo_id=todo, force=True)
    assert agent.todo_get(todo_id=todo)["lease"] is None


def test_the_persons_release_kills_the_token_for_good(agent, person):
    todo = agent.new_todo()
    token = agent.todo_next()["token"]
    release_lease(person, todo)
    agent.refused("claimed", "todo_lease_renew", todo_id=todo, token=token)


def test_a_todo_that_the_person_has_open_is_claimed_by_you(agent, person):
    todo = agent.new_todo()
    hold_while_open(person, todo)
    assert agent.todo_next()["todo"] is None
    assert agent.refused("claimed", "todo_lease_acquire", todo_id=todo)["holder"] == "You"
    assert "You" in agent.todo_complete(todo_id=todo)["warning"]
