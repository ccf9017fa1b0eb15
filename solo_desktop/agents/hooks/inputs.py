"""What each client's hook input means, in our own terms."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from solo_desktop.agents.hooks.guard import SHELL_TOOLS, WORKTREE_VARIABLE, edited_files
from solo_desktop.agents.hooks.quick import AFTER_TOOL, subagent_name, tool_arguments
from solo_desktop.core.context.hooks import Moment
from solo_desktop.core.sessions.permissions import ToolUse
from solo_desktop.core.sessions.reporting import HookOrigin, Report

Given = Mapping[str, Any]

TURN_BEGAN = ("UserPromptSubmit", "BeforeAgent")
TURN_ENDED = ("Stop", "AfterAgent")
MOMENTS: dict[str, Moment] = {
    "SessionStart": "start",
    "sessionStart": "start",
    "PreCompress": "compacting",
    "PreCompact": "compacting",
    **dict.fromkeys(TURN_BEGAN, "prompt"),
}
# Claude Code asks permission for these, but what they need is a choice in its own dialog.
_QUESTIONS = {
    "AskUserQuestion": "It has a question for you.",
    "ExitPlanMode": "It has a plan for you to approve.",
}


def event_of(given: Given) -> str:
    return str(given.get("hook_event_name") or "SessionStart")


def origin_of(client: str, given: Given, folder: str | None = None) -> HookOrigin:
    # Cursor runs hooks in its own folder, and names the workspace's.
    root = next(iter(given.get("workspace_roots") or ()), None)
    return HookOrigin(
        client,
        folder or given.get("cwd") or root or str(Path.cwd()),
        conversation=str(given.get("session_id") or ""),
        transcript=str(given.get("transcript_path") or ""),
        subagent=subagent_name(given),
        fixed_worktree=os.environ.get(WORKTREE_VARIABLE, ""),
    )


def report_of(given: Given) -> Report | None:
    """None for an event that says nothing of the session's state."""
    event = event_of(given)
    if event == "SessionStart":
        # A compaction can come in the middle of a turn.
        return None if given.get("source") == "compact" else Report(None, shows_no_prompt=True)
    if event in TURN_BEGAN:
        return Report("working", last_words="", shows_no_prompt=True)
    if event in AFTER_TOOL:
        # Gemini CLI's notice of a prompt does not name the call, so any call's end settles it.
        return Report("working", finished=tool_use_of(given), shows_no_prompt=event == "AfterTool")
    if event == "PermissionRequest":
        question = _QUESTIONS.get(given.get("tool_name", ""))
        return Report("needs_input", question) if question else Report("working")
    if event == "Notification" and given.get("notification_type") == "ToolPermission":
        return Report("working")
    return _end_of_turn(event, given)


def tool_use_of(given: Given) -> ToolUse:
    if isinstance(details := given.get("details"), dict):
        return _gemini_request(details)
    tool, arguments = str(given.get("tool_name") or "a tool"), dict(tool_arguments(given))
    if files := edited_files(tool, arguments):
        subject = "\n".join(files)
        arguments = {name: value for name, value in arguments.items() if value not in files}
    elif tool in SHELL_TOOLS or tool == "WebFetch":
        subject = str(arguments.pop("command", None) or arguments.pop("url", ""))
    else:
        return ToolUse(tool, json.dumps(arguments, ensure_ascii=False, sort_keys=True))
    return ToolUse(tool, subject, "\n".join(f"{name}: {text}" for name, text in arguments.items()))


def is_claude_at_a_terminal() -> bool:
    """Only then does it show its prompt while a hook waits, and run a hook in the background."""
    attended = os.getenv("CLAUDE_CODE_SESSION_ATTENDED") == "1"
    return attended and os.getenv("CLAUDE_CODE_ENTRYPOINT") == "cli"


def _end_of_turn(event: str, given: Given) -> Report | None:
    words = str(given.get("last_assistant_message") or given.get("prompt_response") or "")
    ended = Report("idle", words, shows_no_prompt=True)
    if event in TURN_ENDED:
        tasks = given.get("background_tasks") or ()
        has_subagents = any(task.get("type") == "subagent" for task in tasks)
        return ended._replace(activity="working") if has_subagents else ended
    if event == "Interrupt":
        # Codex holds back queued messages until the person's next prompt.
        return ended._replace(can_be_woken=False)
    if event == "StopFailure":
        error = str(given.get("error") or "")
        return ended._replace(last_words=words or error, is_rate_limited=error == "rate_limit")
    return None


def _gemini_request(details: Given) -> ToolUse:
    subject = details.get("command") or details.get("filePath") or details.get("toolName")
    return ToolUse(str(details.get("title") or "a tool"), str(subject or ""))
