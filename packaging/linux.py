"""The portable archive and the Debian package."""

import platform
import re
import shutil
import subprocess
import sys
import tarfile
from datetime import date
from pathlib import Path

from layout import (
    BUILD,
    COMMAND,
    ICON,
    ICONS,
    INSTALLER,
    PUBLISHER,
    ROOT,
    VERSION,
    WINDOWED,
    copy,
    empty_folder,
    fill,
)

TEMPLATES = INSTALLER / "linux"
APPSTREAM_FILE = "org.solo_desktop.app.metainfo.xml"
LARGEST_DEB = 65_000_000


def finish_bundle(bundle: Path) -> None:
    # Unlike Windows, Linux needs no separate executable for a program without a console.
    (bundle / WINDOWED).symlink_to(COMMAND)
    # Debugging data makes up most of the size of a Python that was built from source.
    python = [*bundle.rglob("libpython3*"), *bundle.rglob("lib-dynload/*.so")]
    _output("strip", "--strip-debug", *map(str, python))


def build_packages(bundle: Path, output: Path) -> list[Path]:
    archive = build_archive(bundle, output)
    if not shutil.which("dpkg-deb"):
        print("This system has no dpkg, so no .deb is built.", file=sys.stderr)
        return [archive]
    return [archive, build_deb(bundle, output, BUILD / "deb", ICONS)]


def build_archive(bundle: Path, output: Path) -> Path:
    path = output / f"{COMMAND}-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(bundle, COMMAND, filter=_without_owner)
    return path


def build_deb(bundle: Path, output: Path, stage: Path, icons: Path) -> Path:
    shutil.copytree(bundle, empty_folder(stage) / "opt" / COMMAND, symlinks=True)
    (stage / "usr/bin").mkdir(parents=True)
    (stage / "usr/bin" / COMMAND).symlink_to(f"/opt/{COMMAND}/{COMMAND}")
    _add_desktop_files(stage / "usr/share", icons)
    architecture = _output("dpkg", "--print-architecture").strip()
    fill(
        TEMPLATES / "control",
        stage / "DEBIAN/control",
        # A tilde sorts a release candidate before its release.
        version=re.sub(r"(?<=\d)(a|b|rc)", r"~\1", VERSION),
        architecture=architecture,
        maintainer=PUBLISHER,
        size=sum(file.stat().st_size for file in _files(stage)) // 1024,
        depends=", ".join(dependencies(bundle)),
    )
    _set_modes(stage)
    path = output / f"{COMMAND}_{VERSION}_{architecture}.deb"
    _output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", str(stage), str(path))
    if path.stat().st_size > LARGEST_DEB:
        sys.exit(
            f"{path} is over {LARGEST_DEB / 1e6:.0f} MB. See what packaging/contents.py let in."
        )
    return path


def dependencies(bundle: Path) -> list[str]:
    """The packages of every library that the bundle links to and does not contain."""
    files = _files(bundle)
    headers = _output("objdump", "-p", *(str(file) for file in files if _is_binary(file)))
    needed = set(re.findall(r"NEEDED +(\S+)", headers)) - {file.name for file in files}
    installed = dict(re.findall(r"(\S+) \(.*64.*\) => (\S+)", _output("/sbin/ldconfig", "-p")))
    packages = set()
    for library in needed:
        package = library in installed and debian_package(Path(installed[library]))
        if not package:
            sys.exit(f"The bundle needs {library}, which neither it nor any installed package has.")
        # Newer releases add `t64` to some names. The old name works on old and new releases.
        packages.add(package.removesuffix("t64"))
    glibc = max(int(minor) for minor in re.findall(r"\bGLIBC_2\.(\d+)", headers))
    return [f"libc6 (>= 2.{glibc})", *sorted(packages - {"libc6"})]


def debian_package(file: Path) -> str | None:
    real = str(file.resolve())
    # /lib is a link to /usr/lib, and dpkg knows a file under only one of the two.
    command = ["dpkg", "--search", real, real.removeprefix("/usr")]
    found = subprocess.run(command, capture_output=True, text=True).stdout
    return found.partition(":")[0] or None


def _add_desktop_files(share: Path, icons: Path) -> None:
    copy(TEMPLATES / f"{COMMAND}.desktop", share / "applications" / f"{COMMAND}.desktop")
    metainfo = share / "metainfo" / APPSTREAM_FILE
    fill(TEMPLATES / APPSTREAM_FILE, metainfo, version=VERSION, date=date.today())
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8")
    fill(TEMPLATES / "copyright", share / "doc" / COMMAND / "copyright", licence=licence)
    theme = share / "icons/hicolor"
    copy(ICON, theme / "scalable/apps" / f"{COMMAND}.svg")
    for png in icons.glob("*.png"):
        copy(png, theme / f"{png.stem}x{png.stem}" / "apps" / f"{COMMAND}.png")


def _set_modes(stage: Path) -> None:
    """Whatever the builder's umask, every user must be able to run the result."""
    for path in [stage, *stage.rglob("*")]:
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.name == COMMAND else 0o644)


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if not path.is_symlink() and path.is_file()]


def _is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def _output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
