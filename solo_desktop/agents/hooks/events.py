"""The hooks that we ask each client to run."""

from typing import NamedTuple

from solo_desktop.agents.hooks.guard import EDIT_TOOLS, MOVING_TOOLS, SHELL_TOOLS


class Hook(NamedTuple):
    event: str
    matcher: str = ""
    seconds: int = 5
    # It waits in the background, to wake the agent.
    wakes: bool = False


_DAY_SECONDS = 86_400
_GUARDED_TOOLS = "|".join((*SHELL_TOOLS, *EDIT_TOOLS, *MOVING_TOOLS))
_COMMON_HOOKS = (
    Hook("SessionStart"),
    Hook("UserPromptSubmit"),
    Hook("PreToolUse", _GUARDED_TOOLS),
    Hook("PermissionRequest", seconds=_DAY_SECONDS),
    Hook("PostToolUse"),
    Hook("Stop"),
)

CLAUDE_HOOKS = (
    *_COMMON_HOOKS,
    Hook("PostToolUseFailure"),
    Hook("StopFailure"),
    Hook("SubagentStart"),
    # On both, as Esc ends a turn with no Stop, and a session may not exist yet at its first prompt.
    Hook("UserPromptSubmit", seconds=7 * _DAY_SECONDS, wakes=True),
    Hook("Stop", seconds=7 * _DAY_SECONDS, wakes=True),
)
CODEX_HOOKS = (*_COMMON_HOOKS, Hook("Interrupt", seconds=3))
GEMINI_HOOKS = (
    Hook("SessionStart"),
    Hook("BeforeAgent"),
    Hook("BeforeTool", f"^({_GUARDED_TOOLS})$"),
    Hook("Notification"),
    Hook("AfterTool"),
    Hook("AfterAgent"),
    # The automatic PreCompress comes before every request, whether it compresses or not.
    Hook("PreCompress", "manual"),
)
CURSOR_HOOKS = (Hook("sessionStart"),)
