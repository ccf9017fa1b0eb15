"""The caller's state and the pinned scratchpads: whole while they fit, else as outlines."""

from solo_desktop.core.context.parts import Section, named
from solo_desktop.core.history.reading import saw_text
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad, visible
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.notes import own_state_id
from solo_desktop.core.sessions.lifecycle import select_sessions
from solo_desktop.store.sqlite import Db

_TITLE = "State and pinned scratchpads"
_MOST_PINS = 8


def document_section(scope: Scope, budget: int) -> Section:
    with scope.read() as db:
        state_id = own_state_id(scope, db)
        sql = f"SELECT id FROM scratchpads s WHERE {visible(scope, indexed=True)} AND archived = 0"
        pins = db.column(f"{sql} AND pinned = 1 AND id IS NOT ? ORDER BY id", (state_id,))
        ids = [each for each in (state_id, *pins[:_MOST_PINS]) if each]
        pads = [load_scratchpad(scope, pad_id) for pad_id in ids]
        entries = _earlier_state(scope, db) if state_id is None else []
    left = budget - len(_TITLE) - 5 - sum(len(each) + 1 for each in entries)
    shown: dict[int, str] = {}
    # Smallest first, so that what a short one does not need goes to the long ones.
    for position, pad in enumerate(sorted(pads, key=lambda pad: pad.size)):
        label = "Your state" if pad.id == state_id else f"Pinned: {named(pad.name)}"
        shown[pad.id] = _document(scope, pad, label, left // (len(pads) - position) - 1)
        left -= len(shown[pad.id]) + 1
    entries += [shown[pad.id] for pad in pads if shown[pad.id]]
    more = len(pins[_MOST_PINS:]) + sum(not text for text in shown.values())
    return Section(_TITLE, entries, "of state and pins (scratchpad_list)", more, essential=True)


def _earlier_state(scope: Scope, db: Db) -> list[str]:
    """A session that was killed ended when it was last seen. Its subagents' notes come second."""
    rows = db.rows(
        "SELECT a.session_id, s.key FROM scratchpads s INDEXED BY notes_by_owner "
        "JOIN actors a ON a.id = s.state_of JOIN sessions e ON e.id = a.session_id "
        f"WHERE s.state_of IS NOT NULL AND {visible(scope)} AND NOT archived "
        "ORDER BY coalesce(ended_at, last_seen_at) DESC, a.agent != '', updated_at DESC"
    )
    for session_id, key in rows:
        for session in select_sessions(scope.store, db, "id = ?", session_id):
            if not session.running and session.id != scope.actor.session_id:
                return [f"You have no state yet. The last ended session left one: note_read {key}"]
    return []


def _document(scope: Scope, pad: Scratchpad, label: str, room: int) -> str:
    # Imported here, so that a hook with no documents to show does not load the Markdown parser.
    from solo_desktop.core.scratchpads.checklists import current_step, steps_in, with_remarks
    from solo_desktop.markdown.headings import outline

    steps = steps_in(scope, pad.content)
    step = current_step(scope, steps)
    heading = f"### {label} (scratchpad {pad.id}, revision {pad.revision})"
    if pad.size < room:
        lines = with_remarks(pad.content, steps, step).rstrip("\n").split("\n")
        if len(whole := "\n".join([heading, *_quoted(lines)])) <= room:
            saw_text(scope, "scratchpad", pad.id, pad.content)
            return whole
    text = f"{heading}\nOutline only; scratchpad_get has its ~{pad.tokens} tokens."
    lines = [f"[ ] {shortened(step.box.label, 160)}  ← current step"] if step else []
    lines += [f"{'#' * each.level} {named(each.title)}" for each in outline(pad.content)[:200]]
    for line in _quoted(lines):
        if len(text) + len(line) + 1 > room:
            break
        text += f"\n{line}"
    return text if len(text) <= room else ""


def _quoted(lines: list[str]) -> list[str]:
    """So that stored text cannot pass for a part of the block itself."""
    return [f"> {line}".rstrip() for line in lines]
