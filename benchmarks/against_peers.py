"""Solo Desktop beside other task and note servers, over stdio. Linux only.

    benchmarks/install_peers.sh DIR
    python benchmarks/against_peers.py DIR > results.json

Each server gets a throwaway home, with its telemetry and update checks off. A project is filled
through the server's own tools, except Task Master's (see peers.py). One that is too slow to fill
is measured at the size that it reached.
"""

import argparse
import json
import re
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from pathlib import Path

from measuring import Operation, expect, report, resident_mb, side_by_side
from peers import PAGE, PEERS, Peer
from plain_clients import GoneError, Json, RefusedError, Sandbox
from sample_data import BODY, NEEDLE, NOTE, task

PARTS = ("start", "calls", "race")
CALLS = ("get", "list", "ready", "search", "append", "read", "update", "create")
CALLS_A_TURN = 5
RACERS, APPENDS, ROUNDS, STARTS = 8, 25, 10, 3
# Some peers index or write in the background.
SETTLE_SECONDS = 2


def measure_start(peer: Peer) -> Json:
    facts: Json = {}

    def start(_: int) -> None:
        began = time.perf_counter()
        with peer.start() as client:
            tools = client.handshake()
            seconds.append(time.perf_counter() - began)
            # Our server loads its SDK after the list, so its memory counts only once it has.
            time.sleep(SETTLE_SECONDS)
            listing = json.dumps(tools, separators=(",", ":"), ensure_ascii=False).encode()
            facts.update(mb=resident_mb(client.process.pid), tools=len(tools), bytes=len(listing))

    seconds: list[float] = []
    for attempt in range(STARTS + 1):
        start(attempt)
    return {"ms": round(sorted(seconds[1:])[STARTS // 2] * 1000), **facts}


def measure_calls(peers: dict[str, Peer], options: argparse.Namespace) -> dict[str, Json]:
    """All servers run at once and are called in turns, since the machine's speed drifts."""
    records: dict[str, list[str]] = {name: [] for name in peers}
    results: dict[str, Json] = {}
    with ExitStack() as running:
        for name, peer in peers.items():
            running.enter_context(peer.start()).handshake()
            _fill(peer, records[name], PAGE, options.fill_seconds)
            results[name] = {"list_bytes": len(peer.list_open().encode())}
        for size in sorted(options.sizes):
            for name, peer in peers.items():
                print(f"{name}: filling to {size}", file=sys.stderr, flush=True)
                _fill(peer, records[name], size, options.fill_seconds)
                results[name][str(size)] = {"records": len(records[name]), "ms": {}}
            offered = {name: _calls(peer, records[name]) for name, peer in peers.items()}
            time.sleep(SETTLE_SECONDS)
            for call in CALLS:
                rivals = {name: calls[call] for name, calls in offered.items() if call in calls}
                for name, ms in side_by_side(rivals, options.samples, CALLS_A_TURN).items():
                    results[name][str(size)]["ms"][call] = ms
            peers = {
                name: peer
                for name, peer in peers.items()
                if results[name][str(size)]["records"] >= size
            }
    return results


def _fill(peer: Peer, records: list[str], size: int, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while len(records) < size and time.monotonic() < deadline:
        numbers = range(len(records), min(size, len(records) + PAGE))
        records += peer.create_many([task(number) for number in numbers])
    time.sleep(SETTLE_SECONDS)


def _calls(peer: Peer, records: list[str]) -> dict[str, Operation]:
    note, count = peer.create_note(f"Handoff note {len(records)}", NOTE), len(records)
    operations: dict[str, Operation] = {
        "get": lambda i: expect("Repair widget", peer.get(records[i * 37 % count])),
        "list": lambda _: expect("Repair widget", peer.list_open()),
        "ready": lambda _: expect("Repair widget", peer.list_ready()),
        "search": lambda _: expect("Repair widget", peer.search(NEEDLE)),
        "append": lambda i: peer.append(note, f"Finding {i}: the cache was stale."),
        "read": lambda _: expect("Finding 0", peer.read_note(note)),
        "update": lambda i: peer.update(records[count - 1 - i]),
        "create": lambda _: records.append(peer.create(*task(len(records)))),
    }
    return {name: each for name, each in operations.items() if name not in peer.lacks}


def measure_race(peer: Peer) -> Json:
    """Agents, each with a server of its own, claim the same tasks and append to one note."""
    with peer.start() as client:
        client.handshake()
        tasks = [peer.create(f"Contested {number}", BODY) for number in range(ROUNDS)]
        note = peer.create_note("Shared log", BODY)
        time.sleep(SETTLE_SECONDS)
    gate = threading.Barrier(RACERS, timeout=300)
    with ThreadPoolExecutor(RACERS) as pool:
        agents = [f"agent{number}" for number in range(RACERS)]
        raced = list(pool.map(lambda agent: _race(copy(peer), agent, tasks, note, gate), agents))
    with peer.start() as client:
        client.handshake()
        stored = set(re.findall(r"agent\d+-entry-\d+", peer.read_note(note)))
    wins = Counter(won for rounds, _ in raced for won in rounds)
    acknowledged = {text for _, texts in raced for text in texts}
    return {
        "winners": [wins[record] for record in tasks],
        "stored": len(stored),
        "refused": RACERS * APPENDS - len(acknowledged),
        "lost": len(acknowledged - stored),
    }


def _race(
    peer: Peer, agent: str, tasks: list[str], note: str, gate: threading.Barrier
) -> tuple[list[str], list[str]]:
    won, acknowledged = [], []
    with peer.start() as client:
        client.handshake()
        peer.read_note(note)
        for record in tasks:
            gate.wait()
            with suppress(RefusedError):
                won += [record] if peer.claim(record, agent) else []
        gate.wait()
        for text in (f"{agent}-entry-{number:02}" for number in range(APPENDS)):
            with suppress(RefusedError):
                peer.add_to(note, text)
                acknowledged.append(text)
        gate.wait()
        time.sleep(SETTLE_SECONDS)
    return won, acknowledged


@contextmanager
def prepared(name: str, options: argparse.Namespace) -> Iterator[Peer]:
    with tempfile.TemporaryDirectory(dir=options.peers) as folder:
        peer = PEERS[name](options.peers, Sandbox(Path(folder)))
        peer.prepare()
        yield peer


def measure(options: argparse.Namespace) -> Json:
    results: Json = {}
    with ExitStack() as stack:
        peers = {name: stack.enter_context(prepared(name, options)) for name in options.only}
        for name, peer in peers.items():
            results[name] = {"package": peer.package, "version": peer.version()}
        if "calls" in options.parts:
            for name, calls in measure_calls(peers, options).items():
                results[name]["calls"] = calls
    for part, measure_one in (("start", measure_start), ("race", measure_race)):
        for name in options.only if part in options.parts else ():
            print(f"{name}: {part}", file=sys.stderr, flush=True)
            with prepared(name, options) as peer:
                try:
                    results[name][part] = measure_one(peer)
                except (RefusedError, GoneError, threading.BrokenBarrierError) as error:
                    results[name][part] = {"error": repr(error)}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peers", type=lambda text: Path(text).resolve(), metavar="DIR")
    parser.add_argument("--only", nargs="+", choices=list(PEERS), default=list(PEERS))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000])
    parser.add_argument("--samples", type=int, default=60, help="timed calls an operation")
    parser.add_argument("--fill-seconds", type=float, default=90, help="allowed for each size")
    options = parser.parse_args()
    report(measure(options))


if __name__ == "__main__":
    main()
