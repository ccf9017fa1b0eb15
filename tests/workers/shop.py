"""A real repository whose workers are shell scripts, and the commands that a person would run."""

import io
import json
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from solo_desktop.__main__ import main
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.jobs import latest_job, select_jobs
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.workers.processes import find_tree
from solo_desktop.workers.running.launcher import HeadlessLauncher
from solo_desktop.workers.running.runner import Runner
from solo_desktop.workers.workspace import end_processes, tree_name
from tests.repositories import Repository

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="its workers are shell scripts")
FILES = {"a.txt": "one\ntwo\nthree\n", "b.txt": "b\n", ".gitignore": ".env\nbuild/\n"}
# A worker's script can use $start (1, 2, …), $notes (a folder outside the repository), and these.
_AGENT = """
notes=$(dirname "$0")
echo "$PWD" >> "$notes/$SOLO_TODO_ID.starts"
start=$(($(wc -l < "$notes/$SOLO_TODO_ID.starts")))
finish() { solo-desktop todo done "$SOLO_TODO_ID" "$@"; }
signal() { touch "$notes/$1"; }
await() { until [ -e "$notes/$1" ]; do sleep 0.02; done; }
. "$notes/$SOLO_TODO_ID.sh"
"""


class Printed(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


class Shop(Repository):
    def open(self, store, notes):
        self.person = Scope(store, add_project(store, self.folder).id)
        self.notes, self._runners, self._processes = notes, [], []
        notes.mkdir()
        (notes / "agent").write_text(_AGENT, encoding="utf-8")
        change_settings(store, default_agent="custom", agent_command=f"sh '{notes / 'agent'}'")

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()
        for runner in self._runners:
            runner.close()
        end_processes(*select_jobs(self.person, "TRUE"))

    def set(self, **values):
        change_project_settings(self.person, **values)

    def add(self, script, title="Work", after=(), **fields):
        todo_id = create_todo(self.person, NewTodo(title, blocker_ids=after, **fields)).id
        self.script(todo_id, script)
        return todo_id

    def script(self, todo_id, script):
        (self.notes / f"{todo_id}.sh").write_text(script, encoding="utf-8")

    def solo(self, *arguments):
        out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = main([*map(str, arguments), "--project", str(self.folder)])
        out.seek(0)
        return Printed(code, out.read(), err.getvalue())

    def run(self, *arguments):
        return self.solo("run", "--yes", *arguments)

    def run_apart(self, *arguments):
        """`run` in a process of its own."""
        words = [sys.executable, "-m", "solo_desktop", "run", "--yes", *arguments]
        with (self.notes / "run.log").open("ab") as log:
            process = subprocess.Popen(words, cwd=self.folder, stdout=log, stderr=log)
        self._processes.append(process)
        return process

    def host(self, launcher=None):
        """A runner on a thread, as the window has."""
        self._runners.append(
            Runner(self.person, launcher or HeadlessLauncher(self.person.store.home))
        )
        self._runners[-1].start()
        return self._runners[-1]

    def todo(self, todo_id):
        return load_todo(self.person, todo_id)

    def job(self, todo_id):
        return latest_job(self.person, todo_id)

    def worktree(self, todo_id):
        return Repository(self.job(todo_id).folder)

    def starts(self, todo_id):
        """The folder that each start of its worker was in."""
        path = self.notes / f"{todo_id}.starts"
        return [Path(each) for each in self.note(path.name).splitlines()] if path.exists() else []

    def note(self, name):
        return (self.notes / name).read_text(encoding="utf-8").strip()

    def signal(self, name):
        (self.notes / name).touch()

    def wait_for(self, *names):
        until(lambda: all((self.notes / name).exists() for name in names))

    def wait_for_stage(self, todo_id, stage):
        until(lambda: self.todo(todo_id).stage == stage)

    def wait_until_completed(self, *todo_ids):
        until(lambda: all(self.todo(each).status == "completed" for each in todo_ids))

    def processes(self):
        jobs = select_jobs(self.person, "TRUE")
        return find_tree(
            *(tree_name(job, role) for job in jobs for role in ("agent", "setup", "check"))
        )
