"""Typed values out of a JSON or YAML record, or an error that names the record and the field."""

from typing import Any

from solo_desktop.core.limits import LATEST_TIME, shortened
from solo_desktop.core.times import parse_time
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import storable


class Fields:
    """A field that is missing or null reads as empty."""

    def __init__(self, values: object, where: str) -> None:
        if not isinstance(values, dict):
            raise SoloError("invalid", f"{where} should be an object, not {_shown(values)}.")
        self.values: dict[str, Any] = values
        self.where = where

    def text(self, name: str) -> str:
        return self._as_text(name, self.values.get(name))

    def word(self, name: str) -> str:
        return self.text(name).strip()

    def required(self, name: str) -> str:
        if not self.word(name):
            raise SoloError("invalid", f"{self.where} has no {name}. Give it one.")
        return self.word(name)

    def words(self, name: str) -> tuple[str, ...]:
        """A list, or one text of comma-separated values."""
        value = self.values.get(name)
        items = value if isinstance(value, list) else self._as_text(name, value).split(",")
        return tuple(filter(None, (self._as_text(name, item).strip() for item in items)))

    def records(self, name: str) -> list["Fields"]:
        items = self.values.get(name) or []
        if not isinstance(items, list):
            raise self.wrong(name, "a list")
        return [Fields(item, f"{self.where}, {name}[{index}]") for index, item in enumerate(items)]

    def record(self, name: str) -> "Fields":
        return Fields(self.values.get(name) or {}, f"{self.where}, {name}")

    def flag(self, name: str) -> bool | None:
        value = self.values.get(name)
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
        # Go writes the year 1 for a time that was never set.
        return seconds if 0 <= seconds < LATEST_TIME else None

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
