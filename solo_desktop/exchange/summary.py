"""An import in words, the same on the command line and in the window."""

from solo_desktop.core.bundles.planning import Plan


def counts(plan: Plan) -> dict[str, int]:
    return {
        "todos": len(plan.todos),
        "scratchpads": len(plan.scratchpads),
        "comments": sum(len(todo.comments) for todo in plan.todos),
        "blockers": len(plan.blockers),
        "links": sum(len(todo.links) for todo in plan.todos),
    }


def counted(**numbers: int) -> str:
    """Such as `9 todos, 1 scratchpad and 3 comments`. Give each word in the plural."""
    parts = [f"{n:,} {word if n > 1 else word[:-1]}" for word, n in numbers.items() if n]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"


def summary(plan: Plan, verb: str) -> str:
    sentence = f"{verb} {counted(**counts(plan))} from {plan.origin}."
    if not plan.present:
        return sentence
    return f"{sentence} The project already has {len(plan.present):,} of its records."
