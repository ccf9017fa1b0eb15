"""The disk image. PyInstaller makes and signs the .app in it, from the values here."""

import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from layout import APP_ID, COMMAND, INSTALLER, NAME, NUMERIC_VERSION, PUBLISHER, VERSION, WINDOWED

IDENTITY = "MACOS_SIGNING_IDENTITY"
NOTARY_OPTIONS = {
    "APPLE_ID": "--apple-id",
    "APPLE_TEAM_ID": "--team-id",
    "APPLE_APP_PASSWORD": "--password",
}
ENTITLEMENTS = INSTALLER / "macos" / "entitlements.plist"
INFO_PLIST = {
    "CFBundleName": NAME,
    "CFBundleDisplayName": NAME,
    "CFBundleExecutable": WINDOWED,
    "CFBundleShortVersionString": NUMERIC_VERSION,
    "CFBundleVersion": NUMERIC_VERSION,
    "CFBundleURLTypes": [{"CFBundleURLName": APP_ID, "CFBundleURLSchemes": ["solo-desktop"]}],
    "LSApplicationCategoryType": "public.app-category.developer-tools",
    # PyInstaller hides the app from the Dock when the bundle holds a console executable.
    "LSBackgroundOnly": False,
    # Qt 6.12 needs 14.4, although the tag of PySide6's wheel says 14.0.
    "LSMinimumSystemVersion": "14.4",
    "NSHighResolutionCapable": True,
    "NSHumanReadableCopyright": PUBLISHER,
    "NSPrincipalClass": "NSApplication",
}


def build_dmg(app: Path, output: Path, environment: Mapping[str, str]) -> Path:
    identity, notary = environment.get(IDENTITY), _notary_arguments(environment)
    image = output / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    # PyInstaller only warns when signing fails, and macOS calls such an app damaged.
    _run("codesign", "--verify", "--deep", "--strict", app)
    with tempfile.TemporaryDirectory() as stage:
        shutil.copytree(app, Path(stage, app.name), symlinks=True)
        Path(stage, "Applications").symlink_to("/Applications")
        volume = ("-volname", NAME, "-fs", "HFS+", "-format", "ULMO")
        _run("hdiutil", "create", "-ov", *volume, "-srcfolder", stage, image)
    if identity:
        _run("codesign", "--sign", identity, "--timestamp", image)
    if notary:
        _run("xcrun", "notarytool", "submit", image, "--wait", *notary)
        # notarytool exits with 0 even when Apple rejects the image, but stapling then fails.
        _run("xcrun", "stapler", "staple", image)
    else:
        print("No Apple credentials were given, so the image is not notarised.", file=sys.stderr)
    return image


def _notary_arguments(environment: Mapping[str, str]) -> list[str]:
    if not any(environment.get(name) for name in NOTARY_OPTIONS):
        return []
    if missing := [name for name in (IDENTITY, *NOTARY_OPTIONS) if not environment.get(name)]:
        sys.exit(f"Notarising also needs {', '.join(missing)}.")
    return [word for name, option in NOTARY_OPTIONS.items() for word in (option, environment[name])]


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
