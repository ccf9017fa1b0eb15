"""The person's unsaved text. It is kept in files, since the database may be what is failing.

A record's draft has the key `todo-12` or `scratchpad-7`. Any other key that ends in a number, such
as `comment-on-12`, belongs to that todo.
"""

import json
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from solo_desktop.store.faults import explained
from solo_desktop.store.files import write_atomically
from solo_desktop.store.home import Home


def keep_draft(home: Home, key: str, draft: object) -> None:
    with explained(home):
        home.folder("drafts")
        write_atomically(_path(home, key), json.dumps(draft).encode())


def load_draft(home: Home, key: str) -> Any:
    """None if there is none."""
    try:
        return json.loads(_path(home, key).read_bytes())
    except (OSError, json.JSONDecodeError, UnicodeDecodeError):
        return None


def discard_draft(home: Home, key: str) -> None:
    with explained(home):
        _path(home, key).unlink(missing_ok=True)


def discard_drafts_of(home: Home, records: Container[tuple[str, int]]) -> None:
    """`records` holds a kind and an id for each."""
    for key in draft_keys(home):
        prefix, _, number = key.rpartition("-")
        kind = "scratchpad" if prefix == "scratchpad" else "todo"
        if number.isdecimal() and (kind, int(number)) in records:
            discard_draft(home, key)


def draft_keys(home: Home) -> list[str]:
    return [path.stem for path in (home.path / "drafts").glob("*.json")]


def _path(home: Home, key: str) -> Path:
    if not re.fullmatch(r"[a-z0-9-]+", key):
        raise ValueError(f"A draft's key is also its file's name: {key!r}")
    return home.path / "drafts" / f"{key}.json"
