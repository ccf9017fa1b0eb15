"""A base for records that extend one another."""

from typing import Any, Self, dataclass_transform


@dataclass_transform(kw_only_default=True)
class Record:
    """A named tuple cannot be extended, and importing `dataclasses` would slow every hook."""

    def __init__(self, **fields: object) -> None:
        self.__dict__ = fields

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        """For long lists: keywords would be copied twice."""
        record = cls.__new__(cls)
        record.__dict__ = fields
        return record

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"
