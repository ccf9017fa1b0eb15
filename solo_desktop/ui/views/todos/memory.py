"""What the Todos view remembers for each project across a restart: its filters and its folds."""

import json
from typing import Any

from solo_desktop.core.todos.arranging.model import GROUPINGS, Arrangement, Folds
from solo_desktop.core.todos.listing import TodoFilter
from solo_desktop.core.todos.model import PRIORITIES
from solo_desktop.ui.shell.state import WindowState

_SWITCHES = (
    "ready",
    "is_blocked",
    "snoozed",
    "answered_questions",
    "with_worker",
    "in_review",
    "unmerged",
)


class ViewMemory:
    """The file can be edited or damaged, so whatever in it makes no sense is ignored."""

    def __init__(self, state: WindowState, project_id: int) -> None:
        self._state, self._prefix = state, f"todos/{project_id}"

    def filter(self) -> TodoFilter:
        kept = self._read("filter")
        switches: dict[str, Any] = {name: True for name in _SWITCHES if kept.get(name) is True}
        return TodoFilter(
            priority=kept["priority"] if kept.get("priority") in PRIORITIES else None,
            tags=tuple(tag for tag in _listed(kept, "tags") if isinstance(tag, str)),
            assignee=kept["assignee"] if isinstance(kept.get("assignee"), int) else None,
            **switches,
        )

    def keep_filter(self, wanted: TodoFilter) -> None:
        """Without the search, which is for the moment."""
        names = (*_SWITCHES, "priority", "tags", "assignee")
        self._write("filter", {name: getattr(wanted, name) for name in names})

    def arrangement(self) -> Arrangement:
        kept = {"collapsed": ["completed"]} | self._read("list")
        exceptions = (each for each in _listed(kept, "fold_exceptions") if isinstance(each, int))
        return Arrangement(
            next((each for each in GROUPINGS if each == kept.get("grouping")), "status"),
            is_nested=True,
            collapsed=frozenset(map(str, _listed(kept, "collapsed"))),
            folds=Folds(bool(kept.get("all_folded")), frozenset(exceptions)),
        )

    def keep_arrangement(self, arrangement: Arrangement) -> None:
        kept = {
            "grouping": arrangement.grouping,
            "collapsed": sorted(arrangement.collapsed),
            "all_folded": arrangement.folds.all_folded,
            "fold_exceptions": sorted(arrangement.folds.exceptions),
        }
        self._write("list", kept)

    def _read(self, name: str) -> dict[str, Any]:
        try:
            kept = json.loads(str(self._state.value(f"{self._prefix}/{name}")))
        except ValueError:
            return {}
        return kept if isinstance(kept, dict) else {}

    def _write(self, name: str, values: dict[str, Any]) -> None:
        self._state.set_value(f"{self._prefix}/{name}", json.dumps(values))


def _listed(kept: dict[str, Any], name: str) -> list[object]:
    values = kept.get(name)
    return values if isinstance(values, list) else []
