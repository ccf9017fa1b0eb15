"""The kinds of argument that a tool takes.

Each kind gives its JSON schema, and reads a value leniently, since models often send a number as
a string, a list as text, or an empty value for an argument that they do not mean to give.
"""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from solo_desktop.core.times import parse_time
from solo_desktop.errors import SoloError

Schema = dict[str, Any]

LARGEST_NUMBER = 2**53 - 1
QUOTED_LENGTH = 60
_WHOLE_NUMBER = re.compile(r"#?\s*([+-]?[0-9]{1,30})(?:\.0*)?")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Args(dict[str, Any]):
    """Every declared argument by its real name: the value given, else its default, else None."""

    def pick(self, *names: str) -> dict[str, Any]:
        """Those of `names` that have a value, to pass on as keywords."""
        return {name: self[name] for name in names if self[name] is not None}


@dataclass(frozen=True)
class Argument(ABC):
    name: str
    description: str = ""
    _: KW_ONLY
    required: bool = False
    default: object = None
    # Other names under which it is accepted.
    also: tuple[str, ...] = ()
    # It is accepted, but left out of the schema.
    hidden: bool = False

    def schema(self) -> Schema:
        schema = self.shape()
        if self.description:
            schema["description"] = self.description
        if self.default:
            schema["default"] = self.default
        return schema

    def read(self, value: object, label: str) -> object:
        """The value to use, or None if `value` is one of the ways to say "not given"."""
        if value is None or (not self.required and value in ("", [])):
            return None
        return self.convert(value, label)

    @abstractmethod
    def shape(self) -> Schema: ...

    @abstractmethod
    def convert(self, value: object, label: str) -> object: ...


@dataclass(frozen=True)
class Text(Argument):
    def shape(self) -> Schema:
        return {"type": "string"}

    def convert(self, value: object, label: str) -> object:
        if type(value) is int:
            return str(value)
        if not isinstance(value, str):
            raise _mismatch(label, "a string", value)
        if found := _UNSTORABLE.search(value):
            raise SoloError(
                "invalid",
                f"{label} holds U+{ord(found[0]):04X} at character {found.start()}, which is not "
                "text. Remove it and send the rest.",
            )
        return value


@dataclass(frozen=True)
class Time(Argument):
    """In ISO 8601, read as seconds."""

    def shape(self) -> Schema:
        return {"type": "string"}

    def convert(self, value: object, label: str) -> object:
        if isinstance(value, str):
            with suppress(SoloError):
                return parse_time(value)
        raise _mismatch(label, "a time such as 2026-01-31 or 2026-01-31T09:30:00Z", value)


@dataclass(frozen=True)
class Flag(Argument):
    def shape(self) -> Schema:
        return {"type": "boolean"}

    def convert(self, value: object, label: str) -> object:
        if isinstance(value, int | str) and (word := str(value).strip().lower()) in _TRUTH:
            return _TRUTH[word]
        raise _mismatch(label, "true or false", value)


@dataclass(frozen=True, kw_only=True)
class Number(Argument):
    """A whole number. With `clamp`, one above `most` reads as `most` and is not refused."""

    least: int = 0
    most: int = LARGEST_NUMBER
    clamp: bool = False

    def shape(self) -> Schema:
        return {"type": "integer"} | ({"maximum": self.most} if self.most < LARGEST_NUMBER else {})

    def convert(self, value: object, label: str) -> object:
        number = _whole_number(value, label)
        if self.clamp:
            number = min(number, self.most)
        if not self.least <= number <= self.most:
            raise _mismatch(label, f"from {self.least} to {self.most}", value)
        return number


@dataclass(frozen=True, kw_only=True)
class Positive(Number):
    """An id, a limit or a revision: it counts from 1, so 0 means "not given"."""

    least: int = 1

    def convert(self, value: object, label: str) -> object:
        if not self.required and _whole_number(value, label) == 0:
            return None
        return super().convert(value, label)


@dataclass(frozen=True, kw_only=True)
class Choice(Argument):
    """One of `values`, whatever its case, spaces and hyphens. `synonyms` lead to a value too."""

    values: Sequence[str]
    synonyms: Mapping[str, str] = field(default_factory=lambda: {"done": "completed"})

    def shape(self) -> Schema:
        return {"type": "string", "enum": list(self.values)}

    def convert(self, value: object, label: str) -> object:
        if isinstance(value, str):
            sent = _letters(value)
            for word in (*self.values, *self.synonyms):
                meant = word if word in self.values else self.synonyms[word]
                if _letters(word) == sent and meant in self.values:
                    return meant
        raise _mismatch(label, f"one of {', '.join(self.values)}", value)


@dataclass(frozen=True, kw_only=True)
class Many(Argument):
    """A list of `item`, by default strings. Items that mean "not given" are dropped."""

    item: Argument = field(default_factory=lambda: Text(""))
    may_be_empty: bool = False

    def shape(self) -> Schema:
        return {"type": "array", "items": self.item.schema()}

    def convert(self, value: object, label: str) -> object:
        read = (
            self.item.read(item, f"{label}[{at}]") for at, item in enumerate(self._split(value))
        )
        items = [item for item in read if item is not None]
        if self.required and not items and not self.may_be_empty:
            raise SoloError("invalid", f"{label} is empty. Send at least one item.")
        return items if items or self.required else None

    def _split(self, value: object) -> list[object]:
        if isinstance(value, str) and isinstance(decoded := _decode(value), list | dict):
            value = decoded
        if isinstance(value, list):
            return value
        if not isinstance(value, str) or isinstance(self.item, Object):
            return [value]
        if not isinstance(self.item, Text):
            value = value.strip().removeprefix("[").removesuffix("]")
        return [part.strip() for part in value.split(",")]


@dataclass(frozen=True, kw_only=True)
class Object(Argument):
    """An object with named `fields`, read as `Args`. A tool's own arguments are one of these."""

    fields: Sequence[Argument]
    ignore_unknown: bool = False

    def shape(self) -> Schema:
        listed = [argument for argument in self.fields if not argument.hidden]
        properties = {argument.name: argument.schema() for argument in listed}
        required = [argument.name for argument in listed if argument.required]
        schema: Schema = {"type": "object", "properties": properties}
        return schema | ({"required": required} if required else {})

    def convert(self, value: object, label: str) -> object:
        sent = _decode(value) if isinstance(value, str) else value
        if not isinstance(sent, dict):
            raise _mismatch(label, f"an object with {self._listed_names()}", value)
        return self.read_fields(sent, f"{label}.") if sent or self.required else None

    def read_fields(self, sent: Mapping[str, object], prefix: str = "") -> Args:
        args = Args.fromkeys(argument.name for argument in self.fields)
        for spelling, raw in sent.items():
            argument = self._spelled(spelling, prefix)
            value = argument.read(raw, prefix + spelling) if argument else None
            if argument is None or value is None:
                continue
            if args[argument.name] not in (None, value):
                raise SoloError(
                    "invalid",
                    f"{prefix}{argument.name} was sent twice, under two names and with different "
                    f"values. Send only {argument.name}.",
                )
            args[argument.name] = value
        return self._completed(Args(args), prefix)

    def _spelled(self, spelling: str, prefix: str) -> Argument | None:
        for argument in self.fields:
            if spelling == argument.name or spelling in argument.also:
                return argument
        if self.ignore_unknown:
            return None
        raise SoloError(
            "invalid",
            f"Unknown argument {quoted(prefix + spelling)}. "
            f"The arguments are: {self._listed_names()}.",
        )

    def _completed(self, args: Args, prefix: str) -> Args:
        for argument in self.fields:
            if args[argument.name] is None:
                if argument.required:
                    raise SoloError(
                        "invalid",
                        f"{prefix}{argument.name} is required. "
                        f"The arguments are: {self._listed_names()}.",
                    )
                args[argument.name] = argument.default
        return args

    def _listed_names(self) -> str:
        return ", ".join(argument.name for argument in self.fields if not argument.hidden) or "none"


def quoted(value: object) -> str:
    """A short, safe rendering of something a caller sent, for an error message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(
        value[:QUOTED_LENGTH] if isinstance(value, str) else value, ensure_ascii=False
    )
    text = text.encode("utf-8", "backslashreplace").decode("utf-8")
    return text if len(text) <= QUOTED_LENGTH else f"{text[:QUOTED_LENGTH]}…"


def _mismatch(label: str, expected: str, value: object) -> SoloError:
    return SoloError("invalid", f"{label} must be {expected}, not {quoted(value)}.")


def _whole_number(value: object, label: str) -> int:
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if isinstance(value, str) and (found := _WHOLE_NUMBER.fullmatch(value.strip())):
        return int(found[1])
    raise _mismatch(label, "a whole number", value)


def _letters(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).casefold()


def _decode(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
