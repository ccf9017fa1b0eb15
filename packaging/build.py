#!/usr/bin/env python3
"""Set up what is missing, then build this system's bundle and installers into dist/."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import linux
import macos
import system_packages
import windows
from bootstrap import Environment, say
from layout import BUILD, BUNDLE, DIST, MAC_APP

HERE = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle-only", action="store_true", help="make no installer")
    parser.add_argument("--smoke", action="store_true", help="then smoke-test the bundle")
    options = parser.parse_args()
    system_packages.require(
        [
            *system_packages.QT,
            *system_packages.X11,
            *system_packages.WAYLAND,
            system_packages.OBJDUMP,
        ]
    )
    # Separate from .venv, so that no development tool can end up in the bundle.
    environment = Environment(BUILD / "venv")
    environment.install("bundle")
    build_bundle(environment.python)
    if not options.bundle_only:
        for installer in build_installers():
            say(f"Built {installer} ({installer.stat().st_size / 1e6:.1f} MB)")
    if options.smoke:
        folder = MAC_APP / "Contents" / "MacOS" if sys.platform == "darwin" else BUNDLE
        subprocess.run([environment.python, HERE / "smoke.py", folder], check=True)


def build_bundle(python: Path) -> None:
    offscreen = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([python, HERE / "icons.py"], check=True, env=offscreen)
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    folders = [f"--distpath={DIST}", f"--workpath={BUILD / 'pyinstaller'}"]
    spec = HERE / "solo-desktop.spec"
    subprocess.run([python, "-m", "PyInstaller", *options, *folders, spec], check=True)


def build_installers() -> list[Path]:
    if sys.platform == "win32":
        return [windows.build_installer(BUNDLE, DIST)]
    if sys.platform == "darwin":
        return [macos.build_dmg(MAC_APP, DIST, os.environ)]
    return linux.build_packages(BUNDLE, DIST)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        # Only the program is named: its arguments may hold signing credentials.
        sys.exit(f"The build stopped: {Path(error.cmd[0]).name} failed, as shown above.")
