"""Noticing that the client died. Our input may not end then, if another of its children has it."""

import os
import sys

if sys.platform == "win32":
    import _winapi

    class Parent:
        """Windows keeps reporting a dead parent's id, so hold a handle to the process."""

        def __init__(self) -> None:
            self._handle: int | None
            try:
                self._handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, os.getppid())
            except OSError:
                self._handle = None

        def has_ended(self) -> bool:
            if self._handle is None:
                return False
            return _winapi.WaitForSingleObject(self._handle, 0) == _winapi.WAIT_OBJECT_0

else:

    class Parent:
        def __init__(self) -> None:
            self._id = os.getppid()

        def has_ended(self) -> bool:
            return os.getppid() != self._id
