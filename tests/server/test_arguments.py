import pytest

from solo_desktop.server.listing import tool_named
from tests.support import refused


def read(tool, /, **sent):
    return tool_named(tool).arguments.read_fields(sent)


def test_an_update_is_read_as_a_model_sends_it(agent):
    for _ in range(4):
        agent.new_todo("Kept", priority="high")
    agent.todo_update(todo_id="4", tags="db, api", status="In Progress", title="", priority=None)
    todo = agent.todo_get(id="#4")
    assert (todo["tags"], todo["status"]) == (["db", "api"], "in_progress")
    assert (todo["title"], todo["priority"]) == ("Kept", "high")


def test_an_unknown_argument_is_refused_with_the_real_ones(agent):
    message = agent.refused("invalid", "todo_list", state="open")["message"]
    assert '"state"' in message
    assert "status, completed, is_blocked" in message


@pytest.mark.parametrize("text", ["null", '{"a":1}', "[1]", "true", " 007 "])
def test_text_is_never_decoded(agent, text):
    assert agent.todo_get(id=agent.new_todo(body=text))["body"] == text


@pytest.mark.parametrize(
    ("name", "sent", "meant"),
    [
        ("limit", " 4 ", 4),
        ("limit", 4.0, 4),
        ("limit", 0, 50),
        ("limit", "0", 50),
        ("limit", 5000, 200),
        ("offset", 0, 0),
        ("ready", "True", True),
        ("ready", "false", False),
        ("ready", False, False),
        ("ready", "", None),
        ("tags", '["a","b, c"]', ["a", "b, c"]),
        ("tags", "a, b,", ["a", "b"]),
        ("tags", [2026], ["2026"]),
        ("tags", [], None),
        ("tags", "[]", None),
        ("status", "in-progress", "in_progress"),
        ("status", "DONE", "completed"),
        ("sort", "updated_desc", "updated-desc"),
        ("query", 404, "404"),
        ("project_id", 0, None),
    ],
)
def test_a_value_means_what_the_model_meant(name, sent, meant):
    assert read("todo_list", **{name: sent})[name] == meant


@pytest.mark.parametrize("sent", [[1, "#2"], "1, #2", "[1, 2]", "[#1, #2]", [0, 1, 2]])
def test_a_list_of_ids_comes_in_many_forms(sent):
    assert read("todo_create", title="A", blocker_ids=sent)["blocker_ids"] == [1, 2]


def test_nested_objects_are_read_the_same_way_even_as_text():
    [todo] = read("todo_plan", todos='[{"title": "A", "notes": "B", "priority": "High"}]')["todos"]
    assert (todo["body"], todo["priority"]) == ("B", "high")
    with refused("invalid", "todos[1].title is required"):
        read("todo_plan", todos=[{"title": "A"}, {"body": "B"}])


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({}, "todo_id is required"),
        ({"todo_id": 0}, "from 1 to"),
        ({"todo_id": True}, "a whole number"),
        ({"todo_id": 1.5}, "a whole number"),
        ({"todo_id": 1, "id": 2}, "sent twice"),
        ({"id": 1, "status": "blocked"}, "backlog, open, in_progress, completed"),
        ({"id": 1, "body": {"a": 1}}, "a string, not an object"),
        ({"id": 1, "body": "a\0"}, "U+0000"),
        ({"id": 1, "body": "a\ud83d"}, "U+D83D"),
    ],
)
def test_what_cannot_be_meant_is_refused_and_says_why(sent, words):
    with refused("invalid", words):
        read("todo_update", **sent)
