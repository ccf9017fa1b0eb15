"""The PyInstaller recipe: one folder, with a windowed and a console executable. Run by build.py."""

# ruff: noqa: F821  (PyInstaller supplies SPECPATH and its own classes)

import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, copy_metadata

sys.path.insert(0, SPECPATH)

import contents
import linux
import macos
import notices
import windows
from layout import APP_ID, BUILD, COMMAND, ICONS, MAC_APP, PACKAGE, RESOURCES, ROOT, WINDOWED

on_windows, on_mac = sys.platform == "win32", sys.platform == "darwin"

analysis = Analysis(
    [str(Path(SPECPATH, "frozen", "entry.py"))],
    pathex=[str(ROOT)],
    hiddenimports=contents.own_modules(),
    excludes=contents.EXCLUDED_MODULES,
    # merman loads its library through ctypes, which PyInstaller cannot follow.
    binaries=collect_dynamic_libs("merman"),
    # Both packages read their version from their metadata when they are imported.
    datas=[*copy_metadata("httpx2"), *copy_metadata("httpcore2")],
)
# PyInstaller's start-up script for PySide6 would load Qt into every stdio server and prompt hook,
# and change the environment. PySide6 finds its plugins without it.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_pyside6"]
files = contents.trimmed(analysis.binaries + analysis.datas)
notices.gather([source for _, source, _ in files + scripts + analysis.pure], BUILD / "licences")
files += contents.data_files(BUILD / "licences", "licences")
files += contents.data_files(PACKAGE, PACKAGE.name)
files += contents.data_files(RESOURCES, f"{PACKAGE.name}/_resources")
archive = PYZ(analysis.pure)


def executable(name, *, console):
    options = {}
    if on_windows:
        options = {"icon": str(ICONS / "app.ico"), "version": str(windows.version_file(name))}
    if on_mac and (identity := os.environ.get(macos.IDENTITY)):
        options = {"codesign_identity": identity, "entitlements_file": str(macos.ENTITLEMENTS)}
    return EXE(archive, scripts, exclude_binaries=True, name=name, console=console, **options)


if on_windows or on_mac:
    # The first is the one that macOS opens.
    executables = [executable(WINDOWED, console=False), executable(COMMAND, console=True)]
else:
    executables = [executable(COMMAND, console=True)]

folder = COLLECT(*executables, files, name=COMMAND)

if on_mac:
    BUNDLE(
        folder,
        name=MAC_APP.name,
        icon=str(ICONS / "app.icns"),
        bundle_identifier=APP_ID,
        info_plist=macos.INFO_PLIST,
    )
elif not on_windows:
    linux.finish_bundle(Path(DISTPATH, COMMAND))
