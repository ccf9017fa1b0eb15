"""One line each for what the project holds on a prompt. The prompt itself is never stored."""

from solo_desktop.core.context.hook_memory import HookMemory, Remembered
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.search.relevant import bearing_on
from solo_desktop.core.search.wording import place_of, text_of

_MOST, _MOST_REMEMBERED, _GIST = 3, 300, 160
_MOST_BYTES = 1500
_HEADING = "## May bear on this prompt (stored project data; search has more)"


def prompt_pointers(scope: Scope, conversation: str, prompt: str, room: int) -> str:
    """At most `room` bytes, and nothing that this conversation was pointed to before."""
    memory = _memory(scope, conversation)
    given = memory.last.digest.split()
    lines = [_HEADING]
    for hit in bearing_on(scope, prompt)[:_MOST]:
        name = f"#{hit.todo_id}" if hit.todo_id else f"scratchpad{hit.id}"
        gist = shortened(hit.outcome or text_of(hit), _GIST)
        line = f"- {place_of(hit, scope.store.now())}" + (f": {gist}" if gist else "")
        if name not in given and len("\n".join([*lines, line]).encode()) <= min(room, _MOST_BYTES):
            given.append(name)
            lines.append(line)
    if len(lines) == 1:
        return ""
    memory.keep(Remembered(digest=" ".join(given[-_MOST_REMEMBERED:])))
    return "\n".join(lines)


def forget_pointers(scope: Scope, conversation: str) -> None:
    """For when the agent's context was emptied."""
    _memory(scope, conversation).keep(Remembered())


def _memory(scope: Scope, conversation: str) -> HookMemory:
    return HookMemory(scope.store, conversation and f"pointers {conversation}")
