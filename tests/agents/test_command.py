import subprocess
import sys
from pathlib import Path

import pytest

from solo_desktop import __version__
from solo_desktop.agents.clients import client_named
from solo_desktop.agents.command import lasting_command, own_command, shell_line, split_line
from solo_desktop.agents.environment import find_program, login_environment
from solo_desktop.agents.launch import plan_launch
from solo_desktop.errors import SoloError
from solo_desktop.store.home import Home

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses sh")


@pytest.fixture
def frozen_at(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    return lambda path: monkeypatch.setattr(sys, "executable", path)


def test_without_a_script_the_command_ignores_modules_in_the_repository(monkeypatch, tmp_path):
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(tmp_path))
    (tmp_path / "argparse.py").write_text("raise SystemExit(3)", encoding="utf-8")
    output = subprocess.check_output([*own_command(), "--version"], cwd=tmp_path, text=True)
    assert __version__ in output


def test_a_bundle_s_command_is_the_console_program_beside_the_windowed_one(frozen_at):
    frozen_at("/opt/solo-desktop/solo-desktop-app")
    [program] = lasting_command()
    assert Path(program).with_suffix("") == Path("/opt/solo-desktop/solo-desktop")


@posix_only
def test_an_app_run_from_its_disk_image_is_not_written_into_a_configuration(frozen_at):
    frozen_at("/Volumes/Solo Desktop/Solo Desktop.app/Contents/MacOS/solo-desktop-app")
    with pytest.raises(SoloError, match="Move it to Applications"):
        lasting_command()


def test_windows_lines_keep_a_path_with_spaces_whole():
    words = [r"C:\Users\O'Neil\Solo Desktop\solo-desktop.exe", "context"]
    assert shell_line(words, "windows") == f'cmd /d /c call "{words[0]}" context'
    assert shell_line(words, "powershell") == (
        r"& 'C:\Users\O''Neil\Solo Desktop\solo-desktop.exe' 'context'"
    )


@pytest.mark.parametrize("shell", ["posix", "powershell", "windows"])
def test_the_words_are_read_back_from_their_line(shell):
    program = r"C:\Users\O'Neil\Solo Desktop\solo-desktop.exe"
    assert split_line(shell_line([program, "context"], shell)) == [program, "context"]


@posix_only
def test_started_from_a_desktop_we_find_programs_on_the_login_shell_s_path(monkeypatch, user_home):
    program = user_home / "nvm" / "some-agent"
    program.parent.mkdir()
    program.touch(0o755)
    (user_home / ".profile").write_text('echo Welcome; PATH="$HOME/nvm:$PATH"', encoding="utf-8")
    monkeypatch.setenv("SHELL", "/bin/sh")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    monkeypatch.setenv("TERM", "xterm")
    assert find_program("some-agent") is None
    monkeypatch.delenv("TERM")
    login_environment.cache_clear()
    assert find_program("some-agent") == str(program)
    login_environment.cache_clear()


@posix_only
def test_started_from_a_desktop_agents_get_the_login_shell_s_variables(monkeypatch, user_home):
    profile = (
        'echo Welcome; export CLAUDE_CONFIG_DIR="$HOME/work" HTTPS_PROXY=http://proxy.invalid\n'
        "export KEY='two\nlines=2' SOLO_DESKTOP_HOME=/elsewhere"
    )
    (user_home / ".profile").write_text(profile, encoding="utf-8")
    monkeypatch.setenv("SHELL", "/bin/sh")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    monkeypatch.delenv("TERM", raising=False)
    login_environment.cache_clear()
    try:
        environment = plan_launch("shell", Home.default()).environment
        assert client_named("claude").config == user_home / "work" / ".claude.json"
    finally:
        login_environment.cache_clear()
    assert (environment["HTTPS_PROXY"], environment["KEY"]) == (
        "http://proxy.invalid",
        "two\nlines=2",
    )
    assert environment["SOLO_DESKTOP_HOME"] == str(Home.default().path)
