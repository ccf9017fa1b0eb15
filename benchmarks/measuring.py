"""Timing calls, and reading a process's memory and processor time from /proc (Linux only)."""

import json
import mmap
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from plain_clients import RefusedError

OPERATION_SECONDS = 10
TICKS_A_SECOND = 100
Operation = Callable[[int], object]


def side_by_side(operations: dict[str, Operation], samples: int, run: int = 1) -> dict[str, float]:
    """Medians in ms, taken in turns so that a change in the machine's speed hits all alike.

    A turn is a `run` of calls. The very first call only warms up, and a slow operation stops early.
    """
    seconds: dict[str, list[float]] = {name: [] for name in operations}
    for _ in range(0, samples + 1, run):
        for name, operation in operations.items():
            taken = seconds[name]
            for sample in range(len(taken), min(len(taken) + run, samples + 1)):
                if sum(taken[1:]) < OPERATION_SECONDS:
                    started = time.perf_counter()
                    operation(sample)
                    taken.append(time.perf_counter() - started)
    return {name: round(statistics.median(each[1:]) * 1000, 2) for name, each in seconds.items()}


def expect(fragment: str, text: str) -> str:
    """So that a fast wrong answer is never timed."""
    if fragment not in text:
        raise RefusedError(f"expected {fragment!r} in {text[:200]!r}")
    return text


def resident_mb(pid: int) -> float:
    """Of the process and its descendants, since some servers start through a launcher."""
    pages = int(Path(f"/proc/{pid}/statm").read_text(encoding="ascii").split()[1])
    children = Path(f"/proc/{pid}/task/{pid}/children")
    below = children.read_text(encoding="ascii").split() if children.exists() else []
    return round(pages * mmap.PAGESIZE / 1e6 + sum(resident_mb(int(p)) for p in below), 1)


def idle_percent(pid: int, seconds: float = 20) -> float:
    def used() -> float:
        fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / TICKS_A_SECOND

    before = used()
    time.sleep(seconds)
    return round((used() - before) / seconds * 100, 2)


def report(results: object) -> None:
    print(json.dumps(results, indent=1, ensure_ascii=False))
