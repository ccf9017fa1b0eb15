"""Draw the results of against_peers.py as an SVG chart.

python benchmarks/chart.py results.json docs/images/peers.svg
"""

import argparse
import json
import math
from collections.abc import Iterator
from html import escape
from pathlib import Path

from plain_clients import Json

CALLS = ("create", "get", "update", "list", "ready", "search", "append", "read")
# Each server has a shape as well as a colour.
MARKS = (("●", "#4f5bd5"), ("■", "#18794e"), ("▲", "#b35900"), ("◆", "#a3287a"), ("✚", "#5f6470"))
LEFT, TOP, ROW, DECADE = 90, 70, 28, 140
SMALLEST_MS, DECADES = 0.1, 5


def x_of(ms: float) -> float:
    return round(LEFT + DECADE * math.log10(ms / SMALLEST_MS), 1)


def text(x: float, y: float, words: str, colour: str = "#30323a", anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" text-anchor="{anchor}">{escape(words)}</text>'


def grid(rows: tuple[str, ...]) -> Iterator[str]:
    bottom = TOP + ROW * len(rows) - ROW // 2
    for ms in (SMALLEST_MS * 10**decade for decade in range(DECADES + 1)):
        yield f'<path d="M{x_of(ms)} {TOP - ROW // 2}V{bottom}" stroke="#e3e4e8"/>'
        yield text(x_of(ms), bottom + 18, f"{ms:,g} ms")
    for at, row in enumerate(rows):
        yield text(LEFT - 14, TOP + ROW * at + 4, row, anchor="end")


def marks(results: Json, rows: tuple[str, ...], size: str) -> Iterator[str]:
    for at, (peer, (shape, colour)) in enumerate(zip(results.values(), MARKS, strict=False)):
        name = peer["package"].rpartition("/")[2]
        yield text(LEFT + DECADE * at, 42, f"{shape} {name}", colour, "start")
        timings = peer["calls"][size]["ms"] | {"start": peer["start"]["ms"]}
        for row, ms in timings.items():
            yield text(x_of(ms), TOP + ROW * rows.index(row) + 4, shape, colour)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path)
    parser.add_argument("chart", type=Path)
    options, rows = parser.parse_args(), (*CALLS, "start")
    width, height = LEFT + DECADE * DECADES + 50, TOP + ROW * len(rows) + 20
    title = "Median time over stdio at up to 1,000 todos. Further left is faster."
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" font-family="sans-serif" font-size="13">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        text(LEFT, 20, title, anchor="start"),
        *grid(rows),
        *marks(json.loads(options.results.read_bytes()), rows, "1000"),
        "</svg>\n",
    ]
    options.chart.write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
