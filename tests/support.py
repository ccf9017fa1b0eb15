"""What tests of every layer share."""

import io
from contextlib import contextmanager

import pytest
from PIL import Image

from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store

COMMIT = "c0ffee" * 6 + "c0de"


def make_checkout(path, branch="main"):
    heads = path / ".git" / "refs" / "heads"
    heads.mkdir(parents=True)
    (heads / branch).write_text(f"{COMMIT}\n", encoding="utf-8")
    (path / ".git" / "HEAD").write_text(f"ref: refs/heads/{branch}\n", encoding="utf-8")
    return path.resolve()


def make_worktree(main, path):
    """On a branch that is named after its folder."""
    git_dir = main / ".git" / "worktrees" / path.name
    for folder in (git_dir, path):
        folder.mkdir(parents=True)
    (git_dir / "commondir").write_text("../..", encoding="utf-8")
    (git_dir / "HEAD").write_text(f"ref: refs/heads/{path.name}\n", encoding="utf-8")
    (path / ".git").write_text(f"gitdir: {git_dir}", encoding="utf-8")
    return path.resolve()


def feed_stdin(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))


class Agent:
    """A connection with a store of its own, so that it lives and dies like a stdio process."""

    def __init__(self, store, name, *, folder, **caller):
        self.store = Store(store.home, store.now)
        caller = {"client": "test", "name": name, "owns_process": True} | caller
        self.connection = Connection(self.store, Caller(**caller), folder=folder)

    def do(self, operation, *arguments, agent=None, **options):
        """Run a function of the core as one tool call."""
        with self.connection.call(writing=True, agent=agent) as scope:
            return operation(scope, *arguments, **options)

    def messages(self):
        """What rides on the reply to its next call."""
        return self.mail().get("messages", [])

    def mail(self):
        self.connection.call_in_passing(None)
        return self.connection.take_mail()

    @property
    def session_id(self):
        return self.do(lambda scope: scope.actor.session_id)

    def die(self):
        """As if killed: its lock is freed, and nothing is tidied up."""
        self.store.close()


@contextmanager
def refused(code, *words):
    with pytest.raises(SoloError) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message
    for word in words:
        assert word in caught.value.for_agent


def image_bytes(color="#ff00ff", size=(80, 60), kind="png"):
    output = io.BytesIO()
    Image.new("RGB", size, color).save(output, kind)
    return output.getvalue()
