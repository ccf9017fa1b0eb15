"""One run of a worker's agent: what has happened to it, and what its silence or its exit means."""

from dataclasses import dataclass, field

from solo_desktop.agents.endings import read_ending
from solo_desktop.core.inbox.messages import waiting_mail
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import get_session
from solo_desktop.core.sessions.resuming import session_scope
from solo_desktop.core.sessions.states import SessionState, state_of
from solo_desktop.core.sessions.waking import ask_to_wake
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work import progress
from solo_desktop.core.work.jobs import WorkerJob
from solo_desktop.core.work.line_comments import fenced
from solo_desktop.core.work.runs import load_run, pause_run
from solo_desktop.core.work.stages import AWAITS_MERGE
from solo_desktop.workers.running.launcher import AgentProcess

# How long one that has said it is done gets to finish its turn before the check begins: if its
# hooks say that it is still at it, and if it has no hooks.
LONGEST_TURN_SECONDS, SETTLE_SECONDS = 60.0, 2.0
# How long one that work has come back to may stay silent, before it is started again.
SILENCE_SECONDS = 20.0
_SHOWN_CHARACTERS = 1500


@dataclass
class RunningWorker:
    scope: Scope
    job: WorkerJob
    process: AgentProcess
    client: str
    state: SessionState
    # Since when it has been done, or blocked, and when the work last came back to it.
    done_at: float | None = None
    blocked_at: float | None = None
    called_at: float | None = None
    # It has been done, blocked or rate limited at some time, so its exit is no failure.
    has_paused: bool = False
    # It has waited on todos other than questions, whose code its worktree does not have.
    lacks_code: bool = False
    # The turns, each known by when it ended, that have had their snapshot or paused the run.
    saved_turn: float = 0.0
    limited_turns: set[float] = field(default_factory=set)
    was_woken: bool = False

    def follow(self, todo: TodoRow) -> None:
        """Take note of how its todo and its session stand now, and wake it if that is due."""
        scope, now = self.scope, self.scope.store.now()
        self.state = state_of(scope, self.state.session_id)
        is_done, is_limited = todo.stage in AWAITS_MERGE, self._waits_out_a_rate_limit()
        self.done_at = (self.done_at or now) if is_done else None
        self.blocked_at = (self.blocked_at or now) if todo.is_blocked else None
        if is_done or is_limited or todo.is_blocked:
            self.has_paused, self.called_at, self.was_woken = True, None, False
            blockers = todo_rows(scope, todo.waiting_on)
            self.lacks_code |= bool(todo.subtasks_left) or not all(b.is_question for b in blockers)
        elif self.has_paused and todo.stage == "working":
            self.called_at = self.called_at or now
            if self.state.activity == "idle" and not (self.was_woken or self.lacks_code):
                self.was_woken = True
                ask_to_wake(scope, self.state.session_id)
        if todo.stage != "working" or todo.is_blocked:
            return
        if self.state.wake == "unable" and self._has_messages():
            ask_to_wake(scope, self.state.session_id)
        if self.state.is_waking and (self.called_at or 0.0) <= self.state.since:
            # The person has replied to it.
            self.called_at = now

    @property
    def has_exited(self) -> bool:
        return self.process.exit_code() is not None

    @property
    def has_settled(self) -> bool:
        """It is unlikely to change more files."""
        patience = LONGEST_TURN_SECONDS if self.state.has_hooks else SETTLE_SECONDS
        return self.state.activity == "idle" or self._since(self.done_at) >= patience

    @property
    def has_unsaved_turn(self) -> bool:
        return self.state.activity == "idle" and self.state.since != self.saved_turn

    @property
    def may_await_an_answer(self) -> bool:
        """It has only just asked, so a `run` with nothing else to do gives it a while."""
        return self.blocked_at is not None and self._since(self.blocked_at) < SILENCE_SECONDS

    @property
    def needs_restart(self) -> bool:
        """The work has come back to it, but it lacks its blockers' code or cannot be woken."""
        if self.called_at is None or self.lacks_code:
            return self.called_at is not None
        if self.state.wake == "restart":
            return True
        if self.state.has_hooks:
            is_silent = self.state.activity == "idle" and self.state.since < self.called_at
        else:
            is_silent = get_session(self.scope, self.state.session_id).last_seen_at < self.called_at
        return is_silent and self._since(self.called_at) >= SILENCE_SECONDS

    def record_exit(self, *, has_terminal: bool) -> None:
        """Its process has ended. That matters only if it left the todo unfinished."""
        scope, job, code = self.scope, self.job, self.process.exit_code()
        output = self.process.last_output()
        ending = read_ending("" if has_terminal else self.client, output)
        words = fenced((ending.last_words or output)[-_SHOWN_CHARACTERS:]) if output else ""
        with scope.write():
            todo = progress.todo_at(scope, job, "working")
            if todo is None:
                return
            if ending.is_rate_limited:
                self._pause_for_rate_limit()
                progress.start_again(scope, job, "You met a rate limit. Carry on where you were.")
            elif todo.is_blocked or self.lacks_code:
                progress.start_again(scope, job, progress.WAS_BLOCKED)
            elif self.has_paused or self.needs_restart:
                progress.start_again(scope, job, "")
            elif ending.refused:
                cause = "The agent needs a permission that nobody could give without a window."
                progress.give_up(scope, job, f"{cause}\n{fenced(', '.join(ending.refused))}")
            elif has_terminal and code == 0 and self.state.has_hooks:
                # An agent with its own interface does not exit by itself: the person has quit it.
                progress.move(scope, job, ("working",), "stopped")
            else:
                cause = f"The agent exited with code {code}, and had not completed the todo."
                progress.fail_start(scope, job, f"{cause}\n{words}".strip())

    def _has_messages(self) -> bool:
        return waiting_mail(session_scope(self.scope, self.state.session_id)).has_messages

    def _waits_out_a_rate_limit(self) -> bool:
        if not (self.state.is_rate_limited and self.state.activity == "idle"):
            return False
        if self.state.since not in self.limited_turns:
            self.limited_turns.add(self.state.since)
            self._pause_for_rate_limit()
        return bool(load_run(self.scope).pause)

    def _pause_for_rate_limit(self) -> None:
        if not load_run(self.scope).pause:
            pause_run(self.scope, f"The agent on #{self.job.todo_id} met a rate limit.")

    def _since(self, moment: float | None) -> float:
        return 0.0 if moment is None else self.scope.store.now() - moment
