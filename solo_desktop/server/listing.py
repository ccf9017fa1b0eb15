"""Finding tools in the table: those to list, and the one that is called."""

import re
from difflib import get_close_matches

from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import Settings
from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import quoted
from solo_desktop.server.declaration import Group, Listing, Tool
from solo_desktop.server.offer import offer_to
from solo_desktop.server.tools import TOOLS

_BY_NAME = {tool.name: tool for tool in TOOLS}
_GROUP_LABELS = {"todos": "Todos", "scratchpads": "Scratchpads", "notes": "Working notes"}
# Skills written for Solo call tools that we lack, and a guess at a similar name would mislead the
# agent. For each kind: a pattern for the names, and what to do instead.
_NOT_OFFERED = {
    "process": (
        r"\w+_process(es)?|get_process_\w+|(clear|search|search_raw)_output|\w+_all_commands"
        r"|spawn_agent|send_input|list_agent_tools|services_list|wait_for_bound_port"
        r"|get_project_stat(s|us)",
        "Run commands in your own shell. To hand out work, create todos and have your own "
        "subagents call todo_next, or ask the person to start agents in the Agents view.",
    ),
    "timer": (
        r"timer_\w+",
        "To wait for others' work, call activity_list or todo_next with wait_seconds, or run "
        "`solo-desktop wait --todo N` in a background shell.",
    ),
    "key-value": (r"kv_\w+", "Keep short values with note_write, and read them with note_read."),
}


def listed_tools(connection: Connection, listing: Listing | None = None) -> list[Tool]:
    offer = offer_to(connection, listing)
    return [tool for tool in TOOLS if offer.includes(tool.name, tool.group, tool.listing)]


def what_is_offered(settings: Settings) -> object:
    """The settings that decide which tools are listed, to compare with an earlier value."""
    return settings.server, settings.groups, settings.tools, settings.across_projects


def tool_named(name: str) -> Tool:
    if tool := _BY_NAME.get(name):
        return tool
    raise SoloError("not_found", f"There is no tool {quoted(name)}. {_advice_for(name[:64])}")


def require_on(settings: Settings, group: Group) -> None:
    if not settings.server:
        raise _disabled("Solo Desktop's MCP server", "server")
    if group != "always" and group not in settings.groups:
        raise _disabled(f"The tool group {_GROUP_LABELS[group]}", group)


def _advice_for(unknown: str) -> str:
    for kind, (names, instead) in _NOT_OFFERED.items():
        if re.fullmatch(names, unknown):
            return f"Solo Desktop does not offer Solo's {kind} tools. {instead}"
    by_words = {_sorted_words(known): known for known in _BY_NAME}
    nearest = [by_words[each] for each in get_close_matches(_sorted_words(unknown), by_words)]
    return f"Did you mean {' or '.join(nearest)}?" if nearest else "Use one that is listed."


def _sorted_words(name: str) -> str:
    """Makes the order of words not matter, since models often say create_todo for todo_create."""
    return "_".join(sorted(name.lower().split("_")))


def _disabled(what: str, setting: str) -> SoloError:
    return SoloError(
        "disabled",
        f"{what} is switched off. Ask the person to turn it on in Solo Desktop's Settings, "
        f"or with: solo-desktop config set {setting} true",
    )
