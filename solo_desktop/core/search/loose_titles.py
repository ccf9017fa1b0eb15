"""Titles by the beginnings of their words, as `csvexp` finds "CSV export plan"."""

import re

from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import visible
from solo_desktop.core.search.hits import Hit
from solo_desktop.core.todos.model import STATUSES
from solo_desktop.store.index.folding import fold

_SHORTEST, _LONGEST, _MOST_COMPARED = 3, 24, 2000


def loosely_titled(scope: Scope, query: str, most: int) -> list[Hit]:
    """The shortest title first. SQLite first keeps those that hold the letters in that order."""
    letters = "".join(filter(str.isalnum, fold(query)))
    if not _SHORTEST <= len(letters) <= _LONGEST:
        return []
    values = (f"%{'%'.join(letters)}%", _MOST_COMPARED)
    with scope.read() as db:
        todos = db.rows(
            f"SELECT id, title, status FROM todos WHERE +project_id = {scope.project_id:d} "
            "AND deleted_at IS NULL AND title LIKE ? ORDER BY id DESC LIMIT ?",
            values,
        )
        pads = db.rows(
            f"SELECT id, name FROM scratchpads s WHERE {visible(scope, indexed=True)} "
            "AND name LIKE ? ORDER BY updated_at DESC LIMIT ?",
            values,
        )
    hits = [Hit("scratchpad", pad_id, name) for pad_id, name in pads]
    hits += [Hit("todo", id_, title, todo_id=id_, status=STATUSES[s]) for id_, title, s in todos]
    found = [hit for hit in hits if _abbreviates(letters, hit.title)]
    return sorted(found, key=lambda hit: len(hit.title))[:most]


def _abbreviates(letters: str, title: str) -> bool:
    """Whether the letters are the beginnings of some of the title's words, in their order."""
    words = re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)))
    covered = {0}
    for word in words:
        covered |= {
            start + length
            for start in covered
            for length in range(1, len(word) + 1)
            if letters.startswith(word[:length], start)
        }
    return len(letters) in covered
