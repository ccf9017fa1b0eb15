"""Reading the todos to show: the order of whole groups, and the rows of what is on screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.groups import Groups, todo_groups
from solo_desktop.core.todos.listing import EVERYTHING, TodoFilter, count_todos
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import STATUSES, Status, TodoRow
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext

# Rows read on either side of those on screen, so that scrolling finds them waiting.
MARGIN = 40


class Span(NamedTuple):
    """Positions in one group."""

    status: Status
    start: int
    stop: int


class FeedRequest(NamedTuple):
    wanted: TodoFilter = EVERYTHING
    # The groups to list. The others are only counted.
    statuses: tuple[Status, ...] = ()


class Snapshot(NamedTuple):
    request: FeedRequest = FeedRequest()
    groups: Groups = Groups()
    # Of the whole project, whatever the filter.
    total: int = 0
    rows: Mapping[int, TodoRow] = {}
    # Where those rows are in their groups; None if in no group that is listed.
    places: Mapping[int, tuple[Status, int] | None] = {}

    @property
    def order(self) -> Mapping[Status, Sequence[int]]:
        return self.groups.order

    @property
    def counts(self) -> Mapping[Status, int]:
        return self.groups.counts

    def place_of(self, todo_id: int) -> tuple[Status, int] | None:
        return self.places[todo_id] if todo_id in self.places else self.groups.place_of(todo_id)


class TodoFeed(QObject):
    """One read at a time. However many are asked for meanwhile, one more follows it."""

    loaded = Signal()
    failed = Signal(object)

    def __init__(
        self,
        context: ViewContext,
        parent: QObject,
        on_screen: Callable[[], tuple[Sequence[Span], Sequence[int]]],
    ) -> None:
        super().__init__(parent)
        self.snapshot = Snapshot()
        self.request = FeedRequest()
        self._context, self._on_screen = context, on_screen
        self._is_reading = self._is_due = False
        self._starts_afresh = True
        self._waiting: list[Callable[[], object]] = []

    def ask(self, request: FeedRequest, then: Callable[[], object] | None = None) -> None:
        self.request, self._starts_afresh = request, True
        self.reload(then)

    def reload(self, then: Callable[[], object] | None = None) -> None:
        """`then` runs once the snapshot is no older than this call."""
        self._waiting += [then] if then else []
        self._is_due = self._is_reading
        if self._is_reading:
            return
        earlier = None if self._starts_afresh else self.snapshot.groups
        work = partial(_read, self._context.scope, self.request, earlier, *self._on_screen())
        waiting, self._waiting = self._waiting, []
        self._is_reading, self._starts_afresh = True, False
        self._context.read(self, work, partial(self._take, waiting), failed=self._failed)

    def _take(self, waiting: list[Callable[[], object]], snapshot: Snapshot) -> None:
        self._is_reading = False
        if snapshot.request != self.request:
            self._waiting[:0] = waiting
        else:
            self.snapshot = snapshot
            self.loaded.emit()
            for callback in waiting:
                callback()
        if self._is_due:
            self.reload()

    def _failed(self, error: SoloError) -> None:
        self._is_reading, self._starts_afresh = False, True
        self.failed.emit(error)
        if self._is_due:
            self.reload()


def _read(
    scope: Scope,
    request: FeedRequest,
    earlier: Groups | None,
    spans: Sequence[Span],
    also: Sequence[int],
) -> Snapshot:
    with scope.read():
        groups, total = todo_groups(scope, *request, earlier), sum(count_todos(scope).values())
        places: dict[int, tuple[Status, int] | None] = {}
        for status, start, stop in [*(Span(each, 0, 0) for each in STATUSES), *spans]:
            first = max(start - MARGIN, 0)
            ids = groups.order.get(status, ())[first : stop + MARGIN]
            places |= {todo_id: (status, first + n) for n, todo_id in enumerate(ids)}
        rows = {row.id: row for row in todo_rows(scope, [*places, *also])}
        if earlier is not None and not rows.keys() >= places.keys():
            # Another program deleted one, with no event. It would be asked for again and again.
            return _read(scope, request, None, spans, also)
    places |= {todo_id: groups.place_of(todo_id) for todo_id in also}
    return Snapshot(request, groups, total, rows, places)
