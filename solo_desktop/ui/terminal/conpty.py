"""A program on a Windows pseudo-console. No call here waits for it.

pywinpty does the same job, but does not start under wine, where the Windows build is tested.
"""

import _winapi
import ctypes
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_PIPE_SIZE = 65536
_LARGEST_WRITE = 4096
_PIPE_NOWAIT = 1
_PSEUDOCONSOLE_ATTRIBUTE = 0x20016
_EXTENDED_STARTUP_AND_UNICODE_ENVIRONMENT = 0x80000 | 0x400


class _Size(ctypes.Structure):
    _fields_ = (("columns", wintypes.SHORT), ("rows", wintypes.SHORT))


class _StartupInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("names", wintypes.LPWSTR * 3),
        ("window", wintypes.DWORD * 7),
        ("flags", wintypes.DWORD),
        ("show", wintypes.WORD * 2),
        ("reserved", wintypes.LPVOID),
        ("standard_handles", wintypes.HANDLE * 3),
        ("attributes", wintypes.LPVOID),
    )


class _ProcessInfo(ctypes.Structure):
    _fields_ = (
        ("process", wintypes.HANDLE),
        ("thread", wintypes.HANDLE),
        ("pid", wintypes.DWORD),
        ("thread_id", wintypes.DWORD),
    )


class ConPty:
    # Qt cannot wait on an anonymous pipe, so this is polled.
    descriptor: int | None = None

    def __init__(
        self,
        words: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        size: tuple[int, int],
    ) -> None:
        their_input, self._input = _winapi.CreatePipe(None, _PIPE_SIZE)
        self._output, their_output = _winapi.CreatePipe(None, _PIPE_SIZE)
        self._console = wintypes.HANDLE()
        self._process = 0
        try:
            _winapi.SetNamedPipeHandleState(self._input, _PIPE_NOWAIT, None, None)
            ends = wintypes.HANDLE(their_input), wintypes.HANDLE(their_output)
            if _kernel.CreatePseudoConsole(_Size(*size), *ends, 0, ctypes.byref(self._console)):
                raise OSError(0, "Windows gave no pseudo-console")
            started = _start(words, folder, environment, self._console)
        except BaseException:
            self.close()
            raise
        finally:
            _winapi.CloseHandle(their_input)
            _winapi.CloseHandle(their_output)
        _winapi.CloseHandle(started.thread)
        self._process = started.process
        self.pid: int = started.pid

    def read(self, size: int) -> bytes | None:
        """Waiting output, which may be empty; None when there can be no more."""
        try:
            waiting = int(_winapi.PeekNamedPipe(self._output)[0])
            return _winapi.ReadFile(self._output, min(waiting, size))[0] if waiting else b""
        except OSError:
            return None

    def write(self, data: bytes) -> int:
        """Returns how much was taken."""
        try:
            return _winapi.WriteFile(self._input, data[:_LARGEST_WRITE])[0]
        except OSError:
            return len(data)

    def resize(self, columns: int, rows: int) -> None:
        if self._console:
            _kernel.ResizePseudoConsole(self._console, _Size(columns, rows))

    def exit_code(self) -> int | None:
        if _winapi.WaitForSingleObject(self._process, 0) == _winapi.WAIT_TIMEOUT:
            return None
        return ctypes.c_int32(_winapi.GetExitCodeProcess(self._process)).value

    def stop(self, *, force: bool) -> None:
        """Close the console, which ends every program on it, or kill."""
        console, self._console = self._console, wintypes.HANDLE()
        if console:
            # Before Windows 11 24H2 this waits until its last output has been read.
            threading.Thread(
                target=_kernel.ClosePseudoConsole, args=(console,), daemon=True
            ).start()
        if force:
            with suppress(OSError):
                _winapi.TerminateProcess(self._process, 1)

    def close(self) -> None:
        for handle in filter(None, (self._input, self._output, self._process)):
            _winapi.CloseHandle(handle)
        self.stop(force=False)


def _start(
    words: Sequence[str], folder: Path, environment: Mapping[str, str], console: wintypes.HANDLE
) -> _ProcessInfo:
    attributes = _attributes_for(console)
    # With empty standard handles it uses the console's, even if ours are redirected.
    startup = _StartupInfo(
        size=ctypes.sizeof(_StartupInfo),
        flags=_winapi.STARTF_USESTDHANDLES,
        attributes=ctypes.addressof(attributes),
    )
    variables = "".join(f"{name}={environment[name]}\0" for name in sorted(environment))
    started = _ProcessInfo()
    succeeded = _kernel.CreateProcessW(
        None,
        ctypes.create_unicode_buffer(subprocess.list2cmdline(words)),
        None,
        None,
        False,
        _EXTENDED_STARTUP_AND_UNICODE_ENVIRONMENT,
        ctypes.create_unicode_buffer(variables + "\0"),
        str(folder),
        ctypes.byref(startup),
        ctypes.byref(started),
    )
    error = ctypes.get_last_error()
    _kernel.DeleteProcThreadAttributeList(attributes)
    if not succeeded:
        raise ctypes.WinError(error)
    return started


def _attributes_for(console: wintypes.HANDLE) -> "ctypes.Array[ctypes.c_char]":
    size = ctypes.c_size_t()
    _kernel.InitializeProcThreadAttributeList(None, 1, 0, ctypes.byref(size))
    attributes = ctypes.create_string_buffer(size.value)
    kind, length = (
        ctypes.c_size_t(_PSEUDOCONSOLE_ATTRIBUTE),
        ctypes.c_size_t(ctypes.sizeof(console)),
    )
    if not (
        _kernel.InitializeProcThreadAttributeList(attributes, 1, 0, ctypes.byref(size))
        and _kernel.UpdateProcThreadAttribute(attributes, 0, kind, console, length, None, None)
    ):
        raise ctypes.WinError(ctypes.get_last_error())
    return attributes
