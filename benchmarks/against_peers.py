"""Solo Desktop beside other task and note servers, over stdio. Linux only.

    benchmarks/install_peers.sh DIR
    python benchmarks/against_peers.py DIR > results.json

Each server gets a throwaway home, with its telemetry and update checks off. A project is filled
through the server's own tools; one that is too slow to fill is measured at the size it reached.
"""

import argparse
import json
import re
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from pathlib import Path

from measuring import Operation, expect, median_ms, report, resident_mb
from peers import PAGE, PEERS, Peer, UnsupportedError
from plain_clients import GoneError, Json, RefusedError, Sandbox
from sample_data import BODY, NEEDLE, NOTE, task

RACERS, APPENDS, ROUNDS, STARTS = 8, 25, 10, 3
# Some peers index or write in the background.
SETTLE_SECONDS = 2


def measure_start(peer: Peer, options: argparse.Namespace) -> Json:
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


def measure_calls(peer: Peer, options: argparse.Namespace) -> Json:
    records: list[str] = []
    with peer.start() as client:
        client.handshake()
        _fill(peer, records, PAGE, options.fill_seconds)
        results: Json = {"list_bytes": len(peer.list_open().encode())}
        for size in sorted(options.sizes):
            _fill(peer, records, size, options.fill_seconds)
            reached = len(records)
            results[str(size)] = {
                "records": reached,
                "ms": _time_calls(peer, records, options.samples),
            }
            if reached < size:
                break
    return results


def _fill(peer: Peer, records: list[str], size: int, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while len(records) < size and time.monotonic() < deadline:
        numbers = range(len(records), min(size, len(records) + PAGE))
        records += peer.create_many([task(number) for number in numbers])
    time.sleep(SETTLE_SECONDS)


def _time_calls(peer: Peer, records: list[str], samples: int) -> dict[str, float]:
    note, count = peer.create_note(f"Handoff note {len(records)}", NOTE), len(records)
    time.sleep(SETTLE_SECONDS)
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
    timings: dict[str, float] = {}
    for name, operation in operations.items():
        if name != "read" or "append" in timings:
            with suppress(UnsupportedError):
                timings[name] = median_ms(operation, samples)
    return timings


def measure_race(peer: Peer, options: argparse.Namespace) -> Json:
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


PARTS: dict[str, Callable[[Peer, argparse.Namespace], Json]] = {
    "start": measure_start,
    "calls": measure_calls,
    "race": measure_race,
}


def measure(name: str, options: argparse.Namespace) -> Json:
    results: Json = {"package": PEERS[name].package}
    for part in options.parts:
        print(f"{name}: {part}", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(dir=options.peers) as folder:
            peer = PEERS[name](options.peers, Sandbox(Path(folder)))
            results["version"] = peer.version()
            peer.prepare()
            try:
                results[part] = PARTS[part](peer, options)
            except (RefusedError, GoneError, threading.BrokenBarrierError) as error:
                results[part] = {"error": repr(error)}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peers", type=lambda text: Path(text).resolve(), metavar="DIR")
    parser.add_argument("--only", nargs="+", choices=list(PEERS), default=list(PEERS))
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000])
    parser.add_argument("--samples", type=int, default=40, help="timed calls an operation")
    parser.add_argument("--fill-seconds", type=float, default=45, help="allowed for each size")
    options = parser.parse_args()
    report({name: measure(name, options) for name in options.only})


if __name__ == "__main__":
    main()
