import sys

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail, null
from keyring.errors import KeyringLocked

from solo_desktop.server.http.tokens import Tokens
from solo_desktop.store.home import Home
from tests.support import refused


class MemoryKeyring(KeyringBackend):
    priority = -1

    def __init__(self):
        super().__init__()
        self.is_locked = False
        self.entries = {}

    def unlocked(self):
        if self.is_locked:
            raise KeyringLocked
        return self.entries

    def get_password(self, service, username):
        return self.unlocked().get((service, username))

    def set_password(self, service, username, password):
        self.unlocked()[service, username] = password

    def delete_password(self, service, username):
        del self.unlocked()[service, username]


@pytest.fixture
def vault():
    before, memory = keyring.get_keyring(), MemoryKeyring()
    keyring.set_keyring(memory)
    yield memory
    keyring.set_keyring(before)


def test_the_secret_is_in_the_keyring_alone_and_tokens_differ_by_project_and_home(
    vault, store, tmp_path
):
    token = Tokens(store.home).for_project(1)
    [secret] = vault.entries.values()
    tokens = Tokens(store.home)
    assert (tokens.place, tokens.for_project(1), tokens.project_of(token)) == ("keyring", token, 1)
    assert secret not in tokens.file.read_text(encoding="utf-8")
    assert tokens.project_of(token.replace("_1_", "_2_")) is None
    assert Tokens(Home(tmp_path / "second")).for_project(1) != token


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring])
def test_with_no_keyring_the_secret_goes_to_an_owner_only_file(vault, store, backend):
    keyring.set_keyring(backend())
    tokens = Tokens(store.home)
    token = tokens.for_project(1)
    assert tokens.place == "file"
    assert sys.platform == "win32" or tokens.file.stat().st_mode & 0o777 == 0o600
    keyring.set_keyring(vault)
    assert Tokens(store.home).project_of(token) == 1


def test_a_keyring_that_is_locked_or_out_of_reach_never_leads_to_a_second_secret(vault, store):
    vault.is_locked = True
    with refused("storage", "Unlock"):
        Tokens(store.home).for_project(1)
    vault.is_locked = False
    token = Tokens(store.home).for_project(1)
    keyring.set_keyring(fail.Keyring())
    with refused("storage", "out of reach"):
        Tokens(store.home).for_project(1)
    keyring.set_keyring(vault)
    assert Tokens(store.home).for_project(1) == token


def test_rotating_voids_old_tokens_everywhere_and_mends_a_lost_secret(vault, store):
    running = Tokens(store.home)
    token = running.for_project(1)
    Tokens(store.home).rotate()
    assert running.project_of(token) is None
    assert len(vault.entries) == 1
    for lose in (vault.entries.clear, lambda: running.file.write_bytes(b"\xff")):
        lose()
        with refused("storage", "--rotate"):
            Tokens(store.home).for_project(1)
        running.rotate()
        assert running.project_of(Tokens(store.home).for_project(1)) == 1
