"""See and close another process's window from outside, for the smoke test."""

import subprocess
import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _WM_CLOSE = 0x10
    _user32 = ctypes.windll.user32

    def shows_window(process: subprocess.Popen[bytes]) -> bool:
        return bool(_windows(process))

    def ask_to_quit(process: subprocess.Popen[bytes]) -> None:
        for window in _windows(process):
            _user32.PostMessageW(window, _WM_CLOSE, 0, 0)

    def _windows(process: subprocess.Popen[bytes]) -> list[int]:
        found, window, owner = [], 0, wintypes.DWORD()
        while window := _user32.FindWindowExW(None, window, None, None):
            _user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
            if owner.value == process.pid and _user32.IsWindowVisible(window):
                found.append(window)
        return found

else:

    def shows_window(process: subprocess.Popen[bytes]) -> bool:
        if sys.platform == "darwin":
            # Listing windows needs a permission on macOS. The caller also waits for the port,
            # which opens only after the window's first paint.
            return process.poll() is None
        search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(process.pid)]
        found = subprocess.run([*search, "--name", "Solo Desktop"], capture_output=True)
        return found.returncode == 0

    def ask_to_quit(process: subprocess.Popen[bytes]) -> None:
        process.terminate()
