"""Where a todo stands on its way through a worker. A todo that no worker has has no stage.

queued ─> starting ─> working ─> checking ─> review ─> merging ─> (completed)
              ^                     │           │
              └────── waiting <─────┴───────────┘
"""

from typing import Literal

Stage = Literal[
    "queued",
    "starting",
    "working",
    # Its worker is not running, and starts again once the todo is unblocked and a place is free.
    "waiting",
    "checking",
    "review",
    # The person has approved it.
    "merging",
    # It passed, but something in the person's checkout is in the way. The runner keeps trying.
    "held",
    # The runner has given up on it.
    "stuck",
    # The person stopped this worker. Only they start it again.
    "stopped",
    # It was stopped together with the run, and goes on with the next run.
    "halted",
]
STAGE_LABELS: dict[Stage, str] = {
    "queued": "Queued",
    "starting": "Starting",
    "working": "Working",
    "waiting": "Waiting",
    "checking": "Checking",
    "review": "In review",
    "merging": "Merging",
    "held": "Merge held up",
    "stuck": "Needs you",
    "stopped": "Stopped",
    "halted": "Stopped with the run",
}
# The worker has the todo, and has not yet said that it is done.
WITH_WORKER: tuple[Stage, ...] = ("starting", "working", "waiting")
# The worker has said so, and the work is on its way to the target branch.
LANDING: tuple[Stage, ...] = ("checking", "merging", "held")
AWAITS_MERGE: tuple[Stage, ...] = ("review", *LANDING)
# It can be stopped.
UNDER_WAY: tuple[Stage, ...] = ("queued", *WITH_WORKER, *LANDING)
# Nothing happens until the person acts.
AT_REST: tuple[Stage, ...] = ("stuck", "stopped", "halted")
AWAITS_PERSON: tuple[Stage, ...] = ("review", "held", *AT_REST)


def is_reserved(stage: Stage | None) -> bool:
    """It has a worker, and perhaps that worker's unmerged code, so no other agent may take it."""
    return stage not in (None, "queued")
