"""Operating-system file locks, which the kernel frees however their holder dies.

These are `flock` and `LockFileEx`. POSIX `fcntl` locks would not exclude threads, and the lock
libraries either lack the shared mode that probes need or take longer to import than a hook may run.
"""

import os
import sys
import time
from pathlib import Path
from typing import Self

from solo_desktop.store.files import OWNER_ONLY

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.LockFileEx.argtypes = [wintypes.HANDLE, *[wintypes.DWORD] * 4, wintypes.LPVOID]
    _kernel.UnlockFileEx.argtypes = [wintypes.HANDLE, *[wintypes.DWORD] * 3, wintypes.LPVOID]
    _FAIL_IMMEDIATELY, _EXCLUSIVE, _LOCK_VIOLATION = 1, 2, 33
    _Overlapped = ctypes.c_uint64 * 4

    def _try_lock(descriptor: int, *, shared: bool) -> bool:
        flags = _FAIL_IMMEDIATELY | (0 if shared else _EXCLUSIVE)
        if _kernel.LockFileEx(msvcrt.get_osfhandle(descriptor), flags, 0, 1, 0, _Overlapped()):
            return True
        if (code := ctypes.get_last_error()) != _LOCK_VIOLATION:
            raise ctypes.WinError(code)
        return False

    def _unlock(descriptor: int) -> None:
        _kernel.UnlockFileEx(msvcrt.get_osfhandle(descriptor), 0, 1, 0, _Overlapped())

else:
    import fcntl

    def _try_lock(descriptor: int, *, shared: bool) -> bool:
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _unlock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


_FIRST_PAUSE, _LONGEST_PAUSE = 0.0002, 0.004


class FileLock:
    """An exclusive lock. Two objects exclude each other, also within one process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._descriptor: int | None = None

    def __enter__(self) -> Self:
        """Entering takes no lock, so that the block can check `acquire`. Leaving releases it."""
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def acquire(self, timeout: float = 0) -> bool:
        deadline, pause = time.monotonic() + timeout, _FIRST_PAUSE
        while not self._try_once():
            if time.monotonic() >= deadline:
                return False
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)
        return True

    def _try_once(self) -> bool:
        """Only the holder keeps the file open, which is how others can find out who it is."""
        descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, OWNER_ONLY)
        is_taken = False
        try:
            is_taken = _try_lock(descriptor, shared=False)
        finally:
            if is_taken:
                self._descriptor = descriptor
            else:
                os.close(descriptor)
        return is_taken

    def release(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            _unlock(descriptor)
            os.close(descriptor)


def is_held(path: str | Path) -> bool:
    """It tries a shared lock, so that two checks at once do not mistake each other for a holder."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        if not _try_lock(descriptor, shared=True):
            return True
        _unlock(descriptor)
        return False
    finally:
        os.close(descriptor)
