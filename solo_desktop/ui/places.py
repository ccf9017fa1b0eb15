"""Where the window can be."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    view: str
    record_id: int | None = None
    section: str | None = None
    """A scratchpad's heading, or a page of Settings."""
    project_id: int | None = None
    """None stays in the current project."""
    intent: str = ""
    """In the Agents view, "start" starts an agent on the todo `record_id`."""
