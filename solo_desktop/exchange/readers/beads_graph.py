"""How Beads' issues are related, and which of them `bd ready` holds back."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.wording import Standing, standing_of, status_word

_BLOCKING = ("", "blocks", "conditional-blocks")
_PARENT = "parent-child"
# `bd ready` never lists an issue that has one of these flags, or is of one of these types.
_NOT_WORK_FLAGS = ("pinned", "ephemeral", "is_template")
_NOT_WORK_TYPES = ("agent", "gate", "merge-request", "message", "molecule", "rig", "role")


class Relations(NamedTuple):
    """The ids that an issue names."""

    blockers: list[str]
    parent: str
    duplicate_of: str
    discovered_from: str
    # Those that have no field here, by their type.
    others: dict[str, list[str]]


class IssueGraph:
    def __init__(self, issues: Sequence[Fields]) -> None:
        self._statuses = {issue.required("id"): _status(issue) for issue in issues}
        self._children: dict[str, list[str]] = defaultdict(list)
        for issue in issues:
            for edge in issue.records("dependencies"):
                if _type(edge) == _PARENT:
                    self._children[_target(edge)].append(issue.required("id"))

    def standing(self, issue: Fields) -> Standing:
        """What `bd ready` would leave out goes to Backlog, unless it has to wait here anyway."""
        standing = standing_of(_status(issue), issue.word("priority"), if_unknown="backlog")
        if standing.status not in ("open", "backlog"):
            return standing
        if issue.time("defer_until") is None:
            # A date that is left unread is too far away to be kept as one.
            if _status(issue) == "deferred" or "defer_until" in issue.unread():
                return standing._replace(status="backlog")
        elif _status(issue) == "deferred":
            standing = standing._replace(status="open")
        is_work = issue.word("issue_type").lower() not in _NOT_WORK_TYPES and not any(
            issue.values.get(flag) for flag in _NOT_WORK_FLAGS
        )
        # In Backlog it would hold back its children, which in Beads only a deferred issue does.
        children = self._children.get(issue.word("id"), [])
        has_work_left = any(self._statuses[child] != "closed" for child in children)
        stays_open = has_work_left or (is_work and standing.status == "open")
        return standing._replace(status="open" if stays_open else "backlog")

    def relations(self, issue: Fields) -> Relations:
        blockers, others = [], defaultdict(list)
        for edge in issue.records("dependencies"):
            if _type(edge) in _BLOCKING and self._statuses.get(_target(edge)) != "pinned":
                blockers.append(_target(edge))
                continue
            others[_type(edge) or "blocks"].append(_target(edge))
            if _type(edge) == "waits-for":
                blockers += [each for each in self._awaited(edge) if each != issue.word("id")]

        def first(kind: str) -> str:
            return others[kind].pop(0) if others.get(kind) else ""

        duplicate_of = first("duplicates") if _status(issue) == "closed" else ""
        return Relations(blockers, first(_PARENT), duplicate_of, first("discovered-from"), others)

    def _awaited(self, edge: Fields) -> list[str]:
        """`waits-for` waits on an issue's children: on all of them, or on the first to close."""
        options, children = _options(edge), self._children.get(_target(edge), [])
        closed = [child for child in children if self._statuses[child] == "closed"]
        awaited = (closed or children) if options.get("gate") == "any-children" else children
        if options.get("also_blocks") in (True, "true"):
            awaited = [*awaited, _target(edge)]
        return [each for each in awaited if self._statuses.get(each) != "pinned"]


def _status(issue: Fields) -> str:
    return status_word(issue.word("status"))


def _type(edge: Fields) -> str:
    return edge.word("type").lower()


def _target(edge: Fields) -> str:
    return edge.required("depends_on_id")


def _options(edge: Fields) -> dict[str, object]:
    """An edge's `metadata`, which is JSON inside a string."""
    options = edge.values.get("metadata")
    with suppress(ValueError):
        options = json.loads(options) if isinstance(options, str) else options
    return options if isinstance(options, dict) else {}
