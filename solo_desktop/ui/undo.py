"""Undo and redo for the person's own actions in the window."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.errors import SoloError
from solo_desktop.ui.background.threads import Job
from solo_desktop.ui.views.services import Services

# The undo rules import most of the core, so they are imported at first use, not at start-up.
if TYPE_CHECKING:
    from solo_desktop.core.undo.undoing import Outcome

T = TypeVar("T")
DEPTH = 200


class UndoStep(NamedTuple):
    label: str
    event_ids: list[int]
    # For a step that no event can take back, such as a merge, and that has no redo. It runs on
    # the GUI thread.
    take_back: Callable[[], object] | None = None


class ActionUndoStack(QObject):
    """Only the writer thread touches the steps, so an undo always follows the write before it."""

    _recorded = Signal(object)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._done: deque[UndoStep] = deque(maxlen=DEPTH)
        self._undone: deque[UndoStep] = deque(maxlen=DEPTH)
        self._recorded.connect(self._offer_undo, Qt.ConnectionType.QueuedConnection)

    def record(self, work: Callable[[], T], label: str | Callable[[T], str], quiet: bool) -> T:
        from solo_desktop.core.undo.undoing import recording

        with recording(self._services.store) as event_ids:
            result = work()
        if event_ids:
            done = label if isinstance(label, str) else label(result)
            self._push(UndoStep(done, event_ids), quiet)
        return result

    def add(self, label: str, take_back: Callable[[], object]) -> None:
        work = partial(self._push, UndoStep(label, [], take_back), quiet=False)
        self._services.write(Job(work, None, None, self))

    def undo(self, step: UndoStep | None = None) -> None:
        """With no step given, it undoes the latest."""
        work = partial(self._reverse, self._done, self._undone, step)
        self._services.write(Job(work, partial(self._report, "undo", "Undone"), None, self))

    def redo(self) -> None:
        work = partial(self._reverse, self._undone, self._done, None)
        self._services.write(Job(work, partial(self._report, "redo", "Redone"), None, self))

    def _push(self, step: UndoStep, quiet: bool) -> None:
        self._done.append(step)
        self._undone.clear()
        if not quiet:
            self._recorded.emit(step)

    def _offer_undo(self, step: UndoStep) -> None:
        self._services.toast(step.label, ("Undo", partial(self.undo, step)))

    def _reverse(
        self, source: deque[UndoStep], target: deque[UndoStep], step: UndoStep | None
    ) -> tuple[UndoStep, "Outcome"] | None:
        from solo_desktop.core.undo.undoing import undo_events

        step = step or (source[-1] if source else None)
        if step is None or step not in source:
            return None
        outcome = undo_events(Scope(self._services.store, UNREGISTERED), step.event_ids)
        source.remove(step)
        if outcome.event_ids:
            target.append(UndoStep(step.label, outcome.event_ids))
        return step, outcome

    def _report(self, verb: str, done: str, result: tuple[UndoStep, "Outcome"] | None) -> None:
        if result is None:
            self._services.toast(f"Nothing to {verb}")
            return
        step, outcome = result
        if step.take_back:
            step.take_back()
        elif outcome.kept:
            lead = f"{done} in part" if outcome.undone else f"Not {done.lower()}"
            self._services.show_error(SoloError("conflict", f"{lead}. {outcome.kept[0].reason}"))
        elif outcome.undone:
            self._services.toast(f"{done}: {step.label}")
        else:
            self._services.toast(f"Nothing is left to {verb} of: {step.label}")
