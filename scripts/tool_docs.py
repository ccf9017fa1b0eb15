"""Write the reference in docs/tools.md, and the recorded opening of the stdio server.

Run it after changing a tool, a prompt, the instructions, the version or the SDK. The tests fail
while either file is out of date.
"""

import json
from pathlib import Path

from record_opening import recording
from solo_desktop.server.arguments import LARGEST_NUMBER, Argument, Choice, Many, Number, Object
from solo_desktop.server.declaration import Tool
from solo_desktop.server.stdio.opening import RECORDING
from solo_desktop.server.tools import TOOLS

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs" / "tools.md"
MARKER = "<!-- Everything below is written by scripts/tool_docs.py. -->"

SECTIONS = {
    "always": "Always there",
    "todos": "Todos",
    "scratchpads": "Scratchpads",
    "notes": "Working notes",
    "solo": "Solo names",
}
EFFECTS = {"reads": "Only reads", "adds": "Only adds", "changes": "May replace or remove"}
# The page's opening explains these once, for all tools.
EVERYWHERE = ("project_id", "agent", "response_mode")


def generated() -> dict[Path, str]:
    opening = DOCS.read_text(encoding="utf-8").partition(MARKER)[0]
    return {DOCS: f"{opening}{MARKER}\n\n{reference()}\n", RECORDING: recording()}


def reference() -> str:
    parts = []
    for section, title in SECTIONS.items():
        parts.append(f"## {title}")
        parts += [entry(tool) for tool in TOOLS if section_of(tool) == section]
    return "\n\n".join(parts)


def section_of(tool: Tool) -> str:
    return "solo" if tool.listing == "all" else tool.group


def entry(tool: Tool) -> str:
    parts = [
        f"### `{tool.name}`",
        f"{tool.description} *{EFFECTS[tool.effect]}; listed from `{tool.listing}` up.*",
    ]
    if lines := rows(tool.arguments):
        parts.append("\n".join(["| Argument | Type | Notes |", "|---|---|---|", *lines]))
    return "\n\n".join(parts)


def rows(record: Object, prefix: str = "") -> list[str]:
    lines = []
    for argument in record.fields:
        if argument.hidden and argument.name in EVERYWHERE:
            continue
        lines.append(f"| `{prefix}{argument.name}` | {kind(argument)} | {notes(argument)} |")
        if isinstance(argument, Object):
            lines += rows(argument, f"{argument.name}.")
        elif isinstance(argument, Many) and isinstance(argument.item, Object):
            lines += rows(argument.item, f"{argument.name}[].")
    return lines


def kind(argument: Argument) -> str:
    if isinstance(argument, Many):
        return f"list: {kind(argument.item)}"
    if isinstance(argument, Choice):
        return ", ".join(f"`{value}`" for value in argument.values)
    return str(argument.shape()["type"])


def notes(argument: Argument) -> str:
    most = argument.most if isinstance(argument, Number) else LARGEST_NUMBER
    remarks = [
        argument.required and "Required",
        argument.description,
        argument.default and f"Default `{json.dumps(argument.default)}`",
        most < LARGEST_NUMBER and f"At most {most:,}",
        argument.also and f"Also spelled {', '.join(f'`{name}`' for name in argument.also)}",
        argument.hidden and "Accepted, but not in the schema",
    ]
    return ". ".join(str(remark) for remark in remarks if remark)


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8", newline="\n")
