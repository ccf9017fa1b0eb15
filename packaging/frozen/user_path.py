"""Put the bundle's folder on the Windows user's PATH, or take it off, for the installer.

NSIS cannot do this safely itself: its strings end at 1,024 characters, and PATH is often longer.
"""

import ntpath
import sys
from pathlib import Path

INSTALLER_OPTIONS = ("--add-to-path", "--remove-from-path")


def without(path: str, folder: str) -> str:
    return ";".join(entry for entry in path.split(";") if _plain(entry) != _plain(folder))


def including(path: str, folder: str) -> str:
    if without(path, folder) != path:
        return path
    return f"{path};{folder}" if path else folder


def _plain(entry: str) -> str:
    return ntpath.normcase(ntpath.expandvars(entry.strip('"'))).rstrip("\\")


if sys.platform == "win32":
    import winreg

    def run(option: str) -> int:
        change = including if option == "--add-to-path" else without
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
            try:
                path, kind = winreg.QueryValueEx(key, "Path")
            except FileNotFoundError:
                path, kind = "", winreg.REG_EXPAND_SZ
            winreg.SetValueEx(key, "Path", 0, kind, change(path, str(Path(sys.executable).parent)))
        return 0
