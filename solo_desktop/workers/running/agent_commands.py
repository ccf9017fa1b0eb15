"""The command line that starts, or starts again, a worker's agent."""

from pathlib import Path

from solo_desktop.agents import worker_launch
from solo_desktop.agents.command import own_command
from solo_desktop.agents.launch import Launch, launch_of
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import load_settings
from solo_desktop.core.work.jobs import WorkerJob

SCRIPTED = "scripted"
WORKER_AGENTS = (*worker_launch.WORKER_AGENTS, SCRIPTED)


def require_agent(scope: Scope, agent: str) -> None:
    if agent != SCRIPTED:
        worker_launch.require_agent(scope, agent, _arguments(scope, agent))


def plan_agent(
    scope: Scope, job: WorkerJob, session_id: int, folder: Path, *, has_terminal: bool
) -> Launch:
    if job.agent == SCRIPTED:
        words = [*own_command(), "scripted-agent"]
        return launch_of(SCRIPTED, words, scope.store.home, job.key, has_prompt=False)
    arguments = _arguments(scope, job.agent)
    start = worker_launch.WorkerStart(
        job.agent, session_id, _prompt(job), folder, has_terminal, arguments
    )
    return worker_launch.plan_worker(scope, start)


def _arguments(scope: Scope, agent: str) -> str:
    settings = load_settings(scope.store)
    return {
        "claude": settings.claude_arguments,
        "codex": settings.codex_arguments,
        "gemini": settings.gemini_arguments,
    }.get(agent, "")


def _prompt(job: WorkerJob) -> str:
    return (
        f"You are the worker for Solo Desktop todo {job.todo_id}. Call the solo tool todo_next for "
        "its brief, even if you have read it before, and follow it. Call todo_complete once the "
        "work is verified."
    )
