"""A place that the window can show: a view, and perhaps a record in it."""

from dataclasses import dataclass

from solo_desktop.core.urls import parse_url


@dataclass(frozen=True)
class Place:
    view: str
    record_id: int | None = None
    section: str | None = None
    """A scratchpad's heading, or a page of Settings."""
    project_id: int | None = None
    """None means the current project."""
    intent: str = ""
    """In the Agents view, "start" starts an agent on the todo `record_id`, and "shell" a shell
    in its worktree. "terminal" puts the cursor in the terminal of the session `record_id`. In
    Needs you, it says what `record_id` is the id of, if not a todo."""
    occurrence: int | None = None
    """Which of several headings with the name `section`."""


def place_of_link(url: str) -> Place:
    address = parse_url(url)
    view = "scratchpads" if address.kind == "scratchpad" else "todos"
    return Place(view, address.record_id, address.section or None, address.project_id)
