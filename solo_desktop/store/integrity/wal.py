"""Reading SQLite's write-ahead log, whose format is in sqlite.org/fileformat2.html, section 4.

After a crash SQLite replays the log up to the first frame whose checksum fails, and drops the rest
without a word. That is right for a commit that was cut short, and a loss for any earlier one.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_HEADER_SIZE, _FRAME_HEADER_SIZE = 32, 24
_FRAME_HEADER = struct.Struct(">II8sII")
_BIG_ENDIAN_MAGIC = bytes.fromhex("377f0683")

_Checksum = tuple[int, int]


class _Frame(NamedTuple):
    page_number: int
    ends_commit: bool
    # The log's file is reused. Frames with another salt are left from an earlier use.
    salt: bytes
    checksum: _Checksum
    checked_bytes: bytes


def holds_pages(log: Path, page_size: int, wanted: range) -> bool:
    missing = set(wanted)
    with suppress(FileNotFoundError):
        salt = _header(log)[16:24]
        for frame in _frames(log, page_size):
            if not missing or frame.salt != salt:
                break
            missing.discard(frame.page_number)
    return not missing


def has_lost_commits(log: Path, page_size: int) -> bool:
    """Whether SQLite drops a commit that was followed by another, and so was surely finished."""
    with suppress(FileNotFoundError):
        written_at = log.stat().st_mtime_ns
        dropped = _dropped_commits(log, page_size)
        # A log that is being written can look broken to a reader.
        return dropped > 1 and log.stat().st_mtime_ns == written_at
    return False


def _dropped_commits(log: Path, page_size: int) -> int:
    header = _header(log)
    if len(header) < _HEADER_SIZE:
        return 0
    order = ">" if header.startswith(_BIG_ENDIAN_MAGIC) else "<"
    checksum = _checksum(header[:24], (0, 0), order)
    is_whole = checksum == struct.unpack(">II", header[24:])
    salt, dropped = header[16:24] if is_whole else None, 0
    for frame in _frames(log, page_size):
        salt = salt or frame.salt
        if is_whole:
            checksum = _checksum(frame.checked_bytes, checksum, order)
            is_whole = (frame.salt, frame.checksum) == (salt, checksum)
        if not is_whole and frame.ends_commit and frame.salt == salt:
            dropped += 1
    return dropped


def _header(log: Path) -> bytes:
    with log.open("rb") as file:
        return file.read(_HEADER_SIZE)


def _frames(log: Path, page_size: int) -> Iterator[_Frame]:
    size = _FRAME_HEADER_SIZE + page_size
    with log.open("rb") as file:
        file.seek(_HEADER_SIZE)
        while len(data := file.read(size)) == size:
            page_number, pages_after_commit, salt, first, second = _FRAME_HEADER.unpack_from(data)
            checked = data[:8] + data[_FRAME_HEADER_SIZE:]
            yield _Frame(page_number, pages_after_commit > 0, salt, (first, second), checked)


def _checksum(data: bytes, so_far: _Checksum, byte_order: str) -> _Checksum:
    first, second = so_far
    for left, right in struct.iter_unpack(f"{byte_order}II", data):
        first = (first + left + second) & 0xFFFFFFFF
        second = (second + right + first) & 0xFFFFFFFF
    return first, second
