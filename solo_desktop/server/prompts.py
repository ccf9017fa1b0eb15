"""The server's instructions to agents, and the prompts that clients offer as commands."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import Object, Text, quoted


@dataclass(frozen=True)
class Prompt:
    name: str
    description: str
    argument: Text

    def definition(self) -> dict[str, object]:
        argument = {"name": self.argument.name, "description": self.argument.description}
        return {"name": self.name, "description": self.description, "arguments": [argument]}

    def filled(self, sent: Mapping[str, object]) -> str:
        given = Object("", fields=[self.argument]).read_fields(sent)[self.argument.name]
        text = _text(self.name)
        return f"{text}\n\n{self.argument.description}: {given}" if given else text


PROMPTS = (
    Prompt(
        "plan",
        "Interview me, then write a plan scratchpad and todos with blockers",
        Text("goal", "The goal"),
    ),
    Prompt(
        "import_research",
        "Turn a report into a scratchpad that agents read by section",
        Text("source", "The file or text"),
    ),
    Prompt(
        "work",
        "Claim a todo, do it, verify it, comment and complete",
        Text("focus", "The todo or tag to work on"),
    ),
    Prompt(
        "lead",
        "Dispatch workers on the ready todos and watch them",
        Text("focus", "The part of the work to lead"),
    ),
    Prompt(
        "reconcile",
        "Bring todos and scratchpads in line with the code",
        Text("focus", "The part of the work to check"),
    ),
    Prompt(
        "handoff",
        "Write down everything the next agent needs",
        Text("note", "What to stress"),
    ),
)


def prompt_named(name: str) -> Prompt:
    for prompt in PROMPTS:
        if prompt.name == name:
            return prompt
    names = ", ".join(prompt.name for prompt in PROMPTS)
    raise SoloError("not_found", f"There is no prompt {quoted(name)}. The prompts are: {names}.")


def instructions() -> str:
    return _text("instructions")


def _text(name: str) -> str:
    return (Path(__file__).with_name("texts") / f"{name}.md").read_text(encoding="utf-8").strip()
