"""Gather the licence notices of everything that a bundle contains, and of nothing else."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import linux
from layout import RESOURCES, ROOT, copy, empty_folder

TEXTS = Path(__file__).resolve().parent / "licences"
# A wheel made from Rust lists the crates inside it, with their licences, under `sboms`.
_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|sboms/", re.IGNORECASE)
# These wheels carry no licence text, so copies of their licences are kept in TEXTS.
_QT = {"PySide6_Essentials", "shiboken6"}


def gather(sources: Iterable[str], folder: Path) -> None:
    """Fill `folder` for a bundle made from the files `sources`."""
    files = {Path(source).resolve() for source in sources}
    shutil.copytree(TEXTS, empty_folder(folder), dirs_exist_ok=True)
    copy(ROOT / "LICENSE", folder / "solo-desktop.txt")
    copy(_python_licence(), folder / "python.txt")
    copy(RESOURCES / "fonts/OFL.txt", folder / "inter.txt")
    lines = [f"Python {sys.version.split()[0]}", "Inter (a typeface)"]
    for distribution in _distributions(files):
        _copy_notices(distribution, folder)
        lines.append(f"{distribution.name} {distribution.version}")
    for package in _debian_packages(files):
        copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")
        lines.append(package)
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.writelines(f"    {line}\n" for line in sorted(lines, key=str.lower))


def _distributions(files: set[Path]) -> list[metadata.Distribution]:
    return [
        distribution
        for distribution in metadata.distributions()
        if distribution.name != "solo-desktop"
        and any(Path(file.locate()).resolve() in files for file in distribution.files or [])
    ]


def _copy_notices(distribution: metadata.Distribution, folder: Path) -> None:
    notices = [
        file
        for file in distribution.files or []
        if _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc")
    ]
    if not notices and distribution.name not in _QT:
        sys.exit(f"{distribution.name} would be bundled, but its wheel has no licence file.")
    for file in notices:
        inside = [part for part in file.parts[1:] if part != "licenses"]
        copy(Path(file.locate()), folder / distribution.name / "-".join(inside or [file.name]))


def _debian_packages(files: set[Path]) -> set[str]:
    if not shutil.which("dpkg"):
        return set()
    libraries = [file for file in files if file.name.startswith("lib") and ".so" in file.name]
    return {package for file in libraries if (package := linux.debian_package(file))}


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in sorted(Path(folder).glob("LICENSE*")):
            return path
    sys.exit(f"This Python has no licence file to bundle (looked in {sys.base_prefix}).")
