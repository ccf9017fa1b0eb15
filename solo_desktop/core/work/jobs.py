"""A job: one worker's attempt at one todo, with its worktree and branch.

The todo's stage says where the job stands. A todo has at most one open job.
"""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.errors import SoloError

# Empty while the job is open. `unmerged` was approved without merging.
JobOutcome = Literal["", "merged", "unmerged", "discarded", "reverted"]


class CheckResult(NamedTuple):
    command: str
    tree: str
    passed: bool = False
    # Such as `exited with code 1`. Empty while it runs.
    ending: str = ""
    output: str = ""
    # The files that it wrote and git does not ignore. They were put back as they had been.
    wrote: Sequence[str] = ()


class WorkerJob(NamedTuple):
    id: int
    project_id: int
    todo_id: int
    # Its session's key, which also names its process trees and its snapshots.
    key: str
    # A key of AGENT_TITLES. Empty until it starts, unless one was asked for.
    agent: str = ""
    # The person asked for this very todo, so no rule about who made or has it holds it back.
    by_person: bool = False
    # These are empty until a place has been chosen.
    folder: str = ""
    branch: str = ""
    target: str = ""
    # The latest commit of the target that the branch was started from or has merged in.
    base: str = ""
    port: int = 0
    is_set_up: bool = False
    launches: int = 0
    failed_starts: int = 0
    returned_checks: int = 0
    # The files that an approval covers: those that the person was last shown.
    shown_tree: str = ""
    # The commit meant for the target. It is recorded before the target moves.
    landing: str = ""
    outcome: JobOutcome = ""
    # Its worktree and branch are gone. Its snapshots stay.
    is_removed: bool = False
    kept_because: str = ""
    # Why it needs the person, or why its worker is started again.
    reason: str = ""
    last_check: CheckResult | None = None
    # By path: a digest of each file from .worktreeinclude, and a stamp of each that set-up made.
    copied: Mapping[str, str] = {}
    set_up_files: Mapping[str, str] = {}

    @property
    def snapshot_ref(self) -> str:
        return f"refs/solo/snapshots/{self.todo_id}-{self.key[:8]}"


_AS_JSON = ("last_check", "copied", "set_up_files")
_FLAGS = ("by_person", "is_set_up", "is_removed")


def select_jobs(scope: Scope, condition: str, *values: object) -> list[WorkerJob]:
    """Oldest first."""
    with scope.read() as db:
        sql = f"SELECT * FROM jobs WHERE project_id = ? AND {condition} ORDER BY id"
        rows = db.records(sql, (scope.project_id, *values))
    for row in rows:
        row |= {name: json.loads(row[name]) for name in _AS_JSON}
        row |= {name: bool(row[name]) for name in _FLAGS}
        row["last_check"] = row["last_check"] and CheckResult(*row["last_check"])
    return [WorkerJob(**row) for row in rows]


def jobs_on_disk(scope: Scope) -> list[WorkerJob]:
    """The open ones, and the finished ones whose worktree has not been removed."""
    return select_jobs(scope, "NOT is_removed")


def latest_job(scope: Scope, todo_id: int) -> WorkerJob | None:
    return next(reversed(select_jobs(scope, "todo_id = ?", todo_id)), None)


def open_job(scope: Scope, todo_id: int) -> WorkerJob | None:
    return next(iter(select_jobs(scope, "todo_id = ? AND outcome = ''", todo_id)), None)


def current(scope: Scope, job: WorkerJob) -> WorkerJob:
    """As it is stored now."""
    return next(iter(select_jobs(scope, "id = ?", job.id)), job)


def job_of_session(scope: Scope, session_id: int) -> WorkerJob | None:
    """The job for which it was started, if it is a worker."""
    condition = "key = (SELECT key FROM sessions WHERE id = ?)"
    return next(iter(select_jobs(scope, condition, session_id)), None)


def job_of_caller(scope: Scope) -> WorkerJob | None:
    return job_of_session(scope, scope.actor.session_id)


def require_job(scope: Scope, todo_id: int) -> WorkerJob:
    job = open_job(scope, todo_id)
    if job is None:
        raise SoloError("invalid", f"No worker has #{todo_id}. Look at it again.")
    return job


def session_id_of(scope: Scope, job: WorkerJob) -> int | None:
    """None before its first start."""
    with scope.read() as db:
        sql = "SELECT id FROM sessions WHERE project_id = ? AND key = ?"
        session_id: int | None = db.value(sql, (job.project_id, job.key))
        return session_id


def ensure_job(scope: Scope, todo_id: int) -> WorkerJob:
    with scope.write() as db:
        if job := open_job(scope, todo_id):
            return job
        job = WorkerJob(0, scope.project_id, todo_id, os.urandom(12).hex())
        columns = _columns(job)
        del columns["id"]
        return job._replace(id=db.insert("jobs", **columns))


def save_job(scope: Scope, job: WorkerJob, wanted: WorkerJob) -> WorkerJob:
    """Only what differs is written, so another thread's change to another field stands."""
    before = _columns(job)
    changed = {name: value for name, value in _columns(wanted).items() if value != before[name]}
    if not changed:
        return wanted
    with scope.write() as db:
        db.update("jobs", job.id, **changed)
        return current(scope, wanted)


def ports_in_use(scope: Scope) -> list[int]:
    """The first port of each worker, in every project."""
    with scope.read() as db:
        return db.column("SELECT port FROM jobs WHERE NOT is_removed AND outcome = ''")


def files_checks_write(scope: Scope) -> set[str]:
    """Those that the project's check has lately been seen to write, such as a coverage report."""
    with scope.read() as db:
        sql = "SELECT last_check FROM jobs WHERE project_id = ? ORDER BY id DESC LIMIT 20"
        checks = filter(None, map(json.loads, db.column(sql, (scope.project_id,))))
    return {path for check in checks for path in CheckResult(*check).wrote}


def _columns(job: WorkerJob) -> dict[str, object]:
    return job._asdict() | {name: json.dumps(getattr(job, name)) for name in _AS_JSON}
