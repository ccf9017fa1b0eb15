"""Asking git about one todo's work, and asking again while it may be changing."""

import time
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.reviewing import Review
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.workers.git.changes import CodeChange, read_change
from solo_desktop.workers.reading import (
    WorkFacts,
    as_it_would_merge,
    change_since_send_back,
    read_work,
)

POLL_SECONDS = 4.0
# In a large repository, git gets at most about a tenth of the time.
_REST_FACTOR = 10


class WorkReading(NamedTuple):
    facts: WorkFacts | None = None
    # What else can be shown in place of `facts.change`: "since" it was sent back, and the
    # "uncommitted" edits that a merge would leave behind.
    comparisons: Mapping[str, CodeChange] = {}
    # Why there are no facts.
    problem: str = ""


class WorkReader(QObject):
    """An agent's edits make no event, so it looks from time to time while its widget shows."""

    arrived = Signal(object)

    def __init__(self, context: ViewContext, widget: QWidget) -> None:
        super().__init__(widget)
        self._context, self._widget = context, widget
        self._review: Review | None = None
        # Raised at each request, so that an answer to an earlier one is dropped.
        self._requests = 0
        self._is_reading = False
        self._poll = QTimer(self, singleShot=True)
        self._poll.timeout.connect(self._look_again)

    def follow(self, review: Review | None) -> None:
        """Call it each time that the review is loaded. Git is asked only if the work moved on."""
        has_moved = _standing(review) != _standing(self._review)
        self._review = review
        if has_moved:
            self.read()

    def read(self) -> None:
        self._requests += 1
        if self._review and not self._review.has_work:
            self.arrived.emit(WorkReading(problem="No agent has worked on it in a git checkout."))
        elif self._review and not self._is_reading:
            self._is_reading, todo = True, self._review.todo
            work = partial(_read, Scope(self._context.store, todo.project_id), todo)
            self._context.run_slow(
                self, work, partial(self._take, self._requests, time.monotonic())
            )

    def _take(self, request: int, started: float, reading: WorkReading) -> None:
        self._is_reading = False
        if request != self._requests:
            self.read()
            return
        self.arrived.emit(reading)
        rest = max(POLL_SECONDS, _REST_FACTOR * (time.monotonic() - started))
        self._poll.start(int(rest * 1000))

    def _look_again(self) -> None:
        todo = self._review and self._review.todo
        if todo is None or (todo.status == "completed" and not todo.is_unmerged):
            return
        if self._widget.isVisible() and not self._is_reading:
            self.read()
        else:
            self._poll.start()


def _standing(review: Review | None) -> object:
    if review is None:
        return None
    todo, job = review.todo, review.job
    return (
        todo.id,
        todo.status,
        todo.stage,
        todo.work,
        todo.is_unmerged,
        review.has_work,
        job and job.outcome,
    )


def _read(scope: Scope, todo: Todo) -> WorkReading:
    try:
        whole = read_work(scope, todo.id)
        facts = as_it_would_merge(todo, whole)
        comparisons = {}
        if since := change_since_send_back(facts):
            comparisons["since"] = since
        if facts is not whole:
            comparisons["uncommitted"] = read_change(
                whole.change.git, whole.head, whole.change.tree
            )
        return WorkReading(facts, comparisons)
    except SoloError as error:
        return WorkReading(problem=error.message)
