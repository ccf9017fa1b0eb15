"""The guard against writing over a change that the writer has not seen."""

from solo_desktop.core.history.reading import is_part_written_back
from solo_desktop.core.scope import PERSON, RecordKind, Scope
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
        f"Read it with {kind}_get, apply your change to that, and send expected_revision {current}."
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


def refuse_part_as_whole(
    scope: Scope, kind: RecordKind, record_id: int, revision: int, old: str, new: str
) -> None:
    """A revision is no guard against this, since it comes with every page."""
    if is_part_written_back(scope, kind, record_id, old, new):
        raise only_part_read(kind, record_id, revision)


def not_read(kind: str, record_id: int, revision: int, writer: str) -> SoloError:
    advice = "note_read" if kind == "note" else f"{kind}_get"
    return SoloError(
        "conflict",
        f"Revision conflict: {kind} {record_id} has text by "
        f"{'the person' if writer == PERSON.name else writer} that you have not read.",
        f"Read it with {advice}, and apply your change to that.",
        current_revision=revision,
        updated_by=writer,
    )


def only_part_read(kind: str, record_id: int, revision: int) -> SoloError:
    smaller = ", or change one part with scratchpad_edit" if kind == "scratchpad" else ""
    return SoloError(
        "conflict",
        f"You were given only part of {kind} {record_id}, so this would drop the rest.",
        f"Read on with next_offset until there is none, and send the whole text{smaller}.",
        current_revision=revision,
    )


def text_writers(db: Db, kind: RecordKind, record_id: int) -> dict[int, str]:
    """The name of each actor that wrote any of its text, by id and the latest first."""
    rows = db.rows(
        "SELECT actor_id, name FROM events JOIN actors ON actors.id = actor_id "
        f"WHERE {kind}_id = ? AND revision NOTNULL AND (text_at NOTNULL OR revision = 1 AND size) "
        "GROUP BY actor_id ORDER BY max(events.id) DESC",
        (record_id,),
    )
    return dict(rows)
