"""How long work says how far it has come."""

from collections.abc import Callable

# Called with the steps done and the steps in all. It may raise to abandon the work.
Progress = Callable[[int, int], None]


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody is watching."""
