"""What it costs to start the stdio server and the hooks, and to leave the server idle.

python benchmarks/start_up.py
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import expect, idle_percent, report, resident_mb, side_by_side
from plain_clients import Json, Sandbox, StdioClient
from sample_data import fill

STARTS = 15
IMPORT_THE_SDK = "import mcp.server.lowlevel, mcp.server.stdio; print(flush=True); input()"
PROMPT = "Please make the login page remember the last email address"
COMMAND = str(Path(sys.executable).with_name("solo-desktop"))


def start_server(sandbox: Sandbox) -> tuple[float, float]:
    began = time.perf_counter()
    with StdioClient([COMMAND, "mcp"], sandbox.folder, sandbox.env) as client:
        client.handshake()
        return time.perf_counter() - began, resident_mb(client.process.pid)


def first_call(sandbox: Sandbox) -> tuple[float, float]:
    began = time.perf_counter()
    with StdioClient([COMMAND, "mcp"], sandbox.folder, sandbox.env) as client:
        client.handshake()
        client.call("todo_list")
        return time.perf_counter() - began, resident_mb(client.process.pid)


def import_sdk(sandbox: Sandbox) -> tuple[float, float]:
    began, pipe = time.perf_counter(), subprocess.PIPE
    command = [sys.executable, "-c", IMPORT_THE_SDK]
    with subprocess.Popen(command, env=sandbox.env, stdin=pipe, stdout=pipe) as process:
        assert process.stdout
        process.stdout.readline()
        measured = time.perf_counter() - began, resident_mb(process.pid)
        process.communicate(b"\n")
    return measured


def time_hooks(sandbox: Sandbox) -> Json:
    """For a running session with nothing to hear. Python is timed again, among them."""
    home = sandbox.home / ".local/share/solo-desktop"

    def hook(event: str) -> None:
        given = {"hook_event_name": event, "session_id": "talk", "cwd": str(sandbox.folder)}
        given["prompt"] = PROMPT
        words = [COMMAND, "hook", "claude", "--home", str(home)]
        subprocess.run(
            words, input=json.dumps(given).encode(), env=sandbox.env, capture_output=True
        )

    return side_by_side(
        {
            "python -c pass, among hooks": lambda _: sandbox.run(sys.executable, "-c", "pass"),
            "hook on a prompt": lambda _: hook("UserPromptSubmit"),
            "hook before a tool": lambda _: hook("PreToolUse"),
            "hook after a tool": lambda _: hook("PostToolUse"),
        },
        STARTS * 3,
    )


def medians(samples: tuple[tuple[float, float], ...]) -> Json:
    seconds, megabytes = map(statistics.median, zip(*samples, strict=True))
    return {"ms": round(seconds * 1000), "mb": megabytes}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        fill(sandbox, 1000)
        runs = [
            (start_server(sandbox), first_call(sandbox), import_sdk(sandbox)) for _ in range(STARTS)
        ]
        listed, called, sdk = map(medians, zip(*runs, strict=True))
        # The hook is timed where people run it: in the default home.
        (sandbox.home / ".local/share").mkdir(parents=True)
        sandbox.data.rename(sandbox.home / ".local/share/solo-desktop")
        del sandbox.env["SOLO_DESKTOP_HOME"]
        commands = side_by_side(
            {
                "python -c pass": lambda _: sandbox.run(sys.executable, "-c", "pass"),
                "context": lambda _: expect("Repair widget", sandbox.run(COMMAND, "context")),
            },
            STARTS * 3,
        )
        sandbox.env["SOLO_SESSION_ID"] = "talk"
        with sandbox.stdio() as client:
            client.handshake()
            client.call("todo_next")
            hooks = time_hooks(sandbox)
            idle = idle_percent(client.process.pid)
    starts = {"first tool list": listed["ms"], "first tool call": called, "importing the SDK": sdk}
    report(starts | {"ms": commands | hooks, "idle_percent": idle})


if __name__ == "__main__":
    main()
