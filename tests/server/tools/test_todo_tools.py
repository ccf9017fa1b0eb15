import pytest

from solo_desktop.core.todos.editing import update_todo


def test_a_create_gives_a_receipt_with_a_url(agent, person):
    assert agent.todo_create(title="Ship it") == {
        "project_id": person.project_id,
        "todo_id": 1,
        "revision": 1,
        "url": f"solo-desktop://project/{person.project_id}/todo/1",
    }


def test_a_todo_reads_back_flat_and_whole(agent):
    first = agent.new_todo()
    fields = {"body": "a\r\nb", "priority": "high", "tags": ["DB"], "blocker_ids": [first]}
    todo = agent.todo_get(todo_id=agent.new_todo("Second", assignee="me", **fields))
    expected = {
        "title": "Second",
        "body": "a\nb",
        "status": "open",
        "completed": False,
        "priority": "high",
        "tags": ["db"],
        "assignees": ["ada"],
        "blocker_ids": [first],
        "blocking_ids": [],
        "is_blocked": True,
        "locked_by": None,
        "lease": None,
        "links": [],
        "revision": 1,
        "author": "ada",
    }
    assert todo.items() >= expected.items()
    assert todo["created_at"].endswith("Z")
    assert agent.todo_get(todo_id=first)["blocking_ids"] == [todo["id"]]


def test_a_list_row_leaves_out_what_is_as_usual(agent):
    plain = agent.new_todo("Plain", body="never listed")
    agent.new_todo("Odd", priority="low", tags=["x"], blocker_ids=[plain], assignee="user")
    odd = {"priority": "low", "is_blocked": True, "tags": ["x"], "assignees": ["You"]}
    assert agent.todo_list() == {
        "todos": [
            {"id": 1, "title": "Plain", "status": "open"},
            {"id": 2, "title": "Odd", "status": "open"} | odd,
        ],
        "total": 2,
    }


def test_rich_mode_adds_the_record_to_a_receipt_and_all_but_the_body_to_rows(agent):
    assert agent.todo_create(title="A", body="text", response_mode="rich")["body"] == "text"
    row = agent.todo_list(response_mode="rich")["todos"][0]
    assert row.keys() == agent.todo_get(todo_id=1).keys() - {"body"}


def test_a_list_is_ordered_by_status_then_startable_then_priority_then_id(agent):
    done = agent.new_todo(status="completed")
    backlog = agent.new_todo(status="backlog", priority="high")
    low = agent.new_todo(priority="low")
    blocked = agent.new_todo(priority="high", blocker_ids=[low])
    medium, started = agent.new_todo(), agent.new_todo(status="in_progress")
    assert agent.ids() == [started, medium, low, blocked, backlog, done]
    assert agent.ids(sort="created-desc") == [6, 5, 4, 3, 2, 1]
    assert agent.ids(sort="priority")[:2] == [blocked, backlog]


def test_every_filter_narrows_a_list(agent):
    agent.new_todo("Fix login", tags=["auth"], priority="high")
    agent.new_todo("Add cache", tags=["db"], blocker_ids=[1], assignee="me")
    agent.new_todo("Old", status="completed")
    leased = agent.new_todo("Leased")
    agent.todo_lease_acquire(todo_id=leased)
    assert agent.ids(status="done") == agent.ids(completed=True) == [3]
    assert agent.ids(ready=True) == agent.ids(priority="high") == agent.ids(query="LOGIN") == [1]
    assert agent.ids(blocked=True) == agent.ids(assignee="me") == [2]
    assert agent.ids(tags=["auth", "db"]) == [1, 2]
    assert agent.todo_tags_list() == {"tags": ["auth", "db"]}


def test_a_plan_creates_todos_in_order_of_their_keys_and_links_their_source(agent):
    pad = agent.new_pad("## API\nREST\n## UI\nQt\n")
    todos = [
        {"key": "ui", "title": "UI", "section": "UI", "after": ["api"]},
        {"key": "api", "title": "API", "section": "API", "notes": "First"},
    ]
    ids = agent.todo_plan(todos=todos, scratchpad_id=pad)["ids"]
    ui = agent.todo_get(todo_id=ids["ui"])
    assert ui["blocker_ids"] == [ids["api"]]
    assert (ui["links"][0]["scratchpad_id"], ui["links"][0]["section"]) == (pad, "UI")
    assert agent.todo_get(todo_id=ids["api"])["body"] == "First"


@pytest.mark.parametrize(
    ("code", "second"),
    [
        ("invalid", {"title": "B", "after": ["nobody"]}),
        ("invalid", {"title": "B", "key": "a"}),
        ("cycle", {"title": "B", "key": "b", "after": ["b"]}),
        ("too_large", {"title": "B" * 501}),
        ("not_found", {"title": "B", "blocker_ids": [99]}),
    ],
)
def test_a_plan_with_one_bad_todo_creates_none(agent, code, second):
    agent.refused(code, "todo_plan", todos=[{"key": "a", "title": "A"}, second])
    assert agent.ids() == []


def test_an_update_changes_only_what_is_given_and_clear_empties(agent):
    todo = agent.new_todo(body="text", tags=["a", "b"], priority="high")
    assert agent.todo_update(todo_id=todo, add_tags=["c"], remove_tags=["A"])["revision"] == 2
    after = agent.todo_get(todo_id=todo)
    assert (after["tags"], after["body"], after["priority"]) == (["b", "c"], "text", "high")
    agent.todo_update(todo_id=todo, clear=["body", "tags"])
    after = agent.todo_get(todo_id=todo)
    assert (after["tags"], after["body"]) == ([], "")


def test_a_stale_revision_is_a_conflict_in_the_words_that_prompts_look_for(agent, other):
    todo = agent.new_todo()
    other.todo_update(todo_id=todo, priority="low")
    error = agent.refused("conflict", "todo_update", todo_id=todo, priority="high", revision=1)
    assert error["message"].startswith(
        "Revision conflict: revision mismatch: expected 1, current 2"
    )
    assert error["current_revision"] == 2
    assert "bob" in error.values()


def test_text_changes_and_deletes_are_guarded_by_the_revision_last_seen(agent, other, person):
    todo = agent.new_todo()
    other.refused("conflict", "todo_update", todo_id=todo, body="blind")
    other.refused("conflict", "todo_delete", todo_id=todo)
    other.todo_list()
    other.todo_update(todo_id=todo, body="seen in a list")
    other.todo_update(todo_id=todo, title="Seen as its own write")
    update_todo(person, todo, body="the person's", expected_revision=3)
    other.refused("conflict", "todo_update", todo_id=todo, body="stale")
    other.todo_get(todo_id=todo)
    other.todo_delete(todo_id=todo)
    agent.refused("not_found", "todo_get", todo_id=todo)


def test_a_row_that_did_not_fit_the_reply_does_not_count_as_seen(agent, other):
    agent.todo_plan(todos=[{"title": "长" * 500}] * 40)
    shown = other.todo_list()
    other.refused("conflict", "todo_delete", todo_id=shown["next_offset"] + 1)
    other.todo_delete(todo_id=shown["todos"][-1]["id"])


def test_comments_and_leases_leave_the_revision_alone(agent):
    todo = agent.new_todo()
    comment = agent.todo_comment_create(todo_id=todo, body="First")
    agent.todo_comment_create(todo_id=todo, body="Second", agent="scout")
    assert (comment["revision"], comment["comment_id"]) == (1, 1)
    assert agent.todo_lease_acquire(todo_id=todo)["revision"] == 1
    comments = agent.todo_comment_list(todo_id=todo)["comments"]
    assert [(each["body"], each["author"]) for each in comments] == [
        ("First", "ada"),
        ("Second", "ada · scout"),
    ]
    assert agent.todo_get(todo_id=todo, include_comments=True)["comments"] == comments


def test_every_view_follows_a_blocker_that_is_completed_and_reopened(agent):
    first = agent.new_todo("First")
    second = agent.new_todo("Second", blocker_ids=[first])

    def says_blocked():
        return {
            agent.todo_get(todo_id=second)["is_blocked"],
            second in agent.ids(is_blocked=True),
            second not in agent.ids(ready=True),
            "Second" not in agent.session_context(),
        }

    assert agent.todo_complete(todo_id=first)["unblocked_ids"] == [second]
    assert says_blocked() == {False}
    agent.todo_complete(todo_id=first, completed=False)
    assert says_blocked() == {True}


def test_completing_twice_is_harmless(agent):
    todo = agent.new_todo()
    receipts = [agent.todo_complete(todo_id=todo, comment="Done") for _ in range(2)]
    assert receipts[0] == receipts[1]
    assert agent.todo_comment_list(todo_id=todo)["total"] == 1


def test_a_cycle_is_refused_and_spelled_out(agent):
    agent.new_todo()
    agent.new_todo(blocker_ids=[1])
    agent.new_todo(blocker_ids=[2])
    cycle = agent.refused("cycle", "todo_dependency_add", todo_id=1, blocker_id=3)["message"]
    assert cycle.index("#3") < cycle.index("#2") < cycle.rindex("#1")
    assert "#1" in agent.refused("cycle", "todo_dependency_add", todo_id=1, blocker_id=1)["message"]
    agent.refused("cycle", "todo_set_blockers", todo_id=1, blocker_ids=[2])


def test_a_blocked_todo_is_not_completed_by_any_route(agent):
    first = agent.new_todo()
    second = agent.new_todo(blocker_ids=[first])
    routes = [
        ("todo_update", {"todo_id": second, "status": "completed"}),
        ("todo_complete", {"todo_id": second, "force": True}),
        ("todo_create", {"title": "A", "status": "completed", "blocker_ids": [first]}),
        ("todo_plan", {"todos": [{"title": "A", "status": "done", "blocker_ids": [first]}]}),
    ]
    for tool, arguments in routes:
        assert "#1" in agent.refused("blocked", tool, **arguments)["message"]


def test_a_todo_that_others_wait_on_is_not_deleted(agent):
    first = agent.new_todo()
    second = agent.new_todo(blocker_ids=[first])
    agent.refused("in_use", "todo_delete", todo_id=first)
    assert agent.todo_dependency_remove(todo_id=second, blocker_id=first)["is_blocked"] is False
    agent.todo_delete(todo_id=first)
    assert agent.new_todo() == 3


def test_a_transfer_keeps_id_and_comments_and_drops_ties(agent, join, other_project, tmp_path):
    first = agent.new_todo()
    todo = agent.new_todo(blocker_ids=[first], assignee="me", scratchpad_id=agent.new_pad("x"))
    last = agent.new_todo(blocker_ids=[todo])
    agent.todo_assign(todo_id=todo, assignee="user")
    agent.todo_comment_create(todo_id=todo, body="Kept")
    agent.todo_lease_acquire(todo_id=todo)
    receipt = agent.todo_transfer(todo_id=todo, target_project_id=other_project.project_id)
    assert receipt["project_id"] == other_project.project_id
    moved = join(at=tmp_path / "blog").todo_get(todo_id=todo, include_comments=True)
    assert moved["blocker_ids"] == moved["blocking_ids"] == moved["links"] == []
    assert (moved["lease"], moved["assignees"]) == (None, ["You"])
    assert moved["comments"][0]["body"] == "Kept"
    assert not agent.todo_get(todo_id=last)["is_blocked"]
    agent.refused("not_found", "todo_get", todo_id=todo)


def test_a_todo_is_assigned_to_me_the_person_or_a_session(agent, other):
    todo, bob = agent.new_todo(), other.whoami()["actor_id"]
    for assignee in (None, "user", bob):
        agent.todo_assign(todo_id=todo, assignee=assignee)
    assert sorted(agent.todo_get(todo_id=todo)["assignees"]) == ["You", "ada", "bob"]
    agent.todo_unassign(todo_id=todo, assignee="Bob")
    agent.todo_unassign(todo_id=todo)
    assert agent.todo_get(todo_id=todo)["assignees"] == ["You"]
    assert agent.refused("not_found", "todo_assign", todo_id=todo, assignee="eve")["sessions"]


def test_a_link_is_a_web_address_or_a_section(agent):
    todo, pad, url = agent.new_todo(), agent.new_pad("## API\n"), "https://example.org/1"
    agent.todo_link(todo_id=todo, url=url, title="Issue")
    agent.todo_link(todo_id=todo, scratchpad_id=pad, section="api")
    agent.refused("invalid", "todo_link", todo_id=todo, url="file:///notes.txt")
    agent.refused("not_found", "todo_link", todo_id=todo, scratchpad_id=pad, section="UI")
    assert agent.todo_get(todo_id=todo)["links"][0] == {"url": url, "title": "Issue"}
    assert agent.scratchpad_get(scratchpad_id=pad)["linked_todos"][0]["id"] == todo
    agent.todo_link(todo_id=todo, url=url, remove=True)
    assert [link.get("url") for link in agent.todo_get(todo_id=todo)["links"]] == [None]


@pytest.mark.parametrize(
    ("tool", "limit", "arguments"),
    [
        ("todo_create", 500, lambda n: {"title": "😀" * n}),
        ("todo_create", 65_536, lambda n: {"title": "A", "body": "é" * n}),
        ("todo_create", 64, lambda n: {"title": "A", "tags": ["t" * n]}),
        ("todo_create", 32, lambda n: {"title": "A", "tags": list(map(str, range(n)))}),
        ("todo_plan", 200, lambda n: {"todos": [{"title": "A"}] * n}),
        ("todo_comment_create", 65_536, lambda n: {"todo_id": 1, "body": "é" * n}),
        ("scratchpad_create", 500, lambda n: {"name": "😀" * n}),
        ("scratchpad_create", 262_144, lambda n: {"name": "A", "content": "é" * n}),
        ("note_write", 8000, lambda n: {"key": "plan", "content": "é" * n}),
    ],
)
def test_each_limit_is_exact_and_named(agent, tool, limit, arguments):
    agent.new_todo()
    agent.call(tool, **arguments(limit))
    error = agent.refused("too_large", tool, **arguments(limit + 1))
    assert error["limit"] == limit
    assert f"{limit:,}" in error["message"]
