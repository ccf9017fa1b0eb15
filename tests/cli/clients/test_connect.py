import json
import socket
import sys

import pytest

from solo_desktop.__main__ import main
from solo_desktop.agents.clients import client_named
from solo_desktop.core.settings import Settings, change_settings
from solo_desktop.server.http.tokens import Tokens
from tests.agents.first_release import write_first_release_entries


@pytest.fixture(autouse=True)
def no_real_clients(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")


@pytest.fixture
def doctor(capsys, store):
    change_settings(store, port=0)

    def doctor():
        capsys.readouterr()
        code = main(["doctor", "--json"])
        return code, {each["check"]: each for each in json.loads(capsys.readouterr().out)}

    return doctor


def test_without_a_terminal_the_change_is_shown_and_needs_yes(capsys):
    assert main(["connect", "cursor"]) == 1
    printed = capsys.readouterr()
    assert '+    "solo": {' in printed.out
    assert "--yes" in printed.err
    assert not client_named("cursor").config.exists()


@pytest.mark.parametrize(("answer", "code"), [("y", 0), ("", 1)])
def test_at_a_terminal_the_person_is_asked(monkeypatch, answer, code):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    assert main(["connect", "cursor"]) == code
    assert client_named("cursor").config.exists() == (code == 0)


def test_connecting_and_disconnecting_can_each_be_repeated(capsys, folder, monkeypatch):
    monkeypatch.chdir(folder)
    for command, second_time in (("connect", "already"), ("disconnect", "not connected")):
        assert main([command, "claude", "--yes"]) == main([command, "claude", "--yes"]) == 0
        assert second_time in capsys.readouterr().out
    assert [path.name for path in folder.iterdir()] == [".git"]


def test_print_gives_the_configuration_and_writes_nothing(capsys, user_home):
    assert main(["connect", "gemini", "--hooks", "--print"]) == 0
    assert set(json.loads(capsys.readouterr().out)) == {"mcpServers", "hooks"}
    assert list(user_home.iterdir()) == []


def test_hooks_for_a_client_that_has_none_are_refused(capsys):
    assert main(["connect", "vscode", "--hooks", "--yes"]) == 1
    assert "Claude Code, Codex, Gemini CLI and Cursor" in capsys.readouterr().err


def test_http_prints_the_url_and_the_project_s_header(capsys, person, folder):
    assert main(["connect", "http", "--project", str(folder)]) == 0
    token = Tokens(person.store.home).for_project(person.project_id)
    assert capsys.readouterr().out == f"http://127.0.0.1:24780/mcp\nAuthorization: Bearer {token}\n"


def test_the_doctor_shakes_hands_with_a_connected_client_s_command(doctor, folder, monkeypatch):
    monkeypatch.chdir(folder)
    main(["connect", "codex", "--hooks", "--yes"])
    code, found = doctor()
    assert code == 0
    assert found["Codex"]["message"] == "Handshake made, 43 tools, context each turn."
    assert [found[check]["status"] for check in ("Database", "Port")] == ["ok", "ok"]


def test_the_doctor_says_what_connecting_again_would_add(doctor, folder, monkeypatch):
    monkeypatch.chdir(folder)
    write_first_release_entries(client_named("codex"))
    code, found = doctor()
    assert (code, found["Codex"]["status"]) == (0, "note")
    assert "would add: using the tools without a prompt" in found["Codex"]["message"]
    assert "permission requests" in found["Codex"]["message"]


def test_the_doctor_offers_hooks_to_a_client_that_had_none(doctor, folder, monkeypatch):
    monkeypatch.chdir(folder)
    write_first_release_entries(client_named("cursor"))
    code, found = doctor()
    assert code == 0 and found["Cursor"]["message"].endswith("connect cursor --hooks")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["/gone/solo-desktop", "mcp"], "does not exist"),
        ([sys.executable, "-c", "exit('no solo_desktop here')", "mcp"], "no solo_desktop here"),
    ],
)
def test_the_doctor_says_how_to_mend_a_broken_command(doctor, words, expected):
    entry = {"command": words[0], "args": words[1:]}
    client_named("claude").config.write_text(json.dumps({"mcpServers": {"solo": entry}}), "utf-8")
    code, found = doctor()
    assert code == 1
    assert expected in found["Claude Code"]["message"]
    assert found["Claude Code"]["message"].endswith("solo-desktop connect claude")


def test_the_doctor_tells_of_another_program_on_the_port(doctor, store, monkeypatch):
    monkeypatch.setattr("solo_desktop.cli.doctor._PATIENCE_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as other:
        change_settings(store, port=other.getsockname()[1])
        code, found = doctor()
    assert code == 1
    assert "in use by another program" in found["Port"]["message"]


def test_the_doctor_goes_on_past_a_damaged_database(doctor, store, monkeypatch):
    monkeypatch.setattr("solo_desktop.cli.doctor.Settings", lambda: Settings(port=0))
    store.close()
    store.home.database.write_bytes(b"not a database" * 100)
    code, found = doctor()
    assert code == 1
    assert "damaged" in found["Database"]["message"]
    assert found["Keyring"]["status"] == "note"
