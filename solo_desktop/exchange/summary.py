"""An import in words, the same on the command line and in the window."""

from solo_desktop.core.bundles.planning import Plan
from solo_desktop.core.bundles.ties import BLOCKER, PARENT


def counts(plan: Plan) -> dict[str, int]:
    return {
        "todos": len(plan.todos),
        "subtasks": sum(tie.field == PARENT for tie in plan.ties),
        "scratchpads": len(plan.scratchpads),
        "comments": sum(len(todo.comments) for todo in plan.todos),
        "blockers": sum(tie.field == BLOCKER for tie in plan.ties),
        "links": sum(len(todo.links) for todo in plan.todos),
    }


def counted(**numbers: int) -> str:
    """Such as `9 todos, 1 scratchpad and 3 comments`. Give each word in the plural."""
    parts = [f"{n:,} {word if n > 1 else word[:-1]}" for word, n in numbers.items() if n]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"


def summary(plan: Plan, verb: str) -> str:
    numbers = counts(plan)
    subtasks = numbers.pop("subtasks")
    sentence = f"{verb} {counted(**numbers)} from {plan.origin}."
    if subtasks:
        sentence += f" That includes {counted(subtasks=subtasks)}."
    if not plan.present:
        return sentence
    return f"{sentence} The project already has {len(plan.present):,} of its records."
