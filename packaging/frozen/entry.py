"""Where both executables of a bundle start."""

import ctypes
import os
import sys
from importlib import import_module

from solo_desktop.__main__ import COMMANDS, main


def start(arguments: list[str]) -> int:
    if sys.platform == "win32":
        import user_path

        if arguments and arguments[0] in user_path.INSTALLER_OPTIONS:
            return user_path.run(arguments[0])
        # The bootloader points this at the bundle, and every child would inherit it.
        ctypes.windll.kernel32.SetDllDirectoryW(None)
        _supply_streams()
        if opens_window(arguments):
            _load_qt_leaving_path_alone()
    restore_environment(sys.platform)
    return main(arguments)


def restore_environment(platform: str) -> None:
    """Undo the bootloader's changes, so that programs we start use their own libraries."""
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if platform == "linux":
        # The loader has read it already, so our own libraries are still found.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if (original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None)) is not None:
            os.environ["LD_LIBRARY_PATH"] = original
    # Plugins of another Qt would crash ours. Terminals copy `os.environ`, where this stays.
    os.unsetenv("QT_PLUGIN_PATH")


def opens_window(arguments: list[str]) -> bool:
    if not arguments or arguments[0].startswith("solo-desktop:"):
        return True
    return arguments[0] in COMMANDS and COMMANDS[arguments[0]][0].startswith("ui.")


def _load_qt_leaving_path_alone() -> None:
    """PySide6 puts itself on PATH for its plugins, which need not look for a loaded library."""
    path = os.environ.setdefault("PATH", "")
    import_module("PySide6.QtSvg")
    os.environ["PATH"] = path


def _supply_streams() -> None:
    """A windowed program on Windows has none, and libraries assume that it does."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


if __name__ == "__main__":
    sys.exit(start(sys.argv[1:]))
