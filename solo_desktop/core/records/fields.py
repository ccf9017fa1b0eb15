"""Describing a record's fields.

A record is a dataclass whose fields are declared with `stored`, `reference`, `members` or
`automatic`. Loading, saving, events, undo, export and import read those declarations, and list no
fields themselves.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

# How a change of the field is recorded and undone:
#   value      as [before, after], and undone by itself
#   state      likewise, but undone together with the other state fields, or not at all
#   place      likewise, but undone by moving the record back or by taking it out of the trash
#   set        as [removed, added]
#   text       as a splice, since the text can be long
#   automatic  not at all: the database or the saving code keeps it up to date
Role = Literal["value", "state", "place", "set", "text", "automatic"]


def _unchanged(value: Any) -> Any:
    return value


class ValueType(NamedTuple):
    """How values are converted. None is stored as NULL, and never reaches these functions."""

    # An export writes and reads a value according to this name.
    name: Literal["text", "number", "time", "flag", "choice", "words", "work", "reference"]
    to_column: Callable[[Any], object] = _unchanged
    from_column: Callable[[Any], Any] | None = None
    # An event is JSON, which turns tuples into lists.
    from_event: Callable[[Any], Any] = _unchanged
    choices: Sequence[str] = ()


TEXT, NUMBER, TIME = ValueType("text"), ValueType("number"), ValueType("time")
REFERENCE = ValueType("reference")
FLAG = ValueType("flag", from_column=bool)
WORDS = ValueType("words", json.dumps, lambda text: tuple(json.loads(text)), tuple)


def one_of(choices: Sequence[str]) -> ValueType:
    """The column holds the choice's position, so that it sorts in the order of `choices`."""
    return ValueType("choice", choices.index, choices.__getitem__, choices=choices)


class MemberTable(NamedTuple):
    """A table with one row for each member of a set."""

    name: str
    # The column that holds the record's id, and those that hold the member.
    owner: str
    columns: Sequence[str]
    order: str
    # Makes a member out of the values of `columns`.
    make: Callable[..., object] = _unchanged
    # Rows that fail this condition stay in the table, but are not loaded.
    visible: str = "TRUE"


class Field(NamedTuple):
    role: Role
    type: ValueType
    # `...` for a field that must be given.
    default: Any
    # The SQL that reads it, where that is not a column of the same name.
    sql: str = ""
    table: MemberTable | None = None

    @property
    def is_required(self) -> bool:
        return self.default is ...

    @property
    def is_written_to_a_column(self) -> bool:
        return self.type == REFERENCE or not (self.table or self.sql or self.role == "automatic")

    def from_event(self, value: Any) -> Any:
        return None if value is None else self.type.from_event(value)

    def member(self, recorded: Any) -> object:
        """One member of this set, from the way an event records it."""
        return self.table.make(*recorded) if self.table and isinstance(recorded, list) else recorded


# Every save asks for a record's fields several times, so `fields_of` keeps its answers.
_described: dict[type, Mapping[str, Field]] = {}


def stored(type: ValueType, default: Any = ..., role: Role = "value", sql: str = "") -> Any:
    """A field in a column of the same name. With `sql`, the saving code writes the column."""
    return Field(role, type, default, sql)


def reference(table: str, column: str, role: Role = "value") -> Any:
    """The id of another record of the same table.

    It reads as None while that record is in the trash or in another project. The column keeps the
    id meanwhile, so the reference is back as soon as the two are together again.
    """
    sql = (
        f"(SELECT id FROM {table} other WHERE other.id = {table}.{column} "
        f"AND other.project_id = {table}.project_id AND other.deleted_at IS NULL)"
    )
    return Field(role, REFERENCE, None, sql)


def members(table: MemberTable) -> Any:
    """A set that has a table of its own."""
    return Field("set", WORDS, (), table=table)


def automatic(type: ValueType, default: Any, sql: str = "") -> Any:
    """A field that is loaded, but that no caller changes."""
    return Field("automatic", type, default, sql)


def fields_of(record_type: type) -> Mapping[str, Field]:
    """By name. Fields that are worked out after loading have no description, and are left out."""
    if record_type not in _described:
        declared = (item for base in reversed(record_type.__mro__) for item in vars(base).items())
        _described[record_type] = {name: f for name, f in declared if isinstance(f, Field)}
    return _described[record_type]


def values_of(record: object, record_type: type) -> dict[str, Any]:
    """The values of the fields that `record` inherits from `record_type`."""
    return {name: getattr(record, name) for name in fields_of(record_type)}
