"""Typed values out of a JSON or YAML record, or an error that names the record and the field."""

from collections.abc import Iterator
from typing import Any

from solo_desktop.core.limits import LATEST_TIME, shortened
from solo_desktop.core.times import parse_time
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import storable

_EMPTY: tuple[object, ...] = (None, "", [], {})


class Fields:
    """A field that is missing or null reads as empty.

    It notes which fields have been read, so that the others can be kept or reported.
    """

    def __init__(self, values: object, where: str) -> None:
        if not isinstance(values, dict):
            raise SoloError("invalid", f"{where} should be an object, not {_shown(values)}.")
        self.values: dict[str, Any] = values
        self.where = where
        self._read: set[str] = set()
        self._inner: dict[str, list[Fields]] = {}

    def take(self, name: str) -> object:
        """The value, whatever its type."""
        self._read.add(name)
        return self.values.get(name)

    def put_back(self, name: str) -> None:
        """For a value that turned out to be of no use: it counts as unread again."""
        self._read.discard(name)

    def unread(self) -> dict[str, object]:
        fields = self.values.items()
        return {n: value for n, value in fields if n not in self._read and value not in _EMPTY}

    def unread_paths(self) -> Iterator[str]:
        """The names of its unread fields, and of those in its records, such as `comments.id`."""
        yield from self.unread()
        for name, records in self._inner.items():
            yield from (f"{name}.{path}" for record in records for path in record.unread_paths())

    def text(self, name: str) -> str:
        return self._as_text(name, self.take(name))

    def word(self, name: str) -> str:
        return self.text(name).strip()

    def required(self, name: str) -> str:
        if not self.word(name):
            raise SoloError("invalid", f"{self.where} has no {name}. Give it one.")
        return self.word(name)

    def words(self, name: str) -> tuple[str, ...]:
        """A list, or one text of comma-separated values."""
        value = self.take(name)
        items = value if isinstance(value, list) else self._as_text(name, value).split(",")
        return tuple(filter(None, (self._as_text(name, item).strip() for item in items)))

    def records(self, name: str) -> list["Fields"]:
        items = self.take(name) or []
        if not isinstance(items, list):
            raise self.wrong(name, "a list")
        if name not in self._inner:
            where = f"{self.where}, {name}"
            self._inner[name] = [Fields(item, f"{where}[{at}]") for at, item in enumerate(items)]
        return self._inner[name]

    def record(self, name: str) -> "Fields":
        if name not in self._inner:
            self._inner[name] = [Fields(self.take(name) or {}, f"{self.where}, {name}")]
        return self._inner[name][0]

    def flag(self, name: str) -> bool | None:
        value = self.take(name)
        if value is not None and not isinstance(value, bool):
            raise self.wrong(name, "true or false")
        return value

    def number(self, name: str) -> int | None:
        word = self.word(name)
        if word and not (word.isdecimal() and len(word) < 16):
            raise self.wrong(name, "a whole number")
        return int(word) if word else None

    def time(self, name: str) -> float | None:
        if not self.word(name):
            return None
        try:
            seconds = parse_time(self.word(name).upper())
        except SoloError:
            raise self.wrong(name, "a time such as 2026-01-31 or 2026-01-31T09:30:00Z") from None
        if 0 <= seconds < LATEST_TIME:
            return seconds
        # Go writes the year 1 for a time that was never set.
        if not self.word(name).startswith("0001"):
            self.put_back(name)
        return None

    def wrong(self, name: str, expected: str) -> SoloError:
        found = _shown(self.values.get(name))
        return SoloError("invalid", f"{self.where}: {name} should be {expected}, not {found}.")

    def _as_text(self, name: str, value: object) -> str:
        if isinstance(value, dict | list | bool):
            raise self.wrong(name, "text")
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return "" if value is None else storable(str(value))


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "an object"
    return shortened(repr(value), 60)
