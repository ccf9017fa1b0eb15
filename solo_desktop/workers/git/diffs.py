"""One file's difference, as numbered lines of text."""

import codecs
from typing import Literal, NamedTuple

from solo_desktop.markdown.diff import DiffLine, line_diff
from solo_desktop.workers.git.changes import ChangedFile, CodeChange
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.trees import SUBMODULE_MODE

LARGE_BYTES = 4_000_000
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_WIDE_ENCODINGS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "UTF-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "UTF-16",
}


class FileSide(NamedTuple):
    size: int
    # Empty for a binary or large file, and for the side that lacks the file.
    text: str = ""
    # Empty for a binary or large file.
    encoding: str = ""


class FileDiff(NamedTuple):
    # Only text has lines, and even that has no changed one if just its name, mode, encoding or
    # last line feed changed.
    kind: Literal["text", "binary", "large"]
    old: FileSide
    new: FileSide
    # Numbered from 0. A carriage return at the end of one is kept.
    lines: list[DiffLine]


def read_diff(
    change: CodeChange, file: ChangedFile, *, context: int | None = 3, even_if_large: bool = False
) -> FileDiff:
    git, sides = change.git, file.difference
    blobs = ((sides.old_mode, sides.old_id), (sides.new_mode, sides.new_id))
    old_size, new_size = (_size(git, *blob) for blob in blobs)
    if max(old_size, new_size) > LARGE_BYTES and not even_if_large:
        return FileDiff("large", FileSide(old_size), FileSide(new_size), [])
    old, new = (_decoded(_content(git, *blob)) for blob in blobs)
    if not (old.encoding and new.encoding):
        return FileDiff("binary", FileSide(old_size), FileSide(new_size), [])
    # The decoded texts are compared, so that neither UTF-16 nor an attribute hides a change.
    return FileDiff("text", old, new, line_diff(old.text, new.text, context))


def _is_blob(mode: str) -> bool:
    return mode not in (SUBMODULE_MODE, "000000")


def _size(git: Git, mode: str, blob: str) -> int:
    return int(git.text("cat-file", "-s", blob)) if _is_blob(mode) else 0


def _content(git: Git, mode: str, blob: str) -> bytes:
    if mode == SUBMODULE_MODE:
        return f"Subproject commit {blob}\n".encode()
    return git.run("cat-file", "blob", blob).output if _is_blob(mode) else b""


def _decoded(content: bytes) -> FileSide:
    """Bytes that are no text in their encoding are shown as escapes, so no change is hidden."""
    for marks, encoding in _WIDE_ENCODINGS.items():
        if content.startswith(marks):
            return FileSide(len(content), content.decode(encoding, "backslashreplace"), encoding)
    if b"\0" in content:
        return FileSide(len(content))
    try:
        return FileSide(len(content), content.decode(), "UTF-8")
    except UnicodeDecodeError:
        return FileSide(len(content), content.decode("cp1252", "backslashreplace"), "Windows-1252")
