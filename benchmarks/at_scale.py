"""Each call over stdio at 1,000 and at 100,000 todos, and on a small and a full-size note.

python benchmarks/at_scale.py
"""

import argparse
import tempfile
from pathlib import Path

from measuring import Operation, expect, report, side_by_side
from plain_clients import Client, Json, Sandbox
from sample_data import BODY, NEEDLE, NOTE, fill, sectioned_note, task

from solo_desktop.core.limits import SCRATCHPAD

SAMPLES = 60
ROOM_TO_GROW = 2500
QUESTION = f"why did we have to mind the {NEEDLE} in the handler?"
COMMON_QUESTION = "how do we reproduce the fault and fix the widget?"


def todo_calls(mcp: Client, size: int) -> dict[str, Operation]:
    note = mcp.call("scratchpad_create", name="Handoff", content=NOTE)["scratchpad_id"]
    todos = [row["id"] for row in mcp.call("todo_list", ready=True, limit=200)["todos"]][::-1]

    def found(tool: str, **arguments: object) -> str:
        return expect("Repair widget", mcp.text(tool, **arguments))

    def take_next(_: int) -> None:
        taken.append(mcp.call("todo_next")["todo"]["id"])

    def complete(sample: int) -> None:
        mcp.call("todo_complete", todo_id=taken[sample], comment="Done.")

    taken: list[int] = []
    return {
        "get": lambda i: found("todo_get", todo_id=1 + i * 7919 % size),
        "list": lambda _: found("todo_list", status="open"),
        "ready": lambda _: found("todo_list", ready=True),
        "search": lambda _: found("search", query=NEEDLE),
        "append": lambda i: mcp.call(
            "scratchpad_append", scratchpad_id=note, content=f"Finding {i}"
        ),
        "read": lambda _: expect("Finding", mcp.text("scratchpad_get", scratchpad_id=note)),
        "update": lambda i: mcp.call("todo_update", todo_id=todos[i], status="in_progress"),
        "create": lambda i: mcp.call("todo_create", title=task(size + i)[0], body=BODY),
        "session_context": lambda _: found("session_context"),
        "todo_next": take_next,
        "todo_complete": complete,
        "list by tag": lambda _: found("todo_list", tags=["area-3"]),
        "todo_next by tag": lambda i: found("todo_next", tags=[f"area-{i % 12}"]),
        "list subtasks": lambda i: found("todo_list", parent_id=1 + i * 12),
        "search, a word in every todo": lambda _: found("search", query="widget"),
        "search, two letters": lambda _: found("search", query="ze"),
        "search, two common letters": lambda _: found("search", query="re"),
        "search, a question": lambda _: found("search", query=QUESTION),
        "search, a question of common words": lambda _: found("search", query=COMMON_QUESTION),
    }


def section_calls(mcp: Client, size: int) -> dict[str, Operation]:
    text = sectioned_note(size)
    pad = {"scratchpad_id": mcp.call("scratchpad_create", content=text)["scratchpad_id"]}
    pad["section"] = f"Part {text.count('## ') // 2}"
    return {
        "section read": lambda _: expect("Step", mcp.text("scratchpad_get", **pad)),
        "section edit": lambda i: mcp.call(
            "scratchpad_edit", **pad, content=f"Step {i} {BODY}", expected_revision=i + 1
        ),
        "section append": lambda i: mcp.call("scratchpad_append", **pad, content=f"- found {i}"),
    }


def history_growth_mb(sandbox: Sandbox) -> float:
    """What 2,000 short appends to a 200,000-character note add to the file."""
    with sandbox.stdio() as mcp:
        mcp.handshake()
        pad = mcp.call("scratchpad_create", content=sectioned_note(200_000))["scratchpad_id"]
    before = file_mb(sandbox)
    with sandbox.stdio() as mcp:
        mcp.handshake()
        for number in range(2000):
            mcp.call("scratchpad_append", scratchpad_id=pad, content=f"- finding {number}")
    return round(file_mb(sandbox) - before, 2)


def file_mb(sandbox: Sandbox) -> float:
    return sum(path.stat().st_size for path in sandbox.data.glob("solo.db*")) / 1e6


def compare(small: dict[str, Operation], large: dict[str, Operation]) -> Json:
    results = {}
    for name in small:
        ms = side_by_side({"small": small[name], "large": large[name]}, SAMPLES)
        results[name] = ms | {"times": round(ms["large"] / ms["small"], 1)}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--todos", type=int, default=100_000, help="the large project's size")
    size = parser.parse_args().todos
    with tempfile.TemporaryDirectory() as folder:
        small, large = Sandbox(Path(folder, "small")), Sandbox(Path(folder, "large"))
        fill(small, 1000)
        fill(large, size)
        megabytes = round(file_mb(large))
        with small.stdio() as few, large.stdio() as many:
            few.handshake()
            many.handshake()
            todos = compare(todo_calls(few, 1000), todo_calls(many, size))
            full = SCRATCHPAD - ROOM_TO_GROW
            notes = compare(section_calls(few, 2000), section_calls(few, full))
        growth = history_growth_mb(Sandbox(Path(folder, "history")))
    report({"file_mb": megabytes, "history_mb": growth, "todos": todos, "notes": notes})


if __name__ == "__main__":
    main()
