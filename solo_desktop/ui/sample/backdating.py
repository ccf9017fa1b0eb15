"""Making a sample's history: a clock that can be set back, and agents that stay connected."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

P = ParamSpec("P")
T = TypeVar("T")


class SampleAgent:
    """An agent. Each call is one tool call, under every rule that holds for a real one."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __call__(
        self, operation: Callable[Concatenate[Scope, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self._connection.call(writing=True) as scope:
            return operation(scope, *args, **kwargs)

    def leave(self) -> None:
        self._connection.end()


class Backdater:
    def __init__(self, home: Home, stack: ExitStack) -> None:
        self._seconds_ago = 0.0
        self.store = stack.enter_context(Store(home, lambda: time.time() - self._seconds_ago))

    def at(self, days: float = 0, hours: float = 0, minutes: float = 0) -> None:
        """What follows happened this long ago."""
        self._seconds_ago = ((days * 24 + hours) * 60 + minutes) * 60

    def agent(self, name: str, client: str, folder: Path) -> SampleAgent:
        caller = Caller(client=client, name=name, owns_process=True)
        return SampleAgent(Connection(self.store, caller, folder=folder))


def make_checkout(folder: Path, branch: str) -> Path:
    """Write just enough of a git repository for a branch and a commit to be read from it."""
    git = folder / ".git"
    for name in ("objects", "refs/heads"):
        (git / name).mkdir(parents=True)
    (git / "HEAD").write_text(f"ref: refs/heads/{branch}\n", encoding="utf-8")
    commit = "4e1f9b07c2d85a36e0b1f7c94d2a68b3e5c07d19\n"
    (git / "refs" / "heads" / branch).write_text(commit, encoding="utf-8")
    return folder
