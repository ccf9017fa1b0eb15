"""What the app adds to git's own time to start a worker.

python benchmarks/workers_speed.py
"""

import queue
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from measuring import report

from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.work.runs import agree
from solo_desktop.core.work.steering import start_workers, stop_worker
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.trees import private_commit
from solo_desktop.workers.running.launcher import AgentProcess, HeadlessLauncher, WorkerLaunch
from solo_desktop.workers.running.runner import Runner

FILES, LINES, SAMPLES = 1000, 50, 7
# Long enough for the runner to fall idle, as it is when the person starts a first worker.
_REST_SECONDS = 1.5


class TimingLauncher(HeadlessLauncher):
    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self.launched_at: queue.SimpleQueue[float] = queue.SimpleQueue()

    def launch(self, launch: WorkerLaunch) -> AgentProcess:
        process = super().launch(launch)
        self.launched_at.put(time.perf_counter())
        return process


def write_files(folder: Path, word: str) -> None:
    for number in range(FILES):
        text = "".join(f"{word} {number} {line}\n" for line in range(LINES))
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")


def starting(person: Scope, git: Git) -> dict[str, float]:
    launcher = TimingLauncher(person.store.home)
    seconds: dict[str, list[float]] = {"git_worktree_add": [], "queued_to_process": []}
    with closing(Runner(person, launcher)) as runner:
        runner.start()
        for sample in range(SAMPLES):
            todo_id = create_todo(person, NewTodo("Wait", body="```script\nsleep 60\n```")).id
            time.sleep(_REST_SECONDS)
            began = time.perf_counter()
            git.run("worktree", "add", "-b", f"plain-{sample}", f"../plain-{sample}")
            queued = time.perf_counter()
            start_workers(person, [todo_id], "scripted")
            seconds["git_worktree_add"].append(queued - began)
            seconds["queued_to_process"].append(launcher.launched_at.get(timeout=60) - queued)
            stop_worker(person, todo_id)
    return {name: round(statistics.median(each) * 1000) for name, each in seconds.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Store(Home(Path(scratch, "solo"))) as store:
        git = Git(Path(scratch, "repository").resolve())
        git.folder.mkdir()
        write_files(git.folder, "old")
        git.run("init", "--initial-branch=main")
        git.run("add", "--all")
        git.run("update-ref", "HEAD", private_commit(git, git.text("write-tree"), [], "Start"))
        person = Scope(store, add_project(store, git.folder).id)
        agree(person, "main")
        report({"start_ms": starting(person, git)})


if __name__ == "__main__":
    main()
