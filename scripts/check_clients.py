"""Check the server against real MCP clients, over stdio and HTTP, and the conformance suite.

    python scripts/check_clients.py [--clients FOLDER] [--only NAME ...]

It needs npm and Node 22, and does not run on Windows. Use the Python that has Solo Desktop
installed. No client logs in or reaches a model: each gets a throwaway home, and those with a
service of their own get a proxy that refuses everything. The checks in `real_agents` then have
three of them do whole turns, with a script in place of the model.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from conformance import NPM_PACKAGE, conformance
from real_agents.checks import AGENT_CHECKS
from real_clients import CHECKS, NPM_PACKAGES, PYTHON_SDK, CheckFailed, Target

SOLO = [sys.executable, "-m", "solo_desktop"]
CHECKS_OVER = {"stdio": CHECKS, "http": CHECKS | {"conformance": conformance}}


def main() -> int:
    names = [*CHECKS_OVER["http"], *AGENT_CHECKS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=Path, default=Path("build/clients"), metavar="FOLDER")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NAME")
    options = parser.parse_args()
    clients = options.clients.resolve()
    install(clients)
    outcomes = [
        check(name, transport, clients)
        for name in options.only
        for transport, checks in CHECKS_OVER.items()
        if name in checks
    ]
    outcomes += [check_agent(name, clients) for name in options.only if name in AGENT_CHECKS]
    return 0 if all(outcomes) else 1


def install(clients: Path) -> None:
    wanted = (NPM_PACKAGES | NPM_PACKAGE).items()
    if missing := [f"{name}@{v}" for name, v in wanted if installed_version(clients, name) != v]:
        subprocess.run(["npm", "install", "--prefix", clients, "--no-audit", *missing], check=True)
    python = clients / "python" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", clients / "python"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", PYTHON_SDK], check=True)


def installed_version(clients: Path, package: str) -> str | None:
    manifest = clients / "node_modules" / package / "package.json"
    return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None


def check(name: str, transport: str, clients: Path) -> bool:
    with fresh_target(clients, over_http=transport == "http") as target:
        try:
            seen = CHECKS_OVER[transport][name](target)
        except (CheckFailed, subprocess.TimeoutExpired) as failure:
            print(f"FAILED  {name:12} {transport:6} {failure}", flush=True)
            return False
    print(f"ok      {name:12} {transport:6} {seen}", flush=True)
    return True


def check_agent(name: str, clients: Path) -> bool:
    with fresh_target(clients, over_http=False) as target:
        environment = target.environment | {
            "PATH": f"{clients / 'node_modules' / '.bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(Path(__file__).resolve().parent),
        }
        command = [*isolation(), sys.executable, "-m", "real_agents.checks", name]
        return subprocess.run(command, env=environment).returncode == 0


@cache
def isolation() -> list[str]:
    """Where Linux allows it: a network with loopback only, and no process that outlives a check."""
    namespaces = ["--map-root-user", "--net", "--pid", "--fork", "--mount-proc"]
    # The shell stays as the first process, to reap those whose parents were killed.
    words = ["unshare", *namespaces, "sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"]
    if shutil.which("unshare") and subprocess.run([*words, "true"]).returncode == 0:
        return words
    print("There is no network namespace here, so only the proxy keeps the agents in.")
    return []


@contextmanager
def fresh_target(clients: Path, *, over_http: bool) -> Iterator[Target]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        socket.socket() as refusing,
    ):
        refusing.bind(("127.0.0.1", 0))
        root = Path(scratch).resolve()
        for folder in ("home", "shop"):
            (root / folder).mkdir()
        environment = sealed_environment(root, f"http://127.0.0.1:{refusing.getsockname()[1]}")
        target = Target(clients, root / "shop", environment, SOLO)
        if not over_http:
            yield target
            return
        token = target.run(*SOLO, "token").strip()
        serve = [*SOLO, "serve", "--port", "0"]
        with subprocess.Popen(
            serve, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                yield target._replace(url=server.stdout.readline().strip(), token=token)
            finally:
                server.terminate()


def sealed_environment(root: Path, nowhere: str) -> dict[str, str]:
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(root / "home"),
        "SOLO_DESKTOP_HOME": str(root / "solo"),
        "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
        "HTTP_PROXY": nowhere,
        "HTTPS_PROXY": nowhere,
        "NO_PROXY": "127.0.0.1",
        "ANTHROPIC_BASE_URL": nowhere,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_TELEMETRY": "1",
        "MCP_INSPECTOR_SECRET_STORE": "memory",
    }


if __name__ == "__main__":
    sys.exit(main())
