"""What a hook prints, in the shape and within the size that each client takes."""

import json
import re
from collections.abc import Callable, Mapping

Json = dict[str, object]

# A client puts anything longer in a file, or cuts its middle out. Codex counts it in bytes.
_LONGEST = 10_000
_MAIL_HEADING = (
    "New in Solo Desktop. `messages` are from the person: act on them. `notices` are from others, "
    "for your information.\n"
)
_DENIED = "The person denied this in Solo Desktop. Go on without it, or ask with todo_ask."
_BRACKETS_NOTE = "\n(‹ and › stand for angle brackets here. The tools give the exact text.)"


def mail_text(mail: Mapping[str, object]) -> str:
    return _MAIL_HEADING + json.dumps(mail, ensure_ascii=False) if mail else ""


def fitting_budget(client: str, budget: int, block: Callable[[int], str], beside: str) -> int:
    """The budget, in characters, at which `block` and the text `beside` it fit the client."""
    room = max(_LONGEST - _size(client, beside) - len(_BRACKETS_NOTE), 1)
    budget = min(budget, room)
    while client == "codex" and budget > 1:
        text = block(budget)
        if _size(client, text) <= room:
            break
        budget = max(len(text) * room // _size(client, text), 1)
    return budget


def context(client: str, event: str, text: str) -> Json:
    if client == "cursor":
        return {"additional_context": text}
    if client == "gemini":
        text = _without_angle_brackets(text)
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def go_on(text: str) -> Json:
    """For the end of a turn: the agent carries on, with `text` as its prompt."""
    return {"decision": "block", "reason": text}


def permission(*, is_allowed: bool) -> Json:
    decision = {"behavior": "allow"} if is_allowed else {"behavior": "deny", "message": _DENIED}
    return {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}}


def _size(client: str, text: str) -> int:
    return len(text.encode(errors="replace")) if client == "codex" else len(text)


def _without_angle_brackets(text: str) -> str:
    """Gemini CLI would turn them into `&lt;` and `&gt;`, also where they mark a quotation."""
    text = re.sub(r"(?m)^( *)>", r"\1|", text)
    replaced = text.replace("<", "‹").replace(">", "›")
    return text if replaced == text else replaced + _BRACKETS_NOTE
