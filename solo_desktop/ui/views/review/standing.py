"""Where a todo's work stands, in words."""

from typing import NamedTuple

from solo_desktop.core.work.reviewing import Review
from solo_desktop.core.work.stages import STAGE_LABELS, is_reserved
from solo_desktop.markdown.inline import plain
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.review import actions
from solo_desktop.ui.widgets.banner import Tone
from solo_desktop.ui.wording import counted
from solo_desktop.workers.reading import WorkFacts


class WorkStanding(NamedTuple):
    title: str
    text: str
    tone: Tone = "info"
    offer: Action | None = None


OUTDATED = WorkStanding(
    "The work has changed.",
    "You are reading it as it was when you opened it.",
    "warning",
    actions.LATEST,
)


def standing_of(review: Review, facts: WorkFacts | None, is_merging: bool) -> WorkStanding | None:
    """None for an ordinary review, which needs no remark."""
    todo, job = review.todo, review.job
    target = facts.target if facts else "the target"
    if todo.stage == "merging" or is_merging:
        return WorkStanding("Approved.", _progress(review, target))
    if review.cause:
        title = STAGE_LABELS[todo.stage] if todo.stage and not todo.in_review else "Take a look"
        return WorkStanding(f"{title}.", plain(review.cause.partition("\n")[0]), "warning")
    if review.has_merge and todo.work:
        text = f"It is on {todo.work.branch} as {todo.work.commit[:7]}."
        return WorkStanding("Merged.", text, offer=actions.UNDO_MERGE)
    if review.is_discarded:
        return WorkStanding("Discarded.", "This is its last snapshot.", offer=actions.UNDO_DISCARD)
    if job and job.outcome == "reverted":
        return WorkStanding("Reverted.", f"This was merged, and then taken off {target} again.")
    if todo.is_unmerged:
        return WorkStanding(
            "Not merged.", f"It is completed, but its code is not on {target}.", "warning"
        )
    if facts and not facts.job and todo.in_review and facts.can_merge and facts.uncommitted:
        edited = counted(len(facts.uncommitted), "file")
        return WorkStanding(
            "Only commits are merged.",
            f"Uncommitted edits to {edited} would stay behind.",
            "warning",
        )
    if facts and not facts.job and facts.branch == facts.target and todo.status != "completed":
        return WorkStanding(
            "Shared checkout.",
            f"Everything that changed on {target} since the claim is shown, whoever changed it.",
        )
    return None


def _progress(review: Review, target: str) -> str:
    check = review.job.last_check if review.job else None
    if check and check.command and not check.ending:
        return f"Running {check.command} with the latest {target} merged in…"
    if review.check_command and not is_reserved(review.todo.stage):
        return f"Running {review.check_command} on the merged result, then merging into {target}…"
    return f"Merging into {target}…"
