"""How an agent with no terminal ended, from the JSON that it printed.

Hooks cannot tell: Claude Code exits before it runs the hook for a failed turn, and Codex skips
hooks that the person has not trusted.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from solo_desktop.agents.hooks.inputs import tool_use_of

_RATE_LIMIT = re.compile(r"\b429\b|(rate|usage)[ _]limit|quota", re.IGNORECASE)
_CODEX_REFUSED = "approval request failed"


class Ending(NamedTuple):
    # Its final answer, or the error that ended its turn. Empty if the output does not say.
    last_words: str = ""
    is_rate_limited: bool = False
    # The calls that needed a permission that nobody gave, such as `Bash: make deploy`.
    refused: tuple[str, ...] = ()


def read_ending(client: str, output: str) -> Ending:
    """`output` is both of its streams, or their end."""
    ending = Ending()
    for item in _objects(output) if client in ("claude", "codex", "gemini") else ():
        ending = _after(ending, item)
    if client == "codex" and _CODEX_REFUSED not in output:
        return ending._replace(refused=())  # Those commands ran, and failed.
    return ending


def _after(ending: Ending, item: Any) -> Ending:
    match item:
        case {"type": "result", "permission_denials": list(denials), **result}:
            uses = map(tool_use_of, denials)
            words = str(result.get("result") or "")
            is_limit = bool(result.get("is_error") and _RATE_LIMIT.search(words))
            is_limit = is_limit or result.get("api_error_status") == 429
            return Ending(words, is_limit, tuple(f"{use.tool}: {use.subject}" for use in uses))
        case {"error": {"message": str(words)}}:
            return ending._replace(
                last_words=words, is_rate_limited=bool(_RATE_LIMIT.search(words))
            )
        case {"item": {"type": "agent_message", "text": str(words)}} | {"response": str(words)}:
            return ending._replace(last_words=words)
        case {"item": {"command": str(line), "status": "failed" | "declined", "exit_code": None}}:
            return ending._replace(refused=(*ending.refused, f"Bash: {line}"))
    return ending


def _objects(output: str) -> Iterator[Any]:
    """Each JSON object that begins a line. Warnings come between them."""
    decoder = json.JSONDecoder()
    for opening in re.finditer(r"(?m)^\{", output):
        try:
            yield decoder.raw_decode(output, opening.start())[0]
        except ValueError:
            continue
