"""Real agents as the workers of `solo-desktop run`."""

import sys
from collections import deque
from pathlib import Path
from typing import NamedTuple

from real_agents.model import Step
from real_agents.stage import Stage, expect
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.settings import change_project_settings
from solo_desktop.workers.preparing import worktrees_folder


class Diamond(NamedTuple):
    """Left and right wait on the top, and the bottom on both."""

    top: int
    left: int
    right: int
    bottom: int


def diamond(stage: Stage) -> str:
    if stage.client == "gemini":
        stage.connect()
    ids = plan_diamond(stage)
    # Codex's sandbox keeps it from committing, and it carries on as if it had.
    commit = [stage.shell("git add -A && git commit -m Mine")] if stage.client == "codex" else []
    script(stage, ids.top, turn(stage, ids.top, "fill-the-cart/top.txt", *commit))

    said = _run(stage)
    expect("Nothing is left to do." in said, f"every todo to be completed:\n{said}")
    expect_diamond_merged(stage)
    is_refused = any("index.lock" in each for each in stage.model.requests)
    expect(is_refused or not commit, "Codex's own commit to fail")
    return "merged four todos in order, one of them after a failed check"


def plan_diamond(stage: Stage) -> Diamond:
    """Each writes a file. Right fails its first check."""
    top = stage.todo_id
    left, right = (_add(stage, title, top) for title in ("Left", "Right"))
    bottom = _add(stage, "Bottom", left, right)
    check = "if [ -e right.txt ] && [ ! -e mended.txt ]; then echo RIGHT-IS-BROKEN; exit 1; fi"
    change_project_settings(stage.person, check_command=check)
    script(stage, top, turn(stage, top, "fill-the-cart/top.txt"))
    script(stage, left, turn(stage, left, "left/left.txt"))
    mend = turn(stage, right, "right/mended.txt")
    script(stage, right, turn(stage, right, "right/right.txt"), mend)
    script(stage, bottom, turn(stage, bottom, "bottom/bottom.txt"))
    return Diamond(top, left, right, bottom)


def expect_diamond_merged(stage: Stage) -> None:
    subjects = stage.run("git", "log", "--reverse", "--format=%s").splitlines()
    expect(sorted(subjects[2:4]) == ["Left", "Right"], f"one commit for each: {subjects}")
    expect(subjects[4:] == ["Bottom"], f"the bottom to land last: {subjects}")
    files = sorted(path.stem for path in stage.repository.glob("*.txt"))
    expect(files == ["bottom", "cart", "left", "mended", "right", "top"], f"each file: {files}")
    resumed = [each for each in stage.model.requests if "Finished right/right.txt" in each]
    expect(resumed and "RIGHT-IS-BROKEN\\" in resumed[-1], "the failure, in the same conversation")


def brakes(stage: Stage) -> str:
    stage.script(Step(is_rate_limit=True))
    said = _run(stage)
    expect("Paused." in said and "rate limit" in said, f"a pause:\n{said}")
    outside = stage.shell(f"sh -c 'touch {stage.root}/outside'", escalates=True)
    stage.script(outside, Step("I may not."))
    said = _run(stage)
    expect("needs a permission" in said, f"the person to be needed:\n{said}")
    expect(load_todo(stage.person, stage.todo_id).stage == "stuck", "no further start")
    return "a rate limit paused the run, and a refused command went to the person"


def _add(stage: Stage, title: str, *blocker_ids: int) -> int:
    return create_todo(stage.person, NewTodo(title, blocker_ids=blocker_ids)).id


def turn(stage: Stage, todo_id: int, path: str, *more: Step) -> list[Step]:
    """`path` begins with the todo's title, as its worktree's name has it."""
    file = Path(f"{worktrees_folder(stage.person)}/{todo_id}-{path}")
    complete = stage.solo("todo_complete", todo_id=todo_id, comment=f"Wrote {file.name}")
    write = stage.write(file, file.stem)
    return [stage.solo("todo_next"), write, *more, complete, Step(f"Finished {path}")]


def script(stage: Stage, todo_id: int, *turns: list[Step]) -> None:
    steps = deque(step for steps in turns for step in steps)
    stage.model.steps_by_prompt[f"worker for Solo Desktop todo {todo_id}."] = steps


def _run(stage: Stage) -> str:
    return stage.run(sys.executable, "-m", "solo_desktop", "run", "--yes", "--agent", stage.client)
