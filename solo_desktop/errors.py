"""The one error type that reaches people and agents."""

from typing import Literal

Code = Literal[
    "invalid",
    "not_found",
    "ambiguous",
    "conflict",
    "unread",
    "claimed",
    "blocked",
    "cycle",
    "in_use",
    "too_large",
    "forbidden",
    "disabled",
    "no_project",
    "storage",
]


class SoloError(Exception):
    """A refusal. Nothing was changed, the message says what to do, and `facts` are JSON values.

    A message that the person can meet names no tool or argument: that goes in `tool_advice`.
    """

    def __init__(self, code: Code, message: str, tool_advice: str = "", /, **facts: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.tool_advice = tool_advice
        self.facts = facts

    @property
    def for_agent(self) -> str:
        return f"{self.message} {self.tool_advice}".rstrip()
