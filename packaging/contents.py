"""What goes into a bundle. PyInstaller alone would miss some things and take far too many."""

import re
import sys
from pathlib import Path, PurePath

from layout import PACKAGE

# PyInstaller's table of contents: name in the bundle, source, kind.
Entry = tuple[str, str, str]

EXCLUDED_MODULES = ["pkg_resources", "readline", "setuptools", "tkinter"]
# Parts of Pillow that we do not use, and that would bring in large libraries.
EXCLUDED_MODULES += ["PIL._avif", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageQt"]

_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)\."
    r"|imageformats/(lib)?q(gif|ico|jpeg|svg)\."
    r"|iconengines/|styles/|platformthemes/libqxdgdesktopportal"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell"
)
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w*)")
_QT_LIBRARIES = {"Core", "DBus", "Gui", "Network", "Svg", "WaylandClient", "Widgets", "XcbQpa"}
_QT_EXTRAS = re.compile(r"/translations/|opengl32sw\.dll")
# Windows 10 and later have their own copy, and always use that.
_WINDOWS_RUNTIME = re.compile(r"api-ms-win-|ucrtbase\.dll")
# Graphics, font and desktop libraries must be the user's own: a copy from the build machine breaks
# their drivers and themes. Only these are bundled: the libraries that Python needs, and small X
# helpers that desktops often lack.
_LINUX_LIBRARIES = re.compile(
    r"lib(python3|ssl|crypto|sqlite3|ffi|bz2|lzma|mpdec"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util))\b"
)


def own_modules() -> list[str]:
    """Commands and views are imported by name, which PyInstaller cannot follow."""
    paths = (path.relative_to(PACKAGE.parent).with_suffix("") for path in PACKAGE.rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


def data_files(folder: Path, destination: str) -> list[Entry]:
    return [
        (str(destination / path.relative_to(folder)), str(path), "DATA")
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]


def trimmed(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if is_wanted(entry, sys.platform)]


def is_wanted(entry: Entry, platform: str) -> bool:
    name, source, kind = entry
    name = PurePath(name).as_posix()
    if "PySide6/" in name and "/plugins/" in name:
        return bool(_QT_PLUGINS.search(name))
    if library := _QT_LIBRARY.search(name):
        return library[1] in _QT_LIBRARIES or kind == "EXTENSION"
    if name.startswith("PySide6/"):
        return not _QT_EXTRAS.search(name)
    if platform == "linux" and kind == "BINARY" and "site-packages" not in source:
        return bool(_LINUX_LIBRARIES.match(name))
    return not _WINDOWS_RUNTIME.match(name)
