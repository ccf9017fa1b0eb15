"""An agent started as a worker in a worktree, with a terminal or with none."""

from pathlib import Path

from real_agents.model import Step
from real_agents.stage import PROMPTS, Stage, expect
from real_agents.terminal import ENTER, AgentTerminal
from solo_desktop.agents.endings import Ending, read_ending
from solo_desktop.agents.launch import Launch
from solo_desktop.agents.worker_launch import WorkerStart, plan_worker
from solo_desktop.core.sessions.attention import Attention
from solo_desktop.core.sessions.lifecycle import start_session
from solo_desktop.core.sessions.permissions import answer_permission
from solo_desktop.core.sessions.states import begin_run
from solo_desktop.core.sessions.waking import ask_to_wake
from solo_desktop.core.todos.loading import get_todo


def in_terminal(stage: Stage) -> str:
    """Only Gemini CLI is connected. The others get our server and hooks for the run."""
    worktree = _prepare(stage)
    stage.script(
        stage.solo("todo_next"),
        stage.write(stage.repository / "stray.txt", "oops"),
        stage.shell("git stash"),
        stage.write(worktree / "new.txt", "full"),
        Step("First turn."),
    )
    terminal = _open(stage, worktree)
    stage.trust_hooks()
    stage.until_state("idle", "First turn.")
    # Gemini CLI refuses a file outside its workspace before any hook runs.
    is_told = "in the person's own checkout" in stage.model.told or stage.client == "gemini"
    expect(is_told, "the stray edit to be refused")
    expect("One git stash serves" in stage.model.told, "the stash to be refused")
    expect(not (stage.repository / "stray.txt").exists(), "the main checkout to be untouched")
    expect((worktree / "new.txt").exists(), "its own edit, with nobody asked")
    if stage.client != "gemini":
        _ask_permission(stage, worktree)
    terminal.kill()
    stage.script(stage.solo("todo_complete", todo_id=stage.todo_id), Step("Second turn."))
    _open(stage, worktree)
    stage.until_state("idle", "Second turn.")
    expect("First turn." in stage.model.told, "the same conversation")
    expect(get_todo(stage.person, stage.todo_id).status == "completed", "a completion")
    return "guarded, edited unasked, and resumed after SIGKILL"


def without_terminal(stage: Stage) -> str:
    worktree = _prepare(stage)
    outside = stage.shell(f"sh -c 'touch {stage.root}/outside'", escalates=True)
    edit = stage.write(worktree / "new.txt", "full")
    stage.script(stage.solo("todo_next"), edit, outside, Step("First turn."))
    ending = _run(stage, worktree)
    expect((worktree / "new.txt").exists(), f"its own edit: {ending}")
    expect(not (stage.root / "outside").exists(), "no command without permission")
    expect(ending.last_words == "First turn.", f"its last words: {ending}")
    if stage.client != "gemini":
        expect("outside" in "".join(ending.refused), f"the refused command: {ending}")
        stage.script(Step(is_rate_limit=True))
        expect(_run(stage, worktree).is_rate_limited, "a rate limit")
    stage.script(stage.solo("todo_complete", todo_id=stage.todo_id), Step("Second turn."))
    _run(stage, worktree)
    expect("First turn." in stage.model.told, "the same conversation")
    expect(get_todo(stage.person, stage.todo_id).status == "completed", "a completion")
    return "edited unasked, was refused the rest, resumed and completed"


def hooks_once(stage: Stage) -> str:
    stage.connect()
    stage.script(Step("First turn."))
    _open(stage, _prepare(stage))
    stage.trust_hooks()
    stage.until_state("idle", "First turn.")
    # One from the start of the session, and one from the prompt.
    count = stage.model.told.count("# Solo Desktop: shop")
    expect(count == 2, f"two blocks, not {count}")
    return "connected, it ran each hook once"


def trust_prompt(stage: Stage) -> str:
    _open(stage, _prepare(stage))
    stage.until_shown("rust")
    seconds = stage.until_state("needs_input", "trust")
    expect(not stage.model.requests, "nothing to be typed")
    return f"its trust prompt showed as needing the person {seconds:.0f} s later"


def _ask_permission(stage: Stage, worktree: Path) -> None:
    """The window is open, but the person is elsewhere. Then they turn to the terminal."""
    window = Attention(stage.store.home)
    window.update(is_active=False)
    commands = (stage.shell(f"sh -c 'touch {name}'", escalates=True) for name in ("one", "two"))
    stage.script(*commands, Step("Asked."))
    expect(ask_to_wake(stage.person, stage.state.session_id), "an idle worker to be woken")
    answer_permission(stage.person, stage.until_request().id, allow=True)
    stage.until("the allowed command", (worktree / "one").exists)
    expect(stage.until_request().can_answer, "a request that the window can answer")
    window.update(is_active=True, terminal_key="worker")
    stage.until_shown(PROMPTS[stage.client])
    stage.terminals[-1].type(ENTER)
    stage.until_state("idle", "Asked.")
    expect((worktree / "two").exists(), "the command that was allowed in the terminal")


def _prepare(stage: Stage) -> Path:
    if stage.client == "gemini":
        stage.connect()
    worktree = stage.root / "worktrees" / "1-fill the cart"
    stage.run("git", "worktree", "add", "-b", "solo/1", str(worktree))
    start_session(stage.person, client=stage.client, key="worker", worktree=worktree)
    return worktree


def _plan(stage: Stage, worktree: Path, *, has_terminal: bool) -> Launch:
    session_id = stage.state.session_id
    launch = plan_worker(
        stage.person, WorkerStart(stage.client, session_id, "Work", worktree, has_terminal)
    )
    begin_run(stage.person, session_id, expects_hooks=launch.expects_hooks)
    return launch


def _open(stage: Stage, worktree: Path) -> AgentTerminal:
    launch = _plan(stage, worktree, has_terminal=True)
    return stage.open_terminal(launch.words, worktree, launch.environment)


def _run(stage: Stage, worktree: Path) -> Ending:
    launch = _plan(stage, worktree, has_terminal=False)
    output = stage.run(*launch.words, at=worktree, environment=launch.environment)
    ending = read_ending(launch.client, output)
    expect(ending.last_words, f"output that says how it ended: {output[-800:]}")
    return ending
