"""What happened to a record after each of the events that are being undone.

An undo visits events newest first. This goes back through the record's history alongside it, once,
since reading that history anew for each of 10,000 events would keep other writers waiting.
"""

from solo_desktop.core.history.events import Event
from solo_desktop.core.history.versions import splices_from
from solo_desktop.core.scope import RecordKind
from solo_desktop.markdown.lines import common_ends
from solo_desktop.markdown.merge import merge
from solo_desktop.store.sqlite import Db

_STATE_CHANGES = """
    SELECT min(ifnull(undoes, 0)) FROM events WHERE todo_id = ? AND id > ? AND id <= ?
        AND NOT undone
        AND coalesce(json_type(changes, '$.status'), json_type(changes, '$.in_review')) NOTNULL
"""


class LaterChanges:
    def __init__(
        self, db: Db, kind: RecordKind, record_id: int, oldest_id: int, newest_id: int
    ) -> None:
        """The events to undo lie between the two ids. Make it before any of them is undone."""
        self._db, self._record_id = db, record_id
        column = "body" if kind == "todo" else "content"
        # The text as it was just after the last of `_splices`.
        self._text: str = db.value(f"SELECT {column} FROM {kind}s WHERE id = ?", (record_id,))
        self._splices = list(splices_from(db, kind, record_id, oldest_id).items())
        # Of the changes of state after `_checked_to`: the lowest id that one undoes, or 0.
        self._checked_to, self._lowest_undone = newest_id, newest_id

    def text_without(self, event: Event, current: str) -> str | None:
        """`current` without the event's change. None if later changes edited the same lines."""
        after = self._text
        while self._splices and self._splices[-1][0] >= event.id:
            _, splice = self._splices.pop()
            after, self._text = self._text, splice.revert(self._text)
        # Merging whole texts would be slow for long ones, so leave out the lines before any change.
        same = min(common_ends(after, current)[0], common_ends(after, self._text)[0])
        start = after.rfind("\n", 0, max(same - 1, 0)) + 1
        merged = merge(after[start:], current[start:], self._text[start:])
        return None if merged is None else after[:start] + merged

    def change_state(self, event: Event) -> bool:
        """Whether a todo's status or review changed later. A change and its undo cancel out."""
        lowest = self._db.value(_STATE_CHANGES, (self._record_id, event.id, self._checked_to))
        self._checked_to = event.id
        if lowest is not None:
            self._lowest_undone = min(self._lowest_undone, lowest)
        return self._lowest_undone < event.id
