"""Where the person is, so that a permission request waits only where it can be answered.

Some clients show their own prompt only after the hook has returned. The window says where the
person is by holding file locks, which a crash frees.
"""

from contextlib import suppress

from solo_desktop.store.home import Home
from solo_desktop.store.locks import FileLock, is_held

_FOLDER = "attention"
_OPEN, _IN_USE = "window-open", "window-in-use"
# A hook that is probing a lock has it for an instant.
_PATIENCE_SECONDS = 0.1


class Attention:
    """The window keeps one, calls `update` when it opens and as the focus moves, and closes it."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._locks: dict[str, FileLock] = {}

    def update(self, *, is_active: bool, terminal_key: str = "") -> None:
        """`terminal_key` is the key of the session whose terminal is on show, if one is."""
        place = _terminal(terminal_key) if terminal_key else _IN_USE
        self._hold({_OPEN, place} if is_active else {_OPEN})

    def close(self) -> None:
        self._hold(set())

    def _hold(self, names: set[str]) -> None:
        for name in self._locks.keys() - names:
            lock = self._locks.pop(name)
            lock.release()
            with suppress(OSError):
                lock.path.unlink()
        for name in names - self._locks.keys():
            with suppress(OSError):
                lock = FileLock(self._home.folder(_FOLDER) / name)
                if lock.acquire(_PATIENCE_SECONDS):
                    self._locks[name] = lock


def is_window_the_place(home: Home, terminal_key: str) -> bool:
    """Whether the person would answer sooner in the window than at the client's own prompt.

    `terminal_key` is the session that the app started the agent in. It is empty for an agent in
    another terminal, where the person may be sitting unless they are using the window.
    """
    folder = home.path / _FOLDER
    if terminal_key:
        return is_held(folder / _OPEN) and not is_held(folder / _terminal(terminal_key))
    return is_held(folder / _IN_USE)


def _terminal(key: str) -> str:
    return f"terminal-{''.join(filter(str.isalnum, key))[:64]}"
