"""Starting a client's configured command as the client would, to see whether it speaks MCP."""

import json
import os
import subprocess
import threading
from pathlib import Path
from typing import IO, Any

from solo_desktop import __version__
from solo_desktop.agents.environment import NO_WINDOW, find_program
from solo_desktop.agents.server_entry import ServerEntry
from solo_desktop.errors import SoloError

_TIMEOUT_SECONDS = 30
_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "solo-desktop doctor", "version": __version__},
}


def count_tools(entry: ServerEntry, folder: Path) -> int:
    """Connect and list the tools. None is called, so no session or project is made."""
    program = find_program(entry.words[0])
    if program is None:
        raise SoloError("not_found", f"{entry.words[0]} does not exist, or cannot be run.")
    arguments = [word.replace("${workspaceFolder}", str(folder)) for word in entry.words[1:]]
    try:
        process = subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=os.environ | entry.environment,
            creationflags=NO_WINDOW,
        )
    except OSError as error:
        raise SoloError("invalid", f"{program} does not start: {error.strerror}.") from error
    watchdog = threading.Timer(_TIMEOUT_SECONDS, process.kill)
    watchdog.start()
    try:
        return _ask_for_tools(process)
    finally:
        process.communicate()
        watchdog.cancel()


def _ask_for_tools(process: subprocess.Popen[bytes]) -> int:
    assert process.stdin and process.stdout
    _send(process.stdin, id=1, method="initialize", params=_HELLO)
    _result(process.stdout, 1)
    _send(process.stdin, method="notifications/initialized")
    _send(process.stdin, id=2, method="tools/list")
    return len(_result(process.stdout, 2).get("tools", ()))


def _send(stream: IO[bytes], **message: object) -> None:
    try:
        os.write(stream.fileno(), json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    except OSError:
        return  # It has ended, and its output will say why.


def _result(stream: IO[bytes], request_id: int) -> Any:
    explanation = "It ended, or took too long, without a word."
    for line in stream:
        try:
            reply = json.loads(line)
        except ValueError:
            explanation = f"It said: {line.decode(errors='replace').strip()[:300]}"
            continue
        if isinstance(reply, dict) and reply.get("id") == request_id:
            if isinstance(reply.get("result"), dict):
                return reply["result"]
            explanation = f"It answered: {reply.get('error')}"
            break
    raise SoloError("invalid", f"The handshake failed. {explanation}")
