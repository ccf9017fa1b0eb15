"""Writing files so that a crash leaves the old one or the new one, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OWNER_ONLY = 0o600


@contextmanager
def replacing(path: Path, mode: int = OWNER_ONLY, *, synced: bool = True) -> Iterator[Path]:
    """Yield an empty file that takes the place of `path` if the block succeeds."""
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    partial.touch(mode, exist_ok=False)
    try:
        yield partial
        if synced:
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes, mode: int = OWNER_ONLY) -> None:
    with replacing(path, mode) as partial:
        partial.write_bytes(data)


def size_and_time(path: Path) -> tuple[int, int] | None:
    """It differs after a write. None for a file that is missing or empty."""
    with suppress(FileNotFoundError):
        if (status := path.stat()).st_size:
            return status.st_size, status.st_mtime_ns
    return None
