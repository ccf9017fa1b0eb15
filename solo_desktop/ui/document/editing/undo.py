"""Undo for the person's own typing. Qt's stack would also take back what an agent wrote."""

from solo_desktop.ui.document.editing.replacement import Replacement

MOST_STEPS = 1000


class UndoStack:
    """Both stacks hold edits to apply; the top one fits the text as it is now."""

    def __init__(self) -> None:
        self._undo: list[Replacement] = []
        self._redo: list[Replacement] = []
        self._may_join = False

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def record(self, edit: Replacement) -> None:
        is_keystroke = len(edit.added) + len(edit.removed) == 1
        joined = _joined(self._undo[-1].inverse(), edit) if self._may_join else None
        if joined and is_keystroke:
            self._undo[-1] = joined.inverse()
        else:
            self._undo = [*self._undo[1 - MOST_STEPS :], edit.inverse()]
        self._may_join = is_keystroke
        self._redo.clear()

    def undo(self) -> Replacement | None:
        return self._move(self._undo, self._redo)

    def redo(self) -> Replacement | None:
        return self._move(self._redo, self._undo)

    def make_room_for(self, outside: Replacement) -> None:
        """Shift the steps, so that they still fit the text after someone else's edit."""
        self._undo = _rebased(self._undo, outside)
        self._redo = _rebased(self._redo, outside)
        self._may_join = self._may_join and bool(self._undo)

    def _move(self, source: list[Replacement], target: list[Replacement]) -> Replacement | None:
        self._may_join = False
        if not source:
            return None
        target.append(source[-1].inverse())
        return source.pop()


def _joined(last: Replacement, edit: Replacement) -> Replacement | None:
    """A word being typed, or a run of deletions, is one step."""
    if not last.removed and not edit.removed and edit.start == last.start + len(last.added):
        starts_word = last.added[-1].isspace() and not edit.added.isspace()
        return None if starts_word else Replacement(last.start, "", last.added + edit.added)
    if not last.added and not edit.added and edit.end == last.start:
        return Replacement(edit.start, edit.removed + last.removed, "")
    if not last.added and not edit.added and edit.start == last.start:
        return Replacement(edit.start, last.removed + edit.removed, "")
    return None


def _rebased(steps: list[Replacement], outside: Replacement) -> list[Replacement]:
    """The steps, shifted. One that the edit overlaps is dropped, with all those beneath it."""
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
