"""The earlier names of scratchpads. An export carries them, so that links by them still work."""

from collections.abc import Sequence

from solo_desktop.store.index.mentions import index_name
from solo_desktop.store.sqlite import Db

_IN_USE = """
    SELECT name FROM scratchpad_names n WHERE scratchpad_id = :id
        AND id < (SELECT max(id) FROM scratchpad_names WHERE scratchpad_id = :id)
        AND EXISTS (SELECT 1 FROM mentions WHERE name = n.name AND ifnull(target_id, :id) = :id)
    ORDER BY id
"""


def former_names(db: Db, scratchpad_id: int) -> tuple[str, ...]:
    """Only those that a link still uses. The rest are history, which stays out of an export."""
    return tuple(db.column(_IN_USE, {"id": scratchpad_id}))


def add_former_names(db: Db, scratchpad_id: int, former: Sequence[str], current: str) -> None:
    for name in (*former, current):
        index_name(db, scratchpad_id, name)
