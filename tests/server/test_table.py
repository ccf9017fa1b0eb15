import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

import tool_docs
from solo_desktop.core.settings import change_settings
from solo_desktop.core.work.runs import agree
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.server.replies import compact, size
from solo_desktop.server.tools import TOOLS
from tests.server.clients import decoded
from tests.server.samples import arguments_for, contents, furnish

CORE = """session_context search todo_create todo_plan todo_list todo_get todo_next todo_update
    todo_complete todo_ask todo_lease_renew todo_comment_create scratchpad_create scratchpad_get
    scratchpad_edit scratchpad_append note_write note_read"""


def test_the_reference_and_the_recorded_opening_are_current():
    for path, text in tool_docs.generated().items():
        assert path.read_text(encoding="utf-8") == text, "Run scripts/tool_docs.py."


def test_clients_get_the_schemas_that_were_recorded(join):
    listed = join(listing="all").ask("list_tools").tools
    sent = [tool.model_dump(by_alias=True, exclude_none=True) for tool in listed]
    assert sent == [
        tool["definition"] for tool in json.loads(tool_docs.RECORDING.read_bytes())["tools"]
    ]


@pytest.mark.parametrize(("listing", "count", "most"), [("core", 18, 13_000), (None, 43, 24_000)])
def test_a_listing_is_small(join, listing, count, most):
    listed = join(listing=listing).ask("list_tools")
    assert len(listed.tools) == count
    assert size(listed.model_dump_json(by_alias=True, exclude_none=True)) <= most


def test_the_listing_is_the_setting_unless_one_is_asked_for(join, store):
    change_settings(store, tools="core")
    agent = join()
    assert set(agent.tool_names()) == set(CORE.split())
    assert len(set(join(listing="all").tool_names())) == len(TOOLS)
    assert agent.todo_tags_list() == {"tags": []}


def test_schemas_are_valid_and_flat():
    def check(schema):
        assert schema["type"] in ("string", "integer", "boolean", "array", "object")
        assert ("items" in schema) == (schema["type"] == "array")
        for inner in [*schema.get("properties", {}).values(), schema.get("items")]:
            if inner:
                check(inner)

    for tool in TOOLS:
        schema = tool.arguments.shape()
        Draft202012Validator.check_schema(schema)
        check(schema)
        assert not any(word in compact(schema) for word in ("$ref", "anyOf", "oneOf", "allOf"))


def test_every_tool_works_with_its_sample_and_only_writers_write(
    agent, store, folder, person, other_project
):
    change_settings(store, across_projects=True)
    change_project_settings(person, leads_may_dispatch=True)
    agree(person, "main")
    for tool in TOOLS:
        records = furnish(agent, folder, other_project)
        before = contents(store)
        result = agent.result(tool.name, **arguments_for(tool, records))
        assert not result.is_error, (tool.name, decoded(result))
        assert tool.effect != "reads" or contents(store) == before, tool.name


def test_an_unknown_tool_is_answered_with_the_nearest_names(agent):
    assert "todo_create" in agent.refused("not_found", "create_todo")["message"]
    assert "todo_create" in agent.refused("not_found", "todo_creat")["message"]


def test_the_window_can_import_the_table_and_the_host_without_the_sdk():
    modules = ", ".join(
        f"solo_desktop.server.{name}" for name in ("tools", "http.host", "http.tokens")
    )
    code = f"import sys, {modules}; print({{'mcp', 'keyring', 'pydantic'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
