"""The core's connection for each peer. One process serves many over HTTP, and for Codex."""

from contextlib import suppress
from pathlib import Path

from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.errors import SoloError
from solo_desktop.server.peer import Line, Peer
from solo_desktop.store.database import Store

# Many clients never say goodbye. One that was forgotten loses only the revisions it had seen.
MOST_KEPT = 2000


class Connections:
    """Peers without a line came over stdio, and work in `folder`."""

    def __init__(self, store: Store, folder: str | Path | None = None) -> None:
        self.store = store
        self._folder = folder
        self._open: dict[tuple[Line | None, str], Connection] = {}
        self._streaming: set[Line] = set()

    def of(self, peer: Peer) -> Connection:
        key = (peer.line, peer.conversation)
        connection = self._open.pop(key) if key in self._open else self._connect(peer)
        self._open[key] = connection
        if len(self._open) > MOST_KEPT:
            del self._open[next(iter(self._open))]
        return connection

    def set_streaming(self, line: Line, streaming: bool) -> None:
        (self._streaming.add if streaming else self._streaming.discard)(line)
        for connection in self._on(line):
            with suppress(SoloError):  # The next call puts it right.
                connection.set_streaming(streaming)

    def end(self, line: Line | None) -> None:
        """The client has gone. If that cannot be written, its leases run out by themselves."""
        for connection in self._on(line):
            with suppress(SoloError):
                connection.end()
        self._open = {key: each for key, each in self._open.items() if key[0] != line}

    def _on(self, line: Line | None) -> list[Connection]:
        found = [each for key, each in self._open.items() if key[0] == line]
        if line is not None and (line, "") not in self._open:
            # Its session may date from before this server started.
            found.append(self._connect(Peer("", line=line)))
        return found

    def _connect(self, peer: Peer) -> Connection:
        caller = Caller(peer.client or "agent", peer.name or None, peer.conversation or None)
        if (line := peer.line) is None:
            return Connection(self.store, caller._replace(owns_process=True), folder=self._folder)
        caller = caller._replace(
            key=caller.key or f"{line.project_id}:{line.key}",
            connected=line in self._streaming,
            anonymous=line.is_anonymous and not peer.conversation,
        )
        return Connection(self.store, caller, project_id=line.project_id)
