"""The demo's real repository, and the todos that scripted workers do in it."""

import subprocess
from pathlib import Path

from solo_desktop import resources
from solo_desktop.agents.environment import find_program, user_environment
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, plan_todos
from solo_desktop.core.todos.editing import set_review
from solo_desktop.core.work.runs import agree
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.core.work.steering import start_workers
from solo_desktop.ui.sample import texts
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.running.agent_commands import SCRIPTED

_TARGET = "main"
# Folders of resources/demo. Each becomes a commit that a script can take, on the one before it.
_PREPARED = ("request-ids", "prices", "prices-mended", "audit", "audit-kept", "report")
# The person's own identity, signing and hooks have no place in a throwaway repository.
_SETTINGS = {
    "user.name": "Solo Desktop demo",
    "user.email": "demo@example.com",
    "commit.gpgsign": "false",
    "core.hooksPath": "no-hooks",
    "core.autocrlf": "false",
}
_TODOS = (
    NewTodo("Give each request an id", texts.REQUEST_IDS, key="ids"),
    NewTodo("Show prices with two decimals", texts.PRICES, key="prices"),
    NewTodo("Log failed logins", texts.AUDIT_SCRIPTED, tags=("auth",), key="audit", after=["ids"]),
    NewTodo("List the addresses that fail most", texts.REPORT, key="report", after=["audit"]),
)


def make_repository(folder: Path) -> Path:
    folder.mkdir()
    git = Git(folder)
    git.run("init", "--quiet", f"--initial-branch={_TARGET}", "--template=")
    for key, value in _SETTINGS.items():
        git.run("config", key, value)
    (folder / ".gitignore").write_bytes(b"__pycache__/\n")
    _commit(git, "start", "Open the shop")
    git.run("switch", "--quiet", "--detach")
    for name in _PREPARED:
        _commit(git, name, f"Prepared for the scripted workers: {name}")
        git.run("update-ref", f"refs/demo/{name}", "HEAD")
    git.run("switch", "--quiet", _TARGET)
    return folder


def queue_scripted_work(person: Scope) -> None:
    """The window's runner takes it from here. Two todos merge by themselves, one of them after a
    failed check. The third waits for review, and the fourth for the third."""
    change_project_settings(person, check_command=_check_command())
    ids = plan_todos(person, _TODOS)
    set_review(person, ids["audit"], True)
    agree(person, _TARGET)
    start_workers(person, list(ids.values()), SCRIPTED)


def _commit(git: Git, name: str, subject: str) -> None:
    source = resources.FOLDER / "demo" / name
    # Each name has `.txt` added, so that no tool takes the shop for the app's own code.
    for file in source.rglob("*.txt"):
        copy = git.folder / file.relative_to(source).with_suffix("")
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(file.read_bytes())
    git.run("add", "--all")
    git.run("commit", "--quiet", "-m", subject)


def _check_command() -> str:
    """The shop's tests, if there is a Python to run them. The installed app brings none."""
    for name in ("python3", "python"):
        if program := find_program(name):
            # Windows has programs of these names that only point to its store.
            tried = subprocess.run(
                [program, "-c", "import dataclasses"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=user_environment(),
                check=False,
            )
            if tried.returncode == 0:
                return f"{name} -m unittest"
    return f"git diff --check {_TARGET}"
