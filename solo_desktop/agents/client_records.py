"""What a client's own files say of its state, at the moments for which it runs no hook.

Claude Code runs none on Esc, or when the person answers its permission prompt. Codex runs none when
a turn fails, and Gemini CLI none on Esc. A file that is missing or has another shape says nothing.
"""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from solo_desktop.agents.clients import claude_folder
from solo_desktop.core.sessions.reporting import Report
from solo_desktop.core.sessions.states import SessionState

_TAIL_BYTES = 64_000


def is_codex(state: SessionState) -> bool:
    """Told by its transcript, since a session that runs the person's shell may hold any client."""
    return Path(state.transcript).name.startswith("rollout-")


def recorded_state(state: SessionState, client_pid: int) -> Report | None:
    if is_codex(state):
        return _codex_ending(state)
    if Path(state.transcript).parent.name == "chats":
        return _gemini_ending(state)
    return _claude_status(state, client_pid)


def _claude_status(state: SessionState, pid: int) -> Report | None:
    """From the file that `claude agents --json` lists."""
    try:
        status = json.loads((claude_folder() / "sessions" / f"{pid}.json").read_bytes())
    except (OSError, ValueError):
        return None
    match status:
        case {"sessionId": conversation} if conversation != state.conversation:
            return None
        case {"status": "busy"}:
            return Report("working")
        case {"status": "idle"}:
            return Report("idle")
        case {"status": "waiting"}:
            return Report("needs_input", f"It is waiting: {status.get('waitingFor', 'a prompt')}.")
    return None


def _codex_ending(state: SessionState) -> Report | None:
    match _latest_record(state):
        case {"payload": {"type": "task_complete", "error": dict(error)}}:
            kind = str(error.get("codex_error_info"))
            is_limit = "usage_limit" in kind or "rate_limit" in kind or "429" in kind
            return Report("idle", str(error.get("message", "")), is_rate_limited=is_limit)
        case {"payload": {"type": "task_complete", **ending}}:
            return Report("idle", str(ending.get("last_agent_message") or ""))
        case {"payload": {"type": "turn_aborted"}}:
            return Report("idle", "", can_be_woken=False)
    return None


def _gemini_ending(state: SessionState) -> Report | None:
    match _latest_record(state):
        case {"type": "info", "content": "Request cancelled."}:
            return Report("idle", "")
        case {"content": [{"functionResponse": {"response": {"error": str(error)}}}, *_]}:
            return Report("idle", "") if error.startswith("[Operation Cancelled]") else None
    return None


def _latest_record(state: SessionState) -> Any:
    """The transcript's last dated line, if it is later than what the hooks reported."""
    with suppress(OSError, ValueError, TypeError), Path(state.transcript).open("rb") as transcript:
        transcript.seek(max(0, transcript.seek(0, os.SEEK_END) - _TAIL_BYTES))
        for record in map(json.loads, reversed(transcript.read().splitlines())):
            if "timestamp" in record:
                at = datetime.fromisoformat(record["timestamp"]).timestamp()
                return record if at > state.since else None
    return None
