"""Where both executables of a bundle start."""

import ctypes
import os
import sys
from importlib import import_module

from solo_desktop.__main__ import COMMANDS, main
from solo_desktop.diagrams import DRAW_DIAGRAM


def start(arguments: list[str]) -> int:
    if sys.platform == "win32":
        import user_path

        if arguments and arguments[0] in user_path.INSTALLER_OPTIONS:
            return user_path.run(arguments[0])
        # The bootloader adds the bundle to the DLL search path, which our children would inherit.
        ctypes.windll.kernel32.SetDllDirectoryW(None)
        _supply_streams()
        if opens_window(arguments):
            _load_qt_leaving_path_alone()
    restore_environment(sys.platform)
    if arguments == [DRAW_DIAGRAM]:
        return int(import_module("solo_desktop.diagrams.process").main())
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
    # Plugins of another Qt would crash ours. `unsetenv` hides the variable from Qt but leaves it in
    # `os.environ`, so programs started in our terminals still get it.
    os.unsetenv("QT_PLUGIN_PATH")


def opens_window(arguments: list[str]) -> bool:
    if not arguments or arguments[0].startswith("solo-desktop:"):
        return True
    return arguments[0] in COMMANDS and COMMANDS[arguments[0]][0].startswith("ui.")


def _load_qt_leaving_path_alone() -> None:
    """Importing PySide6 adds its folder to PATH, which our children must not inherit.

    Its plugins use PATH only to find QtSvg, so loading that first makes the entry unnecessary.
    """
    path = os.environ.setdefault("PATH", "")
    import_module("PySide6.QtSvg")
    os.environ["PATH"] = path


def _supply_streams() -> None:
    """A windowed program on Windows has no standard streams, but libraries assume them."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


if __name__ == "__main__":
    sys.exit(start(sys.argv[1:]))
