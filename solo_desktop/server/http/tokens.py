"""Bearer tokens for HTTP: one for each project, all derived from one secret.

The file `token-secret` names the keyring entry that holds the secret or, where there is no keyring,
holds the secret itself. So a process that cannot reach the keyring says so, rather than making a
second secret, and every process notices a rotation.
"""

import hmac
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from solo_desktop.errors import SoloError
from solo_desktop.store.faults import explained
from solo_desktop.store.files import write_atomically
from solo_desktop.store.home import Home
from solo_desktop.store.locks import FileLock

KEYRING_SERVICE = "solo-desktop"
_TOKEN = re.compile(r"solo_([1-9][0-9]{0,14})_[0-9a-f]{40}")
_RECORD = re.compile(r"(keyring|file):([0-9a-f]{16,})\s*")
_ROTATE = "or replace every token with: solo-desktop token --rotate"


class Tokens:
    """Any method but `stamp` may wait for the person to unlock the keyring."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.file = home.path / "token-secret"
        self._loaded: tuple[str, bytes] | None = None

    @property
    def place(self) -> Literal["keyring", "file"]:
        return "file" if (self._record() or self._create()).startswith("file:") else "keyring"

    def stamp(self) -> object:
        """A value that changes when the tokens are rotated. Reading it needs no keyring."""
        with suppress(OSError):
            status = self.file.stat()
            return status.st_ino, status.st_mtime_ns
        return None

    def for_project(self, project_id: int) -> str:
        digest = hmac.digest(self._secret(), f"project {project_id}".encode(), "sha256")
        return f"solo_{project_id}_{digest.hex()[:40]}"

    def project_of(self, token: str) -> int | None:
        """The project that `token` opens, if it is genuine."""
        found = _TOKEN.fullmatch(token)
        if not found or not self._record():
            return None
        project_id = int(found[1])
        return project_id if hmac.compare_digest(token, self.for_project(project_id)) else None

    def rotate(self) -> None:
        """Make every token given out so far worthless."""
        old, new = self._record(), _new_record()
        with explained(self._home):
            self._home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self.file, new.encode())
        _forget(old)

    def _secret(self) -> bytes:
        record = self._record() or self._create()
        if self._loaded is None or self._loaded[0] != record:
            self._loaded = record, self._secret_in(record).encode()
        return self._loaded[1]

    def _secret_in(self, record: str) -> str:
        if not (found := _RECORD.fullmatch(record)):
            raise SoloError("storage", f"{self.file} is damaged. Restore it, {_ROTATE}")
        return found[2] if found[1] == "file" else _fetch(found[2])

    def _record(self) -> str:
        with explained(self._home), suppress(FileNotFoundError):
            return self.file.read_bytes().decode(errors="replace")
        return ""

    def _create(self) -> str:
        new = _new_record()
        with explained(self._home):
            self._home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Not the database's lock, which a stopped process may be holding.
            with FileLock(self._home.path / "token.lock") as lock:
                lock.acquire(timeout=5)
                if not self._record():
                    write_atomically(self.file, new.encode())
        if (record := self._record()) != new:
            _forget(new)  # Another process made a secret first, and that one stands.
        return record


def _new_record() -> str:
    import keyring.errors

    entry, secret = secrets.token_hex(8), secrets.token_hex(32)
    with _keyring_faults():
        try:
            keyring.set_password(KEYRING_SERVICE, entry, secret)
        except keyring.errors.NoKeyringError:
            return f"file:{secret}"
        # The null backend, which people choose to turn the keyring off, keeps nothing.
        is_kept = keyring.get_password(KEYRING_SERVICE, entry) == secret
    return f"keyring:{entry}" if is_kept else f"file:{secret}"


def _fetch(entry: str) -> str:
    import keyring

    with _keyring_faults():
        secret = keyring.get_password(KEYRING_SERVICE, entry)
    if secret is None:
        raise SoloError(
            "storage",
            f"The keyring no longer has the secret behind the HTTP tokens. Restore it, {_ROTATE}",
        )
    return secret


def _forget(record: str) -> None:
    import keyring

    place, _, entry = record.strip().partition(":")
    if place == "keyring":
        with suppress(SoloError), _keyring_faults():
            keyring.delete_password(KEYRING_SERVICE, entry)


@contextmanager
def _keyring_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Backends raise their platform's own errors.
        raise SoloError(
            "storage",
            "The keyring, which keeps the secret behind the HTTP tokens, is locked or out of reach "
            f"({type(error).__name__}). Unlock it and try again. To do without it, set "
            "PYTHON_KEYRING_BACKEND=keyring.backends.null.Keyring and run: "
            "solo-desktop token --rotate",
        ) from error
