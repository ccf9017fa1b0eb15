"""Another program's configuration file: reading it, and changing it without losing anything."""

import difflib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from solo_desktop.agents import jsonc, toml
from solo_desktop.agents.jsonc import KeyPath
from solo_desktop.errors import SoloError
from solo_desktop.store.files import replacing

_BYTE_ORDER_MARK = "\ufeff"


class Config:
    """A configuration's text, edited value by value."""

    def __init__(self, path: Path, text: str = "") -> None:
        self.path = path
        self._syntax: Any = toml if path.suffix == ".toml" else jsonc
        self._mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        self._load(text.removeprefix(self._mark))

    @classmethod
    def read(cls, path: Path) -> "Config":
        with _explained(path):
            return cls(path, path.read_bytes().decode() if path.exists() else "")

    @property
    def text(self) -> str:
        return self._mark + self._body

    def get(self, *path: str | int) -> Any:
        value = self._values
        for key in path:
            try:
                value = value[key]
            except (LookupError, TypeError):
                return None
        return value

    def put(self, path: KeyPath, value: object) -> None:
        """Objects are changed member by member, which keeps the comments among them."""
        old = self.get(*path)
        if isinstance(old, dict) and isinstance(value, dict):
            for key, member in value.items():
                self.put((*path, key), member)
            for key in old.keys() - value.keys():
                self.remove((*path, key))
        elif old != value:
            with _explained(self.path):
                self._load(self._syntax.put(self._body, path, value))
                if self.get(*path) != value:
                    raise ValueError(f"{path[0]} is laid out in a way that cannot be edited")

    def remove(self, path: KeyPath) -> None:
        with _explained(self.path):
            self._load(self._syntax.remove(self._body, path))

    def _load(self, body: str) -> None:
        self._values, self._body = self._syntax.parse(body), body
        if not isinstance(self._values, dict):
            raise ValueError("it does not hold an object")


@dataclass(frozen=True)
class ConfigChange:
    """An edit to one file, with the text before and after, so that it can be previewed."""

    path: Path
    edit: Callable[[Config], None]
    before: str
    after: str

    @classmethod
    def plan(cls, path: Path, edit: Callable[[Config], None]) -> "ConfigChange":
        config = Config.read(path)
        before = config.text
        edit(config)
        return cls(path, edit, before, config.text)

    def diff(self) -> str:
        before, after, name = self.before.splitlines(), self.after.splitlines(), str(self.path)
        old_name = name if self.path.exists() else "(a new file)"
        return "\n".join(difflib.unified_diff(before, after, old_name, name, n=2, lineterm=""))

    def apply(self, backups: Path) -> Path | None:
        """Make the edit, and return the backup if there was a file to back up."""
        # A running client may have rewritten its file since the change was shown.
        after = ConfigChange.plan(self.path, self.edit).after
        with _explained(self.path):
            backup = _back_up(self.path, backups) if self.path.exists() else None
            _replace(self.path.resolve(), after.encode())
        return backup


def _back_up(path: Path, backups: Path) -> Path:
    prefix = f"{datetime.now():%Y%m%d-%H%M%S}-"
    # mkstemp's files are for their owner only, and configurations hold API keys.
    descriptor, name = tempfile.mkstemp(f"-{path.name.lstrip('.')}", prefix, backups)
    with os.fdopen(descriptor, "wb") as backup:
        backup.write(path.read_bytes())
    return Path(name)


def _replace(path: Path, content: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_bytes(content)
        if path.exists():
            shutil.copymode(path, partial)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    by_hand = "add the entry yourself (`solo-desktop connect CLIENT --print` shows it)"
    try:
        yield
    except OSError as error:
        message = f"Cannot use {path}: {error.strerror}. Mend that, or {by_hand}."
        raise SoloError("storage", message) from error
    except (ValueError, TypeError, RecursionError) as error:
        message = f"Cannot make sense of {path}: {error}. It is unchanged. Mend it, or {by_hand}."
        raise SoloError("invalid", message) from error
