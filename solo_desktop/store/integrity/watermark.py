"""The highest ids that have been given out, noted beside the database after each commit.

A database whose ids are below its watermark has lost writes. The note is written once the commit
is on the disk, and is not synced itself. So a loss of power can leave it behind or garbled, which
does no harm, but never ahead.
"""

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from solo_desktop.store.files import OWNER_ONLY
from solo_desktop.store.home import Home
from solo_desktop.store.sqlite import Db


class Watermark(NamedTuple):
    # Of the database file. It differs in a copy of the folder, whose files may be of two moments.
    inode: int
    # By table.
    highest_ids: Mapping[str, int]

    @property
    def events(self) -> int:
        """Every change makes an event, so this counts changes."""
        return self.highest_ids.get("events", 0)


def watermark_of(db: Db) -> Watermark:
    return Watermark(db.inode, dict(db.rows("SELECT name, seq FROM sqlite_sequence")))


def load_watermark(home: Home) -> Watermark | None:
    with suppress(OSError):
        line, _, _ = home.watermark.read_bytes().partition(b"\n")
        checksum, _, text = line.partition(b" ")
        if text and checksum == _checksum(text):
            return Watermark(*json.loads(text))
    return None


def save_watermark(home: Home, watermark: Watermark) -> None:
    """Call with the write lock held. A failure is ignored, since the commit itself stands."""
    text = json.dumps(watermark).encode()
    with suppress(OSError):
        # It is overwritten in place: ext4 flushes a file that was truncated or replaced.
        descriptor = os.open(home.watermark, os.O_WRONLY | os.O_CREAT, OWNER_ONLY)
        with os.fdopen(descriptor, "wb", buffering=0) as file:
            file.write(b"%s %s\n" % (_checksum(text), text))


def raise_ids(db: Db, highest_ids: Mapping[str, int]) -> None:
    """Make each table's next id higher than the one given."""
    for table, highest in highest_ids.items():
        sql = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
        if not db.execute(sql, (highest, table)).rowcount:
            db.insert("sqlite_sequence", name=table, seq=highest)


def _checksum(text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(text)
