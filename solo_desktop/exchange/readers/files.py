"""The one place where import reads files, so that every format forgives and refuses alike."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.limits import shortened
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import decode, storable

# Parsing takes many times a file's size in memory. Our own export may be larger than other files,
# since it has to hold a whole project.
_LARGEST_FILE, _LARGEST_EXPORT = 100_000_000, 1 << 30
_EXPORT_START = re.compile(rb'\W*"format"\s*:\s*"solo-desktop"')


class Input(NamedTuple):
    """A file or folder to import, and the encoding of files that have no byte-order mark."""

    path: Path
    encoding: str | None = None

    def __truediv__(self, name: str | Path) -> "Input":
        return Input(self.path / name, self.encoding)

    def text(self, largest: int | None = None) -> str:
        if not self.path.is_file():
            raise SoloError("invalid", "It is not an ordinary file.")
        largest = largest or (_LARGEST_EXPORT if self._is_our_export() else _LARGEST_FILE)
        if (size := self.path.stat().st_size) > largest:
            message = f"It is larger than {largest:,} bytes, the limit for such a file."
            raise SoloError("too_large", f"{message} Split it up.", limit=largest, size=size)
        return decode(self.path.read_bytes(), self.encoding)

    def name_within(self, folder: "Input") -> str:
        return storable(self.path.relative_to(folder.path).as_posix())

    def _is_our_export(self) -> bool:
        with self.path.open("rb") as file:
            return _EXPORT_START.match(file.read(100)) is not None


@contextmanager
def reading(what: object) -> Iterator[None]:
    """Name the file or line in whatever goes wrong."""
    try:
        yield
    except SoloError as error:
        raise SoloError(error.code, f"{what}: {error.message}", **error.facts) from error
    except OSError as error:
        message = f"{error.filename or what} cannot be read: {error.strerror}."
        raise SoloError("invalid", message) from error
    except RecursionError:
        raise SoloError("invalid", f"{what}: A value in it is nested too deeply.") from None
    except MemoryError:
        message = f"{what}: Reading it takes more memory than this process may use."
        raise SoloError("too_large", f"{message} Raise that limit, or split it up.") from None


def parse_json(text: str, first_line: int = 1) -> object:
    if not text.strip():
        raise SoloError("invalid", "It is empty.")
    try:
        return json.loads(text, strict=False, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        near = shortened(text[max(0, error.pos - 15) : error.pos + 25], 40)
        message = (
            f"Line {line}, column {error.colno} is not valid JSON, near {near!r}: {error.msg}."
        )
        raise SoloError("invalid", message, line=line) from error
    except (RecursionError, ValueError) as error:
        message = f"The JSON from line {first_line} is nested too deeply, or holds a huge number."
        raise SoloError("invalid", message, line=first_line) from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise SoloError("invalid", f"One object has two values for {key[:80]!r}. Keep one.")
        fields[key] = value
    return fields
