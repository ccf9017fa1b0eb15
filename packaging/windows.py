"""The Windows installer. Run as a script on Linux, it packs a bundle that was built under wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from layout import (
    BUILD,
    BUNDLE,
    COMMAND,
    DIST,
    ICONS,
    INSTALLER,
    NAME,
    NUMERIC_VERSION,
    PUBLISHER,
    VERSION,
    fill,
)

TEMPLATES = INSTALLER / "windows"


def version_file(executable: str) -> Path:
    """Write the version information that Explorer and Task Manager show."""
    path = BUILD / f"{executable}.version.txt"
    fill(
        TEMPLATES / "version.txt",
        path,
        name=NAME,
        executable=executable,
        publisher=PUBLISHER,
        version=VERSION,
        numbers=NUMERIC_VERSION.replace(".", ", "),
    )
    return path


def build_installer(bundle: Path, output: Path) -> Path:
    path = output / f"{COMMAND}-{VERSION}-windows-x64-setup.exe"
    values = {
        "BUNDLE": bundle,
        "ICON": ICONS / "app.ico",
        "NUMERIC_VERSION": NUMERIC_VERSION,
        "OUTPUT": path,
        "PUBLISHER": PUBLISHER,
        "VERSION": VERSION,
        "WELCOME_PICTURE": ICONS / "welcome.bmp",
        # NSIS for Windows comes with 32-bit stubs only, which a 64-bit wine cannot run.
        "TARGET": "x86-unicode" if os.name == "nt" else "amd64-unicode",
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([_makensis(), "-V2", "-WX", *definitions, TEMPLATES / "setup.nsi"], check=True)
    return path


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which(str(usual / "makensis.exe")):
        return found
    sys.exit("The installer needs NSIS. Run `winget install NSIS.NSIS`, then build again.")


if __name__ == "__main__":
    print(build_installer(BUNDLE, DIST))
