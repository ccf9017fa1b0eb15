"""Undo for the person's own typing. Qt's stack would also take back what an agent wrote."""

from solo_desktop.ui.document.offsets import Splice

MOST_STEPS = 1000


class UndoStack:
    """Both stacks hold edits to apply; the top one fits the text as it is now."""

    def __init__(self) -> None:
        self._undo: list[Splice] = []
        self._redo: list[Splice] = []
        self._may_join = False

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def record(self, edit: Splice) -> None:
        is_keystroke = len(edit.added) + len(edit.removed) == 1
        joined = _joined(self._undo[-1].inverse(), edit) if self._may_join else None
        if joined and is_keystroke:
            self._undo[-1] = joined.inverse()
        else:
            self._undo = [*self._undo[1 - MOST_STEPS :], edit.inverse()]
        self._may_join = is_keystroke
        self._redo.clear()

    def undo(self) -> Splice | None:
        return self._move(self._undo, self._redo)

    def redo(self) -> Splice | None:
        return self._move(self._redo, self._undo)

    def make_room_for(self, outside: Splice) -> None:
        """Keep the steps true to the text after someone else's edit."""
        self._undo = _rebased(self._undo, outside)
        self._redo = _rebased(self._redo, outside)
        self._may_join = self._may_join and bool(self._undo)

    def _move(self, source: list[Splice], target: list[Splice]) -> Splice | None:
        self._may_join = False
        if not source:
            return None
        target.append(source[-1].inverse())
        return source.pop()


def _joined(last: Splice, edit: Splice) -> Splice | None:
    """A word being typed, or a run of deletions, is one step."""
    if not last.removed and not edit.removed and edit.start == last.start + len(last.added):
        starts_word = last.added[-1].isspace() and not edit.added.isspace()
        return None if starts_word else Splice(last.start, "", last.added + edit.added)
    if not last.added and not edit.added and edit.end == last.start:
        return Splice(edit.start, edit.removed + last.removed, "")
    if not last.added and not edit.added and edit.start == last.start:
        return Splice(edit.start, last.removed + edit.removed, "")
    return None


def _rebased(steps: list[Splice], outside: Splice) -> list[Splice]:
    """A step that the edit overlaps can no longer be taken, nor can those beneath it."""
    kept = []
    for step in reversed(steps):
        if step.end <= outside.start:
            kept.append(step)
            outside = outside._replace(start=outside.start + step.growth)
        elif step.start >= outside.end:
            kept.append(step._replace(start=step.start + outside.growth))
        else:
            break
    return kept[::-1]
