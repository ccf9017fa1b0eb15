import re

import pytest
from mcp import MCPError

from solo_desktop.server.replies import REPLY_BYTES, size
from solo_desktop.server.tools import TOOLS


def prompt(agent, name, **arguments):
    return agent.ask("get_prompt", name, arguments).messages[0].content.text


def resource(agent, url):
    [content] = agent.ask("read_resource", url).contents
    assert content.mime_type == "text/markdown"
    return content.text


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_server_is_called_solo_and_its_instructions_are_short(join, mode):
    client = join(mode=mode).client
    assert client.server_info.name == "solo"
    assert "session_context" in client.instructions
    assert size(client.instructions) < 2000
    assert client.server_capabilities.tools.list_changed


def test_asking_review_messages_and_waiting_are_taught(agent):
    for text in (agent.client.instructions, prompt(agent, "work"), prompt(agent, "lead")):
        for word in ("todo_ask", "awaiting_review", "messages", "solo-desktop wait"):
            assert word in text


def test_prompts_and_descriptions_name_only_tools_and_arguments_that_exist(agent):
    names = [each.name for each in agent.ask("list_prompts").prompts]
    assert names == ["plan", "import_research", "work", "lead", "reconcile", "handoff"]
    texts = [agent.client.instructions, *(prompt(agent, name) for name in names)]
    texts += [tool.description for tool in TOOLS]
    known = {tool.name for tool in TOOLS} | {a.name for t in TOOLS for a in t.arguments.fields}
    assert set(re.findall(r"\b(?:todo|scratchpad|note|session)_\w+", " ".join(texts))) <= known


def test_a_prompt_ends_with_its_argument(agent):
    assert prompt(agent, "plan", goal="Add {search}").endswith("The goal: Add {search}")
    with pytest.raises(MCPError, match="plan, import_research"):
        prompt(agent, "nothing")


def test_the_context_and_each_record_can_be_read_at_its_url(agent):
    todo = agent.todo_create(title="Ship it", body="Soon")["url"]
    pad = agent.scratchpad_create(name="Plan", content="## Goal\n")["url"]
    listed = [each.uri for each in agent.ask("list_resources").resources]
    assert listed == ["solo-desktop://context", pad, todo]
    assert "Ship it" in resource(agent, listed[0])
    assert resource(agent, pad) == "## Goal\n"
    assert resource(agent, todo).startswith("# #1 Ship it")
    templates = agent.ask("list_resource_templates").resource_templates
    ids = {"project_id": 1, "todo_id": 1, "scratchpad_id": 1}
    assert [each.uri_template.format(**ids) for each in templates] == [todo, pad]
    with pytest.raises(MCPError, match="not a Solo Desktop link"):
        resource(agent, "https://example.org")


def test_a_long_resource_is_cut_with_the_way_to_the_rest(agent):
    text = resource(agent, agent.scratchpad_create(name="A", content="登录\n" * 50_000)["url"])
    assert size(text) <= REPLY_BYTES
    assert "scratchpad_get" in text.splitlines()[-1]
