"""The guard against writing over a change that the writer has not seen."""

from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db


def check_revision(
    scope: Scope,
    db: Db,
    kind: RecordKind,
    record_id: int,
    current: int,
    expected: int | None,
    *,
    required: bool = False,
) -> None:
    """`required` makes an agent send a revision. The person sees the current one anyway."""
    if expected == current or (expected is None and (scope.actor.is_person or not required)):
        return
    writer = db.value(
        "SELECT name FROM events JOIN actors ON actors.id = actor_id "
        f"WHERE {kind}_id = ? AND revision IS NOT NULL ORDER BY events.id DESC LIMIT 1",
        (record_id,),
    )
    raise conflict(kind, record_id, expected, current, writer or "someone")


def conflict(
    kind: str, record_id: int, expected: int | None, current: int, writer: str
) -> SoloError:
    advice = (
        "Read it again with note_read, then write what should stand."
        if kind == "note"
        else f"Read it with {kind}_get, apply your change to that, and send "
        f"expected_revision {current}."
    )
    return SoloError(
        "conflict",
        f"Revision conflict: revision mismatch: expected {expected or 'none'}, current {current}. "
        f"{kind.capitalize()} {record_id} was last changed by "
        f"{'the person' if writer == 'You' else writer}.",
        advice,
        current_revision=current,
        updated_by=writer,
    )
