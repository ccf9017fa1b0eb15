"""What hooks remember between runs: small files, so that none waits for the database's lock."""

import zlib
from contextlib import suppress
from typing import NamedTuple

from solo_desktop.store.database import Store

_REMEMBERED_SECONDS = 90 * 86_400


class Remembered(NamedTuple):
    session_key: str = ""
    # Of the block that was last shown.
    digest: str = ""


class HookMemory:
    """What is known of one conversation or process. With no name, nothing is kept."""

    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._file = name and f"{digest_of(name)}-{''.join(filter(str.isalnum, name))[:40]}"
        self.last = Remembered()
        with suppress(OSError, ValueError):
            text = (store.home.path / "hooks" / self._file).read_text(encoding="utf-8")
            self.last = Remembered(*text.rsplit("\n", 1))

    def keep(self, latest: Remembered) -> None:
        """On a full disk the agent still gets its block, only whole each time."""
        if not self._file or latest == self.last:
            return
        with suppress(OSError):
            folder = self._store.home.folder("hooks")
            (folder / self._file).write_text("\n".join(latest), encoding="utf-8")
            for other in () if self.last.session_key else folder.iterdir():
                if self._store.now() - other.stat().st_mtime > _REMEMBERED_SECONDS:
                    other.unlink()


def digest_of(text: str) -> str:
    # hashlib takes longer to import than the whole block takes to build.
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
