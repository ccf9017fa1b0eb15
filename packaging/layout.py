"""The product's names, and where a build puts things."""

import re
import shutil
from pathlib import Path
from string import Template

NAME = "Solo Desktop"
COMMAND = "solo-desktop"
WINDOWED = "solo-desktop-app"
APP_ID = "org.solo-desktop.app"
PUBLISHER = "The Solo Desktop contributors"

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "solo_desktop"
RESOURCES = ROOT / "resources"
ICON = RESOURCES / "app.svg"
INSTALLER = ROOT / "installer"
BUILD = ROOT / "build"
ICONS = BUILD / "icons"
DIST = ROOT / "dist"
BUNDLE = DIST / COMMAND
MAC_APP = DIST / f"{NAME}.app"

_SOURCE = (PACKAGE / "__init__.py").read_text(encoding="utf-8")
VERSION: str = re.findall(r'__version__ = "(.+)"', _SOURCE)[0]
# Windows and macOS take numbers only, so 1.2.0rc1 is 1.2.0 to them.
NUMERIC_VERSION: str = re.findall(r"\d+\.\d+\.\d+", VERSION)[0]


def empty_folder(path: Path) -> Path:
    if path.exists():
        shutil.rmtree(path)
    path.mkdir(parents=True)
    return path


def fill(template: Path, target: Path, **values: object) -> None:
    text = Template(template.read_text(encoding="utf-8")).substitute(values)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, encoding="utf-8")


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
