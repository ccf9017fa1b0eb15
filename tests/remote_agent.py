"""An agent in a process of its own: the SDK's client, told what to call through a pipe."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

# `solo-desktop`, but it first writes its process id to the file that its first argument names.
_SERVER = (
    "import os, sys, pathlib; from solo_desktop.__main__ import main; "
    "pathlib.Path(sys.argv[1]).write_text(str(os.getpid())); sys.exit(main(sys.argv[2:]))"
)


class RemoteAgent:
    """With a `url` and `token` it connects over HTTP; else it starts a stdio server in `folder`."""

    def __init__(self, name, folder, url="", token=""):
        self._pid_file = folder.parent / f"{name}.pid"
        target = [url, token] if url else [str(folder), str(self._pid_file)]
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__, name, *target],
            cwd=Path(__file__).parent.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def send(self, tool, /, **arguments):
        print(json.dumps([tool, arguments]), file=self._process.stdin, flush=True)

    def receive(self):
        is_error, reply = json.loads(self._process.stdout.readline())
        assert not is_error, reply
        return reply

    def call(self, tool, /, **arguments):
        self.send(tool, **arguments)
        return self.receive()

    def kill(self):
        """The server first, so that it has no chance to tidy up."""
        os.kill(int(self._pid_file.read_text()), getattr(signal, "SIGKILL", signal.SIGTERM))
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.__exit__(*error)


def _relay(name, where, secret_or_pid_file):
    from anyio.from_thread import start_blocking_portal
    from mcp import StdioServerParameters

    from tests.server.clients import McpAgent, decoded, over_http

    with start_blocking_portal() as portal:
        if where.startswith("http:"):
            agent = over_http(portal, where, secret_or_pid_file, {"X-Solo-Agent": name})
        else:
            arguments = ["-c", _SERVER, secret_or_pid_file, "mcp", "--agent", name]
            server = StdioServerParameters(
                command=sys.executable, args=arguments, cwd=where, env=dict(os.environ)
            )
            agent = McpAgent(portal, server)
        for line in sys.stdin:
            tool, arguments = json.loads(line)
            result = agent.result(tool, **arguments)
            print(json.dumps([result.is_error, decoded(result)]), flush=True)
        agent.close()


if __name__ == "__main__":
    _relay(*sys.argv[1:])
