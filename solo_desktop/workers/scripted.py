"""A stand-in for a coding agent, with no model: it follows a script in its todo's body.

    ```script
    append notes.txt A line of text
    1: exit 1
    2+: remove notes.txt A line that failed the check
    ```

`1:` limits a step to the worker's first start, and `2+:` to the later ones. `{start}` stands for
that number. After the last step it completes the todo. A script can change files in the worktree
and tick its todo's boxes, and can run no command.
"""

import re
import time
from collections.abc import Callable
from pathlib import Path

from solo_desktop.core.leases.picking import Picked, next_todo
from solo_desktop.core.sessions.shell import command_scope
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.questions import ask
from solo_desktop.core.work.jobs import job_of_caller
from solo_desktop.errors import SoloError
from solo_desktop.markdown.tasks import task_boxes, toggle_box
from solo_desktop.store.database import Store
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.snapshots import unmerged_files
from solo_desktop.workers.git.trees import compare_trees

INTRODUCTION = "This is a scripted agent. It uses no model, and only follows its todo's script."
SIGNATURE = "Done by the scripted agent, with no model."
_SCRIPT = re.compile(r"^```script\n(.*?)^```", re.MULTILINE | re.DOTALL)
_STEP = re.compile(r"(?:(?P<start>\d+)(?P<onward>\+)?: *)?(?P<verb>\S+) *(?P<rest>.*)")
_MARKER = re.compile(r"(<{7}|={7}|>{7})( |$)")


def work(store: Store, say: Callable[[str], None]) -> int:
    """Returns the exit code."""
    say(INTRODUCTION)
    with command_scope(store, None, writing=True) as scope:
        job = job_of_caller(scope)
        if job is None:
            raise SoloError("invalid", "Start it as a worker: `solo-desktop run --agent scripted`.")
        picked = next_todo(scope)
    if not isinstance(picked, Picked):
        say(picked.reason)
        return 0
    todo = picked.todo
    for path in unmerged_files(Git(Path.cwd())):
        say(f"Keeping both sides of the conflict in {path}")
        _write(path, [line for line in _lines(path) if not _MARKER.match(line)])
    script = _SCRIPT.search(todo.body)
    default = f"write scripted/{todo.id}.txt {todo.title}"
    report: list[str] = []
    for verb, rest in _steps(script[1] if script else default, job.launches):
        rest = rest.replace("{start}", str(job.launches))
        if verb == "exit":
            return int(_number(rest))
        if verb == "ask":
            with command_scope(store, None, writing=True) as scope:
                ask(scope, rest, todo_id=todo.id)
            return 0
        if verb == "report":
            report.append(rest)
        elif verb == "tick":
            _tick(store, todo.id, rest)
        else:
            _do(verb, rest)
        say(rest if verb in ("say", "report") else f"{verb} {rest}")
    with command_scope(store, None, writing=True) as scope:
        complete_todo(scope, todo.id, comment="\n\n".join([*report, SIGNATURE]))
    say("Done.")
    return 0


def _steps(script: str, start: int) -> list[tuple[str, str]]:
    steps = filter(None, (_STEP.match(line.strip()) for line in script.split("\n")))
    return [
        (step["verb"], step["rest"])
        for step in steps
        if not step["start"]
        or (start >= int(step["start"]) if step["onward"] else start == int(step["start"]))
    ]


def _do(verb: str, rest: str) -> None:
    """Each step can be repeated harmlessly, since a worker may be started again."""
    path, _, text = rest.partition(" ")
    new = text.split("\\n")
    match verb:
        case "say":
            pass
        case "sleep":
            time.sleep(_number(rest))
        case "write":
            _write(path, new)
        case "append":
            if not set(new) <= set(_lines(path)):
                _write(path, new, "ab")
        case "remove":
            _write(path, [line for line in _lines(path) if line not in new])
        case "delete":
            _inside(path).unlink(missing_ok=True)
        case "take":
            _take(rest)
        case _:
            steps = "say, sleep, write, append, remove, delete, take, tick, report, ask and exit"
            raise SoloError("invalid", f"The script has no step “{verb}”. It has {steps}.")


def _take(name: str) -> None:
    """Make the files that a commit changed the same as they are in it."""
    git = Git(Path.cwd())
    commit = git.resolve(f"{name}^{{commit}}")
    if commit is None:
        raise SoloError("invalid", f"The script takes “{name}”, and there is no such commit.")
    for changed in compare_trees(git, f"{commit}^", commit):
        file = _inside(changed.path)
        if changed.status == "D":
            file.unlink(missing_ok=True)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(git.run("cat-file", "blob", changed.new_id).output)


def _tick(store: Store, todo_id: int, words: str) -> None:
    with command_scope(store, None, writing=True) as scope:
        todo = load_todo(scope, todo_id)
        body = todo.body
        for box in task_boxes(body):
            if words in box.label and not box.checked:
                body = toggle_box(body, box.line)
        update_todo(scope, todo_id, body=body, expected_revision=todo.revision)


def _lines(path: str) -> list[str]:
    file = _inside(path)
    return file.read_text(encoding="utf-8").splitlines() if file.exists() else []


def _write(path: str, lines: list[str], mode: str = "wb") -> None:
    file = _inside(path)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open(mode) as opened:
        opened.write("".join(f"{line}\n" for line in lines).encode())


def _inside(path: str) -> Path:
    file, folder = Path(path).resolve(), Path.cwd().resolve()
    if folder not in file.parents or ".git" in map(str.lower, file.relative_to(folder).parts):
        raise SoloError("forbidden", f"A script may change only its worktree's files, not {path}.")
    return file


def _number(text: str) -> float:
    if not re.fullmatch(r"\d{1,6}(\.\d+)?", text):
        raise SoloError("invalid", f"The script has “{text}” where a number belongs.")
    return float(text)
