"""Scripted workers conflict, fail checks and crash, while their runner is killed again and again.

    python benchmarks/workers_stress.py [--todos 60] [--workers 6] [--kills 50] [--seed 1]

The person's checkout holds uncommitted edits throughout. Afterwards every promise about the
repository is checked, and the exit code is 1 if any is broken. It needs a POSIX shell.
"""

import argparse
import math
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
from measuring import report
from plain_clients import SOLO, Json, Sandbox

from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

# The exit code that Python gives a process that SIGKILL ended.
KILLED = -9
LONGEST_SECONDS = 3600
SHARED_FILES = 4
# It fails on a file that a worker broke, and on two files that only clash together. It also
# writes a report, which must never be merged.
CHECK = """\
date > report.txt
if grep -rq '^<<<<<<<' shared; then echo markers; exit 1; fi
if ls broken-* 2>/dev/null; then exit 1; fi
for a in clash-*-a; do if [ -e "${a%a}b" ]; then echo "$a clashes"; exit 1; fi; done
"""
_PROGRESS = re.compile("Finished|Merged|Sent")
_WRITTEN = re.compile(r"^append (\S+) (.+)$", re.MULTILINE)


class WorkersStress:
    def __init__(self, folder: Path, seed: int) -> None:
        self.sandbox, self.random = Sandbox(folder), random.Random(seed)
        self.repository = folder / "repository"
        self.store = Store(Home(self.sandbox.data))
        self.kills = self.restarts = 0
        self.faults: list[str] = []
        self._deadline = time.monotonic() + LONGEST_SECONDS
        self._make_repository()
        self.person = Scope(self.store, add_project(self.store, self.repository).id)
        change_project_settings(self.person, check_command="sh check.sh")
        self.persons_edits = self.uncommitted()

    def git(self, *arguments: str) -> str:
        return self._run(["git", *arguments]).stdout

    def uncommitted(self) -> object:
        names = ("mine.txt", "staged.txt", "untracked.txt", "ignored.log")
        files = [(self.repository / name).read_bytes() for name in names]
        return files, self.git("status", "--porcelain"), self.git("diff", "--cached")

    def plan(self, count: int) -> int:
        """Returns one more todo, whose work never passes."""
        ids: list[int] = []
        for number in range(1, count + 1):
            blockers = self.random.sample(ids, min(len(ids), self.random.choice((0, 0, 1, 2))))
            ids.append(self._add(f"Todo {number}", self._script(number), blockers))
        hopeless = ["append hopeless.txt start {start}", "write broken-for-good x"]
        return self._add("Hopeless", hopeless, [])

    def run(self, workers: int, kills: int, hopeless: int) -> None:
        """As a person would, it starts again whatever the runner gave up on."""
        command = [*SOLO, "run", "--yes", "--agent", "scripted", "--workers", str(workers)]
        while time.monotonic() < self._deadline:
            code, output = self._run_once(command, kills=self.kills < kills)
            if code not in (0, 3, KILLED) or "Traceback" in output:
                self.faults.append(f"run exited with {code}: {output[-2000:]}")
                return
            if code == KILLED:
                self.kills += 1
                continue
            rows = list_todos(self.person, limit=None).items
            left = [row for row in rows if row.status != "completed" and row.id != hopeless]
            if not left:
                break
            for row in (row for row in left if row.stage == "stuck"):
                self.restarts += 1
                self._run([*SOLO, "todo", "start", str(row.id)])
        self._run([*SOLO, "todo", "discard", str(hopeless)])

    def broken_promises(self, hopeless: int) -> list[str]:
        rows = [row for row in list_todos(self.person, limit=None).items if row.id != hopeless]
        trailers = self.git("log", "--format=%(trailers:key=Solo-Todo,valueonly)", "main").split()
        commits = Counter(int(each.partition("-")[0]) for each in trailers)
        fsck = self._run(["git", "fsck", "--strict", "--no-dangling"])
        found = {
            "not completed": [row.id for row in rows if row.status != "completed"],
            "not exactly one commit": [row.id for row in rows if commits[row.id] != 1],
            "merged though it fails": commits[hopeless],
            "commits that fail the check": self._failing_commits(),
            "the check's report was merged": self.git("log", "main", "--", "report.txt"),
            "lines lost": self._lost_lines(hopeless),
            "the person's edits changed": self.uncommitted() != self.persons_edits,
            "processes left": self._processes_left(),
            "worktrees left": self.git("worktree", "list").splitlines()[1:],
            "branches left": self.git("branch", "--list", "solo/*"),
            "git fsck": fsck.returncode and fsck.stdout + fsck.stderr,
        }
        return self.faults + [f"{what}: {str(it)[:200]}" for what, it in found.items() if it]

    def lines_written(self) -> list[tuple[int, str, str]]:
        """By the workers' own logs: the todo, the file and the line."""
        return [
            (int(log.stem.partition("-")[2]), path, line)
            for log in (self.sandbox.data / "logs").glob("worker-*.log")
            for path, line in _WRITTEN.findall(log.read_text(encoding="utf-8"))
        ]

    def _run_once(self, command: list[str], *, kills: bool) -> tuple[int, str]:
        """A kill follows a few of its events, so that it falls in mid-work on any machine."""
        with subprocess.Popen(
            command,
            cwd=self.repository,
            env=self.sandbox.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as process:
            assert process.stdout
            limit = threading.Timer(self._deadline - time.monotonic(), process.terminate)
            limit.start()
            lines, steps = [], self.random.randint(0, 3) if kills else math.inf
            for line in process.stdout:
                lines.append(line)
                steps -= bool(_PROGRESS.search(line))
                if steps <= 0:
                    break
            if kills:
                time.sleep(self.random.random() / 4)
                process.kill()
            limit.cancel()
            return process.wait(), "".join([*lines, *process.stdout])

    def _script(self, number: int) -> list[str]:
        steps = [f"append own/{number}.txt start {{start}}", f"sleep {self.random.random():.2f}"]
        if number % 2:
            steps.append(f"append shared/{number // 2 % SHARED_FILES}.txt from {number}")
        if number % 5 == 0:
            steps += [f"1: write broken-{number} x", f"2+: delete broken-{number}"]
        if number % 6 in (1, 2):
            clash = f"clash-{number // 6}-{'a' if number % 6 == 1 else 'b'}"
            steps += [f"1: write {clash} x", f"2+: delete {clash}"]
        return [*steps, "1: exit 1"] if number % 4 == 0 else steps

    def _add(self, title: str, steps: list[str], blockers: list[int]) -> int:
        body = "\n".join(["```script", *steps, "```"])
        return create_todo(self.person, NewTodo(title, body=body, blocker_ids=blockers)).id

    def _make_repository(self) -> None:
        def write(files: dict[str, str]) -> None:
            for name, text in files.items():
                (self.repository / name).write_text(text, encoding="utf-8")

        (self.repository / "shared").mkdir(parents=True)
        self.git("init", "--initial-branch=main")
        for setting in ("user.name=Person", "user.email=p@example.com", "merge.autoStash=true"):
            self.git("config", *setting.split("="))
        write({f"shared/{number}.txt": "first\n" for number in range(SHARED_FILES)})
        write({"check.sh": CHECK, ".gitignore": "*.log\n", "mine.txt": "committed\n"})
        self.git("add", "--all")
        self.git("commit", "-m", "Start")
        write({"staged.txt": "staged\n"})
        self.git("add", "staged.txt")
        write(dict.fromkeys(("mine.txt", "staged.txt", "untracked.txt", "ignored.log"), "mine\n"))

    def _failing_commits(self) -> list[str]:
        line = "mkdir ../$0 && git archive $0 | tar -xC ../$0 && cd ../$0 && sh check.sh"
        commits = self.git("rev-list", "main").split()
        return [each for each in commits if self._run(["sh", "-c", line, each]).returncode]

    def _lost_lines(self, hopeless: int) -> list[tuple[int, str, str]]:
        """A completed todo's must be on the target, and the discarded one's in its snapshot."""
        kept = self.git("for-each-ref", "--format=%(refname)", f"refs/solo/snapshots/{hopeless}-*")
        return [
            (todo_id, path, line)
            for todo_id, path, line in self.lines_written()
            for place in [kept.strip() if todo_id == hopeless else "main"]
            if line not in self.git("show", f"{place}:{path}").splitlines()
        ]

    def _processes_left(self) -> list[str]:
        left = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("HOME") == self.sandbox.env["HOME"]:
                    left.append(" ".join(process.cmdline()))
        return left

    def _run(self, words: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            words,
            cwd=self.repository,
            env=self.sandbox.env,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )


def stress(folder: Path, todos: int, workers: int, kills: int, seed: int = 1) -> Json:
    run, began = WorkersStress(folder.resolve(), seed), time.monotonic()
    with run.store:
        hopeless = run.plan(todos)
        run.run(workers, kills, hopeless)
        with run.store.read() as db:
            kinds = Counter(db.column("SELECT kind FROM events"))
            starts = db.value("SELECT sum(launches) FROM jobs")
        return {
            "seconds": round(time.monotonic() - began),
            "kills": run.kills,
            "merged": kinds["todo_merged"],
            "agent_starts": starts,
            "crashes": kinds["todo_start_failed"],
            "returned": kinds["todo_returned"],
            "started_again_by_the_person": run.restarts,
            "lines_written": len(run.lines_written()),
            "broken": run.broken_promises(hopeless),
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in {"todos": 60, "workers": 6, "kills": 50, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = stress(Path(folder), options.todos, options.workers, options.kills, options.seed)
    report(results)
    return int(bool(results["broken"]))


if __name__ == "__main__":
    sys.exit(main())
