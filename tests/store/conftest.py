import os
import signal
import subprocess
import sys

import pytest

from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.store import schema


@pytest.fixture
def store(store):
    store.makes_backups = True
    return store


@pytest.fixture
def closed(person, store):
    """A home with one todo, which no process has open."""
    create_todo(person, NewTodo("precious"))
    store.close()
    return store.home


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(sql):
        path = tmp_path / "next.sql"
        path.write_text(sql, encoding="utf-8")
        monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, path])

    return add


@pytest.fixture
def start_holder():
    """Runs Python code in another process, which then keeps whatever the code has opened."""
    started = []

    def start(code, *arguments, stopped=False):
        script = f"import sys\n{code}\nprint(flush=True)\nsys.stdin.read()"
        command = [sys.executable, "-c", script, *map(str, arguments)]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        started.append(process)
        assert process.stdout.readline()
        if stopped:
            process.send_signal(signal.SIGSTOP)
            os.waitpid(process.pid, os.WUNTRACED)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()
