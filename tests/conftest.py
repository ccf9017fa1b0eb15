"""Every test gets a throwaway home, no keyring service and no real screen."""

import gc
import os
import shutil
import signal
import time

import pytest
from hypothesis import HealthCheck, settings

from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.shell import AGENT_VARIABLES
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from tests.support import Agent, make_checkout

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
# Started in a shell's background, the tests and all their processes would ignore Ctrl+C.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

INHERITED = (
    *AGENT_VARIABLES,
    "SOLO_WORKTREE",
    "SOLO_NO_TERMINAL",
    "CLAUDE_CODE_SESSION_ATTENDED",
    "CODEX_SANDBOX_NETWORK_DISABLED",
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "DBUS_SESSION_BUS_ADDRESS",
    "GEMINI_CLI_HOME",
    "XDG_CURRENT_DESKTOP",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "XDG_CACHE_HOME",
)


def pytest_collection_finish():
    """Otherwise each full collection of garbage looks through every module again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def user_home(tmp_path, monkeypatch):
    """The person's home folder. The app's own data goes beside it."""
    home = tmp_path / "user"
    home.mkdir()
    for name in INHERITED:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("APPDATA", str(home / "AppData" / "Roaming"))
    monkeypatch.setenv("LOCALAPPDATA", str(home / "AppData" / "Local"))
    monkeypatch.setenv("SOLO_DESKTOP_HOME", str(tmp_path / "solo"))
    return home


class Clock:
    """Real time, which a test can move forward."""

    def __init__(self):
        self.ahead = 0

    def __call__(self):
        return time.time() + self.ahead

    def advance(self, seconds):
        self.ahead += seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    """Copying it is much quicker than running every migration for each test."""
    with Store(Home(tmp_path_factory.mktemp("empty") / "solo")) as made:
        return made.home


@pytest.fixture
def store(user_home, clock, empty_home):
    if not Home.default().path.exists():
        shutil.copytree(empty_home.path, Home.default().path)
    with Store(clock=clock) as opened:
        # The daily backup runs on a thread, and would race with tests that look at the folder.
        opened.makes_backups = False
        yield opened


@pytest.fixture
def folder(tmp_path):
    """A git checkout called shop."""
    return make_checkout(tmp_path / "shop")


@pytest.fixture
def person(store, folder):
    return Scope(store, add_project(store, folder).id)


@pytest.fixture
def other_project(store, tmp_path):
    return Scope(store, add_project(store, make_checkout(tmp_path / "blog")).id)


@pytest.fixture
def connect(store, person, folder):
    """`connect("worker")` gives an `Agent` in the same project as `person`."""
    agents = []

    def connect(name, **options):
        agents.append(Agent(store, name, **({"folder": folder} | options)))
        return agents[-1]

    yield connect
    for agent in agents:
        agent.die()
