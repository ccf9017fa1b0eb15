"""The differences of files, as numbered lines of text."""

import codecs
import io
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from solo_desktop.markdown.diff import DiffLine, line_diff
from solo_desktop.workers.git.changes import ChangedFile, CodeChange
from solo_desktop.workers.git.command import Git, GitError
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


class _Blob(NamedTuple):
    """One side of a file, as git lists it."""

    mode: str
    id: str

    @property
    def is_stored(self) -> bool:
        return self.mode not in (SUBMODULE_MODE, "000000")


def read_diffs(
    change: CodeChange, files: Sequence[ChangedFile], *, even_if_large: bool = False
) -> list[FileDiff]:
    """Git runs twice, however many files there are."""
    sides = [
        (_Blob(each.old_mode, each.old_id), _Blob(each.new_mode, each.new_id))
        for each in (file.difference for file in files)
    ]
    sizes = _sizes(change.git, {blob for pair in sides for blob in pair})
    wanted = {
        pair for pair in sides if even_if_large or max(sizes[each] for each in pair) <= LARGE_BYTES
    }
    contents = _contents(change.git, {blob: sizes[blob] for pair in wanted for blob in pair})
    return [
        _compared(contents[old], contents[new])
        if (old, new) in wanted
        else FileDiff("large", FileSide(sizes[old]), FileSide(sizes[new]), [])
        for old, new in sides
    ]


def _compared(before: bytes, after: bytes) -> FileDiff:
    old, new = _decoded(before), _decoded(after)
    if not (old.encoding and new.encoding):
        return FileDiff("binary", FileSide(old.size), FileSide(new.size), [])
    # The decoded texts are compared, so that neither UTF-16 nor an attribute hides a change.
    return FileDiff("text", old, new, line_diff(old.text, new.text))


def _sizes(git: Git, blobs: set[_Blob]) -> dict[_Blob, int]:
    stored = [blob for blob in blobs if blob.is_stored]
    said = git.text("cat-file", "--batch-check=%(objectsize)", given=_listed(stored)).splitlines()
    if not all(map(str.isdigit, said)):
        raise GitError("Git no longer has the content of these files.")
    return dict.fromkeys(blobs, 0) | dict(zip(stored, map(int, said), strict=True))


def _contents(git: Git, sizes: dict[_Blob, int]) -> dict[_Blob, bytes]:
    stored = [blob for blob in sizes if blob.is_stored]
    output = io.BytesIO(git.run("cat-file", "--batch", given=_listed(stored)).output)
    contents = {
        blob: f"Subproject commit {blob.id}\n".encode() if blob.mode == SUBMODULE_MODE else b""
        for blob in sizes
    }
    for blob in stored:
        # Each comes between a line that describes it and a line feed.
        output.readline()
        contents[blob] = output.read(sizes[blob])
        output.readline()
    return contents


def _listed(blobs: Iterable[_Blob]) -> bytes:
    return "".join(f"{blob.id}\n" for blob in blobs).encode()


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
