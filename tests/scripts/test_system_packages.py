import sys

import pytest

import system_packages
from system_packages import Need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks libraries")

PRESENT = Need("libc.so.6", "libc6", "glibc")
ABSENT = Need("libabsent.so.1", "libabsent1", "absent")


@pytest.fixture
def system(tmp_path, monkeypatch):
    """Makes a system whose only program is a package manager that records its calls."""

    def make(manager, *, root=False, status=0):
        log = tmp_path / "calls"
        program = tmp_path / manager
        program.write_text(f'#!/bin/sh\necho "$*" >>{log}\nexit {status}\n', encoding="utf-8")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr("os.geteuid", lambda: 0 if root else 1000)
        return log

    return make


def test_a_complete_system_is_left_alone(system):
    log = system("apt-get", root=True)
    system_packages.require([PRESENT])
    assert not log.exists()


def test_root_gets_only_the_missing_package_installed(system):
    log = system("apt-get", root=True)
    system_packages.require([PRESENT, ABSENT])
    assert log.read_text(encoding="utf-8").splitlines() == [
        "update -qq",
        "install -y -qq --no-install-recommends libabsent1",
    ]


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "&& sudo apt-get install -y -qq --no-install-recommends libabsent1"),
        ("dnf", "sudo dnf install -y 'libabsent.so.1()(64bit)'"),
        ("pacman", "sudo pacman -S --needed --noconfirm absent"),
        ("unknown", "lacks libabsent.so.1. Install that"),
    ],
)
def test_anyone_else_is_told_the_command_and_nothing_runs(system, manager, advice):
    log = system(manager)
    with pytest.raises(SystemExit) as stop:
        system_packages.require([PRESENT, ABSENT])
    assert advice in str(stop.value)
    assert not log.exists()


def test_a_failed_install_stops_the_set_up(system):
    system("apt-get", root=True, status=100)
    with pytest.raises(SystemExit, match="libabsent1` failed"):
        system_packages.require([ABSENT])


def test_debians_python_without_ensurepip_is_told_its_package(system):
    system("apt-get")
    with pytest.raises(SystemExit, match=r"python3\.11-venv"):
        system_packages.require_venv("python3.11")
