"""The index's rows. An entry is a todo, a comment, or one piece of a scratchpad.

Its id is made of the project, the kind and the record. So a range of ids is one project's todos,
say, and the index reads nothing outside the range that it is asked about.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Kind = Literal["todo", "comment", "scratchpad"]
KINDS: tuple[Kind, ...] = ("todo", "comment", "scratchpad")
PIECE_BITS = 12
_RECORD_BITS, _KIND_BITS = 40, 2
RECORD_MASK = (1 << _RECORD_BITS) - 1
# `search_totals` finds an entry's project in the same way.
_PROJECT_SHIFT = _RECORD_BITS + _KIND_BITS


class Record(NamedTuple):
    kind: Kind
    id: int


class IdRange(NamedTuple):
    """Both ends belong to it, as in SQL's BETWEEN."""

    first: int
    last: int


def project_range(project_id: int) -> IdRange:
    return IdRange(project_id << _PROJECT_SHIFT, (project_id + 1 << _PROJECT_SHIFT) - 1)


def kind_range(project_id: int, kind: Kind) -> IdRange:
    first = project_id << _PROJECT_SHIFT | KINDS.index(kind) << _RECORD_BITS
    return IdRange(first, first + RECORD_MASK)


def kinds_range(project_id: int, kinds: Sequence[Kind]) -> IdRange:
    """The kinds must be neighbours, in their order. With none, the range is empty."""
    ranges = [kind_range(project_id, kind) for kind in kinds]
    return IdRange(ranges[0].first, ranges[-1].last) if ranges else IdRange(0, -1)


def record_range(project_id: int, kind: Kind, record_id: int) -> IdRange:
    bits = PIECE_BITS if kind == "scratchpad" else 0
    first = kind_range(project_id, kind).first | record_id << bits
    return IdRange(first, first + (1 << bits) - 1)


def record_of(entry_id: int) -> Record:
    kind, number = KINDS[entry_id >> _RECORD_BITS & 3], entry_id & RECORD_MASK
    return Record(kind, number >> PIECE_BITS if kind == "scratchpad" else number)


def records_among(entry_ids: Sequence[int], project_id: int, kind: Kind) -> list[int]:
    """The ids of the records of one kind that these entries belong to, in their order."""
    (first, last), bits = kind_range(project_id, kind), PIECE_BITS if kind == "scratchpad" else 0
    return list({each - first >> bits: None for each in entry_ids if first <= each <= last})
