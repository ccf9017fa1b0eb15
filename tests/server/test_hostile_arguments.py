"""No value, in any argument of any tool, gives a traceback or half a write."""

from functools import lru_cache
from typing import get_args

import pytest

from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.errors import Code
from solo_desktop.server.arguments import LARGEST_NUMBER, Many, Number, Text
from solo_desktop.server.tools import TOOLS
from tests.server.clients import decoded
from tests.server.samples import arguments_for, contents, furnish, placements


def nested(depth):
    return [nested(depth - 1)] if depth else []


# Values of the wrong shape stop at the reader, so each declaration need meet them only once.
# On Windows the client itself cannot send a value nested much deeper.
MISSHAPEN = [None, True, -1, 1.5, 10**400, "", "\0", "[" * 5000, [None], {"a": 1}, nested(90)]
TEXTS = [" \r\n", "\"'%_\\*{0}%s;--", "../~nobody/\x1b\u202e\uffff", "😀" * 70_000]
NUMBERS = [0, LARGEST_NUMBER]
# The arguments that every tool takes are handled before any tool is.
TRIED_WITH_COMMON = ("todo_list", "todo_next", "note_write", "list_projects", "select_project")


def values_for(argument):
    if isinstance(argument, Many):
        many = [list(range(1, 3000))] if isinstance(argument.item, Number | Text) else []
        return [[value] for value in values_for(argument.item)] + many
    if argument.name == "wait_seconds":
        return []
    return TEXTS if isinstance(argument, Text) else NUMBERS if isinstance(argument, Number) else []


@lru_cache(maxsize=1)
def contents_at(store, version):
    """Most calls write nothing, and then the file need not be read again."""
    return contents(store)


def survives(agent, store, tool, arguments):
    """Whether it was accepted. A refusal must be one of ours, and leave the work as it was."""
    before = contents_at(store, store.version())
    result = agent.result(tool.name, **arguments)
    reply = decoded(result)
    if result.is_error:
        assert reply["error"] in get_args(Code), reply
        assert reply["error"] != "storage", reply
        assert len(reply["message"]) < 2000, reply["message"][:200]
        assert contents_at(store, store.version()) == before, reply
    return not result.is_error


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_extreme_values_are_stored_or_refused_cleanly(agent, store, folder, other_project, tool):
    sample = arguments_for(tool, furnish(agent, folder, other_project))
    for argument, put in placements(tool.arguments):
        if argument.name in ("agent", "project_id") and tool.name not in TRIED_WITH_COMMON:
            continue
        for value in values_for(argument):
            if survives(agent, store, tool, sample | put(value)) and tool.effect != "reads":
                sample = arguments_for(tool, furnish(agent, folder, other_project))


def test_values_of_the_wrong_shape_are_refused_cleanly(agent, store, folder, other_project):
    met = []
    for tool in TOOLS:
        sample = arguments_for(tool, furnish(agent, folder, other_project))
        for argument, put in placements(tool.arguments):
            if argument not in met:
                met.append(argument)
                for value in MISSHAPEN:
                    if argument.name != "wait_seconds" or value != 10**400:
                        survives(agent, store, tool, sample | put(value))


@pytest.mark.parametrize(
    "text",
    ["[" * 200_000, "> " * 100_000, "- " * 100_000, "# " + "*a " * 80_000, "[a]: <" * 40_000],
    ids=["brackets", "quotes", "lists", "emphasis", "references"],
)
def test_markdown_built_to_be_slow_is_read_edited_and_found(agent, text):
    pad = agent.new_pad(f"## Goal\nship\n\n{text}\n\n## End\n")
    assert agent.scratchpad_get(id=pad)["content"].endswith("## End")
    agent.scratchpad_append(id=pad, section="End", content="zeppelin")
    assert agent.search(query="zeppelin")["results"][0]["section"] == "End"


def test_a_chain_of_blockers_longer_than_any_recursion_limit_works(agent, person):
    with person.write():
        for number in range(2500):
            create_todo(person, NewTodo("Step", blocker_ids=[number] if number else []))
    agent.refused("cycle", "todo_dependency_add", todo_id=1, blocker_id=2500)
    assert agent.todo_next()["todo"]["id"] == 1
    assert agent.todo_complete(todo_id=1)["unblocked_ids"] == [2]
    assert agent.todo_list(is_blocked=True)["total"] == 2498


def test_a_fault_of_ours_is_an_error_that_changes_nothing(agent, monkeypatch, caplog):
    monkeypatch.setattr("solo_desktop.server.tools.todo_editing.receipt", None)
    result = agent.result("todo_create", title="Half done")
    assert result.is_error
    assert '"fault":"TypeError"' in result.content[0].text
    assert "Traceback" in caplog.text
    assert agent.ids() == []
