"""An agent in the person's own terminal, after a plain `connect --hooks`."""

import shlex
import time

from real_agents.model import Step
from real_agents.stage import PROMPTS, Stage, expect
from real_agents.terminal import ENTER, ESCAPE, AgentTerminal
from solo_desktop.agents.command import own_command
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.notes import read_note
from solo_desktop.core.sessions.attention import Attention
from solo_desktop.core.sessions.permissions import answer_permission
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo

SOLO = shlex.join(own_command())
_UNATTENDED = {
    "claude": ("claude", "--permission-mode", "acceptEdits", "-p"),
    "codex": ("codex", "exec", "--sandbox", "workspace-write"),
    "gemini": ("gemini", "--approval-mode", "auto_edit", "-p"),
}
# It runs until the check lets it end.
_LONG_COMMAND = "sh -c 'touch began; until test -e ended; do sleep 0.1; done'"


def loop(stage: Stage) -> str:
    stage.connect()
    stage.script(
        stage.solo("todo_next"),
        stage.write(stage.repository / "new.txt", "full"),
        stage.solo("note_write", key="findings", content="It was empty."),
        stage.solo("todo_complete", todo_id=stage.todo_id),
        Step("Done."),
    )
    said = stage.run(*_UNATTENDED[stage.client], "Work")
    expect(get_todo(stage.person, stage.todo_id).status == "completed", f"a completion: {said}")
    expect((stage.repository / "new.txt").exists(), "the edit")
    expect(read_note(stage.person, "findings").content == "It was empty.", "the note")
    expect(stage.state.activity == "ended", "the session to end with the client")
    return "claimed, edited, wrote a note and completed, with nobody asked"


def state(stage: Stage) -> str:
    terminal = _claim(stage)
    _start_long_command(stage, terminal)
    add_comment(stage.person, stage.todo_id, "Use the blue cart.")
    (stage.repository / "ended").touch()
    stage.until_state("idle", "Finished.")
    expect(stage.model.told.count("Use the blue cart.") == 1, "the comment, once, in mid-turn")
    seen = "a comment reached it in mid-turn"
    if stage.client != "gemini":
        seen += f", and woke it in {_wake(stage, 'Make it red.'):.1f} s"
    _start_long_command(stage, terminal)
    terminal.type(ESCAPE)
    seen += f"; Esc showed in {stage.until_state('idle'):.1f} s"
    if stage.client == "claude":
        _wake(stage, "Carry on after all.")
    if stage.client != "gemini":
        stage.script(Step(is_rate_limit=True))
        terminal.type("Go on", ENTER)
        stage.until("a rate limit", lambda: stage.state.is_rate_limited)
        seen += "; a rate limit showed"
    return seen


def permissions(stage: Stage) -> str:
    terminal, window = _claim(stage), Attention(stage.store.home)
    window.update(is_active=True)
    for name, allow in (("allowed", True), ("denied", False)):
        stage.script(stage.shell(f"sh -c 'touch {name}'", escalates=True), Step(f"It was {name}."))
        terminal.type("Go on", ENTER)
        request = stage.until_request()
        expect(request.use.subject == f"sh -c 'touch {name}'", f"the command, not {request.use}")
        answer_permission(stage.person, request.id, allow=allow)
        stage.until_state("idle", f"It was {name}.")
        expect((stage.repository / name).exists() == allow, f"the command to be {name}")
    stage.script(stage.shell("sh -c 'touch later'", escalates=True), Step("Finished."))
    terminal.type("Go on", ENTER)
    expect(stage.until_request().can_answer, "a request that the window can answer")
    window.update(is_active=False)
    stage.until_shown(PROMPTS[stage.client])
    terminal.type(ESCAPE)
    stage.until_state("idle")
    return "allowed and denied from the core; its own prompt took over when the person left"


def worktree(stage: Stage) -> str:
    terminal = _claim(stage)
    folder = stage.repository / ".claude" / "worktrees" / "cart"
    stage.script(
        Step(tool="EnterWorktree", arguments={"name": "cart"}),
        stage.solo("scratchpad_create", name="Plan", content="Steps"),
        stage.solo("scratchpad_export", scratchpad_id=1, path="plan.md"),
        stage.solo("todo_complete", todo_id=stage.todo_id),
        Step("Moved."),
    )
    terminal.type("Go on", ENTER)
    stage.until_state("idle", "Moved.")
    work = get_todo(stage.person, stage.todo_id).work
    expect(work and work.branch == "worktree-cart", f"the worktree's branch, not {work}")
    expect((folder / "plan.md").exists(), "the file in the worktree")
    return "files and the completion followed EnterWorktree"


def one_session(stage: Stage) -> str:
    terminal = _claim(stage)
    for command in {"claude": ("/branch", "/clear"), "gemini": ("/clear",)}[stage.client]:
        before = stage.state.conversation
        terminal.type(command, ENTER)
        stage.until("a new conversation", lambda: stage.state.conversation != before)  # noqa: B023
    stage.script(stage.shell(f"{SOLO} todo done {stage.todo_id}"), Step("Finished."))
    terminal.type("Go on", ENTER)
    stage.until_shown(PROMPTS[stage.client])
    terminal.type(ENTER)
    stage.until_state("idle", "Finished.")
    expect(f"You are {stage.client} (session 1)" in stage.model.told, "its session in the block")
    todo = get_todo(stage.person, stage.todo_id)
    expect(todo.status == "completed" and todo.work, "its shell to complete its claim, as it")
    return "one session through a new conversation, and in its shell"


def subagent(stage: Stage) -> str:
    terminal = _claim(stage)
    task = {"description": "Look", "prompt": "Look around", "subagent_type": "general-purpose"}
    stage.script(Step(tool="Agent", arguments=task))
    terminal.type("Go on", ENTER)
    stage.until("its block", lambda: "You are a subagent of" in "".join(stage.model.requests))
    stage.until_state("idle")
    return "a subagent got the block"


def sandbox(stage: Stage) -> str:
    terminal = _claim(stage)
    stage.script(stage.shell(f"{SOLO} todo done {stage.todo_id}"), Step("Finished."))
    terminal.type("Go on", ENTER)
    stage.until_state("idle", "Finished.")
    expect("Use the solo MCP tools" in stage.model.told, f"advice: {stage.model.told[-900:]}")
    return "a command in its sandbox said to use the tools"


def long_block(stage: Stage) -> str:
    pad = create_scratchpad(stage.person, "Rules", "中文" * 1400 + "\na > b")
    update_scratchpad(stage.person, pad.id, pinned=True)
    for number in range(20):
        create_scratchpad(stage.person, f"{number} {'文' * 90}", "Text")
        create_todo(stage.person, NewTodo(f"{number} {'中' * 90}"))
    _claim(stage)
    expect("中中" in stage.model.told and "Left out" in stage.model.told, "the block")
    expect("tokens truncated" not in stage.model.told, "no cut in the block")
    expect("&gt; " not in stage.model.told, "no escapes in the block")
    return "a long Chinese block arrived whole"


def _claim(stage: Stage) -> AgentTerminal:
    stage.connect()
    stage.script(stage.solo("todo_next"), Step("Claimed."))
    words = ["--prompt-interactive"] if stage.client == "gemini" else []
    terminal = stage.open_terminal([stage.client, *words, "Work"])
    stage.trust_hooks()
    stage.until_state("idle", "Claimed.")
    return terminal


def _start_long_command(stage: Stage, terminal: AgentTerminal) -> None:
    """With no window, the client's own prompt is in charge of it."""
    for name in ("began", "ended"):
        (stage.repository / name).unlink(missing_ok=True)
    stage.script(stage.shell(_LONG_COMMAND), Step("Finished."))
    terminal.type("Go on", ENTER)
    if stage.client != "codex":
        stage.until_shown(PROMPTS[stage.client])
        stage.until_state("needs_permission")
        terminal.type(ENTER)
    stage.until("the command to begin", (stage.repository / "began").exists)
    if stage.client != "gemini":
        stage.until_state("working")


def _wake(stage: Stage, comment: str) -> float:
    stage.script(Step(f"I read: {comment}"))
    began = time.monotonic()
    add_comment(stage.person, stage.todo_id, comment)
    stage.until_state("idle", f"I read: {comment}")
    expect(comment in stage.model.told, "the comment, in the turn that it began")
    return time.monotonic() - began
