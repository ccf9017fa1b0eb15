import subprocess
import sys

import pytest

from solo_desktop.__main__ import main
from solo_desktop.core.projects.registry import list_projects
from solo_desktop.core.settings import change_settings
from tests.server.clients import SOLO, over_http


def test_token_registers_the_folder_and_opens_what_serve_serves(portal, store, folder, capsys):
    assert main(["token", "--project", str(folder)]) == 0
    said = capsys.readouterr()
    assert "no keyring" in said.err
    assert [project.name for project in list_projects(store)] == ["shop"]
    with subprocess.Popen([*SOLO, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            agent = over_http(portal, server.stdout.readline().decode().strip(), said.out.strip())
            with agent.stack:
                assert agent.whoami()["project_name"] == "shop"
        finally:
            server.terminate()
    assert sys.platform == "win32" or server.returncode == 0


def test_token_stays_the_same_until_it_is_rotated(folder, capsys):
    for more in ([], [], ["--rotate"]):
        main(["token", "--project", str(folder), *more])
    first, second, rotated = capsys.readouterr().out.split()
    assert first == second != rotated


def test_the_home_folder_gets_no_token(user_home, capsys):
    assert main(["token", "--project", str(user_home)]) == 1
    assert "home folder" in capsys.readouterr().err


def test_serve_says_why_it_cannot_start(http, store, capsys):
    assert main(["serve", "--port", str(http.port)]) == 1
    assert f"Port {http.port}" in capsys.readouterr().err
    change_settings(store, server=False)
    assert main(["serve", "--port", "0"]) == 1
    assert "config set server true" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["serve", "--port", "70000"])
