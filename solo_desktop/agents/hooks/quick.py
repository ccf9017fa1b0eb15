"""The part of a hook that runs before anything slow is imported.

Two hooks run around each of an agent's tool calls, and nearly always end here.
"""

import json
import os
import sys
import threading
from collections.abc import Callable, Mapping

from solo_desktop.agents.hooks.guard import objection
from solo_desktop.core.sessions.glance import may_have_work

BEFORE_TOOL = ("PreToolUse", "BeforeTool")
AFTER_TOOL = ("PostToolUse", "PostToolUseFailure", "AfterTool")
_LONGEST_SECONDS = 3.0


def start_watchdog() -> Callable[[], None]:
    """End the process quietly if it takes too long. Returns the function that calls this off."""
    watchdog = threading.Timer(_LONGEST_SECONDS, os._exit, [0])
    watchdog.daemon = True
    watchdog.start()
    return watchdog.cancel


def read_input() -> dict[str, object]:
    sent = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    given = json.loads(sent.strip() or b"{}")
    if not isinstance(given, dict):
        raise ValueError("A hook's input is an object.")
    return given


def answer_quickly(given: Mapping[str, object], home: str | None) -> bool:
    """Whether that was all that the hook had to do."""
    event, folder = given.get("hook_event_name"), str(given.get("cwd", ""))
    if event in BEFORE_TOOL:
        if reason := objection(str(given.get("tool_name")), tool_arguments(given), folder):
            print(json.dumps(_refusal(event, reason)))
        return True
    if event not in AFTER_TOOL or home is None:
        return False
    conversation = str(given.get("session_id", ""))
    return not may_have_work(home, conversation, folder, subagent_name(given))


def subagent_name(given: Mapping[str, object]) -> str:
    """Such as `Explore-7cef`. Empty for the main agent."""
    if not given.get("agent_id"):
        return ""
    kind = "".join(filter(str.isalnum, str(given.get("agent_type") or "subagent")))
    return f"{kind[:30]}-{str(given['agent_id'])[-4:]}"


def tool_arguments(given: Mapping[str, object]) -> Mapping[str, object]:
    arguments = given.get("tool_input")
    return arguments if isinstance(arguments, dict) else {}


def _refusal(event: object, reason: str) -> dict[str, object]:
    if event == "BeforeTool":
        return {"decision": "deny", "reason": reason}
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": event, **decision}}
