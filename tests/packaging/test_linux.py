import shutil
import subprocess
from pathlib import Path

import pytest

import linux

pytestmark = pytest.mark.skipif(
    not (shutil.which("dpkg-deb") and shutil.which("objdump")), reason="needs dpkg and binutils"
)


@pytest.fixture
def bundle(tmp_path):
    """A bundle whose executable is a real one, which links to libselinux."""
    folder = tmp_path / "bundle"
    folder.mkdir(mode=0o700)
    shutil.copy("/bin/ls", folder / "solo-desktop")
    (folder / "solo-desktop-app").symlink_to("solo-desktop")
    return folder


def test_the_package_depends_on_what_is_linked_and_not_bundled(bundle):
    glibc, *others = linux.dependencies(bundle)
    assert glibc.startswith("libc6 (>= 2.")
    assert "libselinux1" in others
    (bundle / "libselinux.so.1").touch()
    assert "libselinux1" not in linux.dependencies(bundle)


def test_the_package_puts_the_command_and_menu_entry_where_everyone_can_use_them(bundle, tmp_path):
    package = linux.build_deb(bundle, tmp_path, tmp_path / "stage", icons=tmp_path)
    root = tmp_path / "root"
    subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    entry = (root / "usr/share/applications/solo-desktop.desktop").read_text(encoding="utf-8")
    program = root / entry.partition("Exec=/")[2].split()[0]
    assert program.stat().st_mode & 0o777 == program.parent.stat().st_mode & 0o777 == 0o755
    assert (root / "usr/bin/solo-desktop").readlink() == Path("/opt/solo-desktop/solo-desktop")
    assert (root / "usr/share/icons/hicolor/scalable/apps/solo-desktop.svg").exists()
