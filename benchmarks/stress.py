"""Many writers at once, killed again and again; then every promise about the data is checked.

    python benchmarks/stress.py [--writers 16] [--kills 200]

Each writer is a real stdio server, and half as many again write through the HTTP server. They plan
todos, append to shared scratchpads, and compete for leases. The exit code is 1 if any promise is
broken.
"""

import argparse
import random
import re
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from measuring import report
from plain_clients import (
    SOLO,
    Client,
    GoneError,
    HttpClient,
    Json,
    RefusedError,
    Sandbox,
    StdioClient,
)

from solo_desktop.core.history.versions import list_revisions
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.store.backups import fault_in
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

CONTESTED, SCRATCHPADS, PLAN = 3, 16, 3
LONGEST_SECONDS = 900
_ENTRY = re.compile(r"<w\d+>")


@dataclass
class Ledger:
    """What the writers were told. `changed` guards all of it."""

    changed: threading.Condition = field(default_factory=threading.Condition)
    planned: set[str] = field(default_factory=set)
    appended: set[str] = field(default_factory=set)
    holders: dict[int, Client] = field(default_factory=dict)
    writing: list[StdioClient] = field(default_factory=list)
    killed: set[Client] = field(default_factory=set)
    leases: int = 0
    faults: list[str] = field(default_factory=list)
    done: bool = False


class Stress:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._names = count()
        self.ledger = Ledger()

    def run(self, writers: int, kills: int) -> None:
        token, over_http = self._sandbox.run(*SOLO, "token"), writers // 2
        with self._sandbox.serving() as url, ThreadPoolExecutor(writers + over_http) as pool:
            with HttpClient(url, token) as mcp:
                mcp.handshake()
                mcp.call("todo_plan", todos=[{"title": "contested"}] * CONTESTED)
                for _ in range(SCRATCHPADS):
                    mcp.call("scratchpad_create", name="log")
            running = [pool.submit(self._write_over_stdio) for _ in range(writers)]
            running += [pool.submit(self._write_over_http, url, token) for _ in range(over_http)]
            try:
                self._kill(kills, at_least=max(1, writers * 3 // 4))
            finally:
                self.ledger.done = True
            for writer in running:
                writer.result()

    def _kill(self, kills: int, at_least: int) -> None:
        ledger, chance, deadline = self.ledger, random.Random(1), time.monotonic() + LONGEST_SECONDS
        for _ in range(kills):
            with ledger.changed:
                left = deadline - time.monotonic()
                if not ledger.changed.wait_for(lambda: len(ledger.writing) >= at_least, left):
                    raise TimeoutError("The writers stopped coming back.")
                victim = ledger.writing.pop(chance.randrange(len(ledger.writing)))
                ledger.killed.add(victim)
            victim.process.kill()

    def _write_over_stdio(self) -> None:
        while not self.ledger.done:
            with self._sandbox.stdio() as mcp:
                try:
                    mcp.handshake()
                    self._round(mcp)
                    with self.ledger.changed:
                        self.ledger.writing.append(mcp)
                        self.ledger.changed.notify()
                    while not self.ledger.done:
                        self._round(mcp)
                except GoneError:
                    if mcp not in self.ledger.killed:
                        self.ledger.faults.append("a server ended by itself")

    def _write_over_http(self, url: str, token: str) -> None:
        with HttpClient(url, token) as mcp:
            mcp.handshake()
            while not self.ledger.done:
                self._round(mcp)

    def _round(self, mcp: Client) -> None:
        number = next(self._names)
        name, contested = f"w{number}", 1 + number % CONTESTED
        try:
            holding = self._acquire(mcp, contested)
            chain = [{"title": name, "key": f"{n}", "after": [f"{n - 1}"][:n]} for n in range(PLAN)]
            mcp.call("todo_plan", todos=chain)
            self.ledger.planned.add(name)
            mcp.call(
                "scratchpad_append", scratchpad_id=1 + number % SCRATCHPADS, content=f"<{name}>"
            )
            self.ledger.appended.add(f"<{name}>")
            if holding:
                with self.ledger.changed:
                    if self.ledger.holders.get(contested) is mcp:
                        del self.ledger.holders[contested]
                mcp.call("todo_lease_release", todo_id=contested)
        except RefusedError as error:
            self.ledger.faults.append(f"refused: {error}")

    def _acquire(self, mcp: Client, todo_id: int) -> bool:
        try:
            mcp.call("todo_lease_acquire", todo_id=todo_id, ttl_seconds=3600)
        except RefusedError as error:
            if '"claimed"' not in str(error):
                raise
            return False
        ledger = self.ledger
        with ledger.changed:
            ledger.leases += 1
            # A reply can still be read after its sender was killed, and the lease taken over.
            if mcp not in ledger.killed:
                if (other := ledger.holders.get(todo_id)) and other not in ledger.killed:
                    ledger.faults.append(f"#{todo_id} had two holders")
                ledger.holders[todo_id] = mcp
        return True


def broken_promises(home: Home, ledger: Ledger) -> list[str]:
    with Store(home) as store:
        scope = Scope(store, 1)
        todos = list_todos(scope, limit=None).items
        pads = [get_scratchpad(scope, pad_id) for pad_id in range(1, SCRATCHPADS + 1)]
        events = sum(list_revisions(scope, "scratchpad", pad.id, limit=1).total for pad in pads)
    plans = Counter(todo.title for todo in todos if todo.title != "contested")
    waiting = Counter(todo.title for todo in todos if todo.is_blocked)
    lines = Counter(line for pad in pads for line in pad.content.split())
    found = {
        "acknowledged plans are missing": ledger.planned - plans.keys(),
        "acknowledged appends are missing": ledger.appended - lines.keys(),
        "plans are partial": [n for n in plans if (plans[n], waiting[n]) != (PLAN, PLAN - 1)],
        "appends are torn or doubled": [
            t for t in lines if lines[t] > 1 or not _ENTRY.fullmatch(t)
        ],
        "history disagrees with the text": events != lines.total() + SCRATCHPADS,
        "integrity_check fails": fault_in(home.database),
    }
    return ledger.faults + [f"{what}: {str(which)[:200]}" for what, which in found.items() if which]


def stress(folder: Path, writers: int, kills: int) -> Json:
    sandbox, began = Sandbox(folder), time.monotonic()
    run = Stress(sandbox)
    run.run(writers, kills)
    return {
        "seconds": round(time.monotonic() - began),
        "kills": len(run.ledger.killed),
        "plans": len(run.ledger.planned),
        "appends": len(run.ledger.appended),
        "leases": run.ledger.leases,
        "broken": broken_promises(Home(sandbox.data), run.ledger)[:20],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--writers", type=int, default=16, choices=range(1, 33), metavar="N")
    parser.add_argument("--kills", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = stress(Path(folder), options.writers, options.kills)
    report(results)
    return int(bool(results["broken"]))


if __name__ == "__main__":
    sys.exit(main())
