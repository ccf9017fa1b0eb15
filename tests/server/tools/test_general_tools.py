import pytest

from solo_desktop.core.times import iso
from solo_desktop.core.todos.comments import add_comment
from tests.server.clients import decoded


@pytest.mark.parametrize(
    ("title", "query"),
    [
        ("Add a rate-limit", "rate-limit"),
        ("Split src/app.py", "src/app.py"),
        ("Users can't log in", "can't"),
        ("修复登录问题", "登录"),
        ("Reach 100% coverage", "100%"),
        ("Store the refreshToken", "token"),
        ("Café menu", "cafe"),
        ("Cache the index page", "PAGE cache"),
        ("Cache the index page", '"index page"'),
        ("This AND (that*", "AND (that*"),
    ],
)
def test_plain_words_find_their_todo(agent, title, query):
    agent.new_todo("The page index of something else")
    todo = agent.new_todo(title)
    assert [hit["id"] for hit in agent.search(query=query)["results"]] == [todo]
    assert agent.ids(query=query) == [todo]


def test_search_covers_comments_and_sections_and_puts_titles_first(agent):
    in_body = agent.new_todo("Other", body="about zeppelins")
    agent.todo_comment_create(todo_id=in_body, body="a zeppelin again")
    agent.new_pad("## Fleet\nOne zeppelin\n")
    in_title = agent.new_todo("Zeppelin")
    found = agent.search(query="zeppelin")
    assert (found["total"], found["results"][0]["id"]) == (4, in_title)
    [hit] = agent.search(query="zeppelin", kind="scratchpad")["results"]
    assert (hit["title"], hit["section"]) == ("Plan", "Fleet")
    assert "One zeppelin" in hit["snippet"]


def test_the_context_block_keeps_its_order(agent, other):
    mine = agent.new_todo("Mine")
    token = agent.todo_next()["token"]
    agent.todo_comment_create(todo_id=mine, body="Halfway there")
    agent.note_write(key="state", content="My snapshot")
    pinned = agent.new_pad("- [x] one\n- [ ] two\n- [ ] three\n")
    agent.scratchpad_update(id=pinned, pinned=True)
    other.todo_next(todo_id=other.new_todo("Theirs"))
    agent.new_todo("Up next")
    agent.note_write(key="findings/db", content="x")
    block = agent.session_context()
    expected = ["shop", "ada", "Mine", token, "Halfway there", "My snapshot", "two", "Theirs"]
    places = [block.index(text) for text in [*expected, "Up next", "findings/db"]]
    assert places == sorted(places)
    assert "current step" in next(line for line in block.splitlines() if "two" in line).lower()
    assert token not in other.session_context()


@pytest.mark.parametrize("budget", [1, 400, 2000, None, 10**9])
def test_the_context_block_keeps_to_its_budget_and_says_what_it_left_out(agent, budget):
    agent.todo_plan(todos=[{"title": "长" * 300}] * 30)
    agent.scratchpad_update(id=agent.new_pad("## Part\n" + "长" * 30_000), pinned=True)
    for _ in range(25):
        agent.new_pad("text")
    block = agent.session_context(budget=budget)
    assert len(block) <= (budget or 6000)
    assert budget == 1 or "Left out" in block


def test_activity_follows_a_cursor_a_time_kinds_and_todos(agent, clock):
    first = agent.new_todo()
    cursor = agent.activity_list()["cursor"]
    clock.advance(60)
    agent.todo_complete(todo_id=agent.new_todo())
    agent.new_pad("text")

    def kinds(**wanted):
        return [event["kind"] for event in agent.activity_list(**wanted)["events"]]

    later = ["todo_created", "todo_completed", "scratchpad_created"]
    assert kinds(after=cursor) == kinds(since=iso(clock() - 30)) == later
    assert kinds(kinds=["completed", "scratchpad"]) == later[1:]
    assert kinds(todo_ids=[first]) == ["todo_created"]
    page = agent.activity_list(after=cursor, limit=2)
    assert page["more"]
    assert kinds(after=page["cursor"]) == later[2:]
    assert kinds(after=agent.activity_list()["cursor"]) == []


def test_a_wait_ends_only_on_someone_elses_matching_change(agent, person):
    watched, ignored = agent.new_todo(), agent.new_todo()
    after = agent.activity_list()["cursor"]
    waiting = agent.start("activity_list", after=after, todo_ids=[watched], wait_seconds=50)
    agent.todo_comment_create(todo_id=watched, body="My own")
    add_comment(person, ignored, "Elsewhere")
    agent.whoami()
    assert not waiting.done()
    add_comment(person, watched, "Here")
    assert decoded(waiting.result())["events"][-1]["comment"] == "Here"


def test_a_wait_that_nothing_ends_gives_the_usual_reply(agent):
    assert agent.todo_next(wait_seconds=1)["todo"] is None


def test_a_waiting_next_takes_a_todo_as_soon_as_it_is_unblocked(agent, other):
    first = agent.new_todo()
    second = agent.new_todo(blocker_ids=[first])
    agent.todo_next()
    waiting = other.start("todo_next", wait_seconds=500)
    assert other.ids(ready=True) == []
    agent.todo_complete(todo_id=first)
    assert decoded(waiting.result())["todo"]["id"] == second


def test_a_waiting_next_notices_a_holder_that_dies(agent, other):
    todo = agent.new_todo()
    agent.todo_next()
    waiting = other.start("todo_next", wait_seconds=50)
    other.whoami()
    agent.store.close()
    assert decoded(waiting.result())["todo"]["id"] == todo
