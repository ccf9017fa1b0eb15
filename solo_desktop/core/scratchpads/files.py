"""Scratchpads to and from files."""

import stat
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from solo_desktop.core import limits
from solo_desktop.core.projects.paths import confined, file_errors
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import decode, storable
from solo_desktop.markdown.front_matter import front_matter_title
from solo_desktop.markdown.headings import leading_title
from solo_desktop.store.files import write_atomically

SUFFIXES = (".md", ".markdown", ".txt")
_LARGEST_FILE = limits.SCRATCHPAD * 8
_USUAL_MODE = 0o666


def import_file(
    scope: Scope,
    path: str | Path,
    *,
    name: str | None = None,
    tags: Sequence[str] | None = None,
    encoding: str | None = None,
    scratchpad_id: int | None = None,
    expected_revision: int | None = None,
) -> Scratchpad:
    """A new scratchpad, or with `scratchpad_id` new content for that one."""
    with file_errors(path):
        source = confined(scope, path)
        status = source.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SoloError("invalid", f"{source} is not a file. Give the path of a text file.")
        if status.st_size > _LARGEST_FILE:
            limits.within(status.st_size, limits.SCRATCHPAD, "The scratchpad", "bytes")
        content = decode(source.read_bytes(), encoding)
    limits.within(len(content), limits.SCRATCHPAD, "The scratchpad")
    if scratchpad_id is None:
        name, file_name = name or name_for(content, source), storable(source.name)
        return create_scratchpad(scope, name, content, tags=tags or (), file_name=file_name)
    return update_scratchpad(
        scope,
        scratchpad_id,
        content=content,
        name=name,
        tags=tags,
        expected_revision=expected_revision,
    )


def name_for(content: str, source: Path) -> str:
    """Its front matter's title, else a leading H1, else the file's name."""
    name = front_matter_title(content) or leading_title(content) or source.stem
    return limits.shortened(name, limits.TITLE) or "Untitled"


def export_file(
    scope: Scope, scratchpad_id: int, path: str | Path, *, overwrite: bool = False
) -> Path:
    """The content exactly, as UTF-8."""
    data = get_scratchpad(scope, scratchpad_id).content.encode()
    with file_errors(path):
        target = _writable(scope, path)
        if target.exists() and not overwrite:
            message = f"{target} exists. Give another path."
            raise SoloError("conflict", message, "To replace it, send overwrite true.")
        _write(target, data)
    return target


def save_with_title(scope: Scope, scratchpad_id: int, path: str | Path) -> Path:
    """Open the file with the name as its H1, and overwrite it only as this last wrote it."""
    with scope.write() as db, file_errors(path):
        pad, target = get_scratchpad(scope, scratchpad_id), _writable(scope, path)
        data = titled(pad).encode()
        sql = "SELECT digest FROM exported_files WHERE scratchpad_id = ? AND path = ?"
        ours = (db.value(sql, (pad.id, str(target))), sha256(data).hexdigest())
        if target.exists() and _digest_of(target) not in ours:
            raise SoloError(
                "conflict",
                f"{target} holds text that this scratchpad did not write. Give another path, or "
                "replace it by scratchpad_export with overwrite true.",
            )
        db.execute("REPLACE INTO exported_files VALUES (?, ?, ?)", (pad.id, str(target), ours[1]))
        _write(target, data)
    return target


def titled(pad: Scratchpad) -> str:
    return pad.content if leading_title(pad.content) else f"# {pad.name}\n\n{pad.content}"


def _writable(scope: Scope, path: str | Path) -> Path:
    target = confined(scope, path)
    if target.suffix.lower() not in SUFFIXES:
        raise SoloError("forbidden", f"Give a file name that ends in one of {', '.join(SUFFIXES)}.")
    if target.exists() and not target.is_file():
        raise SoloError("invalid", f"{target} is not a file. Give another path.")
    return target


def _write(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(target, data, target.stat().st_mode if target.exists() else _USUAL_MODE)


def _digest_of(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest() if path.stat().st_size <= _LARGEST_FILE else ""
