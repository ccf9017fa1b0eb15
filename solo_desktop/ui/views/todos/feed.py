"""Reading the todos to show: the ids of whole groups, and the rows of those near the screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from solo_desktop.core.history.events import Event
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.roster import with_agents
from solo_desktop.core.todos.arranging.arranging import arrange_todos
from solo_desktop.core.todos.arranging.model import Arrangement, ShownGroup
from solo_desktop.core.todos.listing import EVERYTHING, TodoFilter, count_todos
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.views.context import ViewContext

# How many rows are read on either side of those on screen, so that scrolling finds them loaded.
MARGIN = 40
# A new filter scrolls back to the top of the list, or of each of the Board's four columns.
_TOP_GROUPS = 4


class FeedRequest(NamedTuple):
    wanted: TodoFilter = EVERYTHING
    arrangement: Arrangement = Arrangement()
    # Which positions of each group are on screen.
    on_screen: Mapping[str, range] = {}
    # Its row is read even when it is scrolled out of sight.
    cursor: int | None = None


class Snapshot(NamedTuple):
    wanted: TodoFilter = EVERYTHING
    groups: Sequence[ShownGroup] = ()
    # How many todos the project has, whatever the filter.
    total: int = 0
    # By id, for the todos near the screen only.
    rows: Mapping[int, TodoRow] = {}

    def lists(self, todo_id: int) -> bool:
        return any(todo_id in group.ids for group in self.groups)


class TodoFeed(QObject):
    """Reads a new snapshot, off the GUI thread, each time that anything may have changed."""

    loaded = Signal()
    failed = Signal(object)

    def __init__(
        self, context: ViewContext, parent: QObject, request: Callable[[], FeedRequest]
    ) -> None:
        super().__init__(parent)
        self.snapshot = Snapshot()
        self._context, self._request = context, request
        self._reads = self._taken = 0
        self._arrangement = Arrangement()
        # Each waits for the read with that number, or for a later one that replaced it.
        self._callbacks: list[tuple[int, Callable[[], object]]] = []

    @property
    def is_reading(self) -> bool:
        return self._taken < self._reads

    def reload(self, then: Callable[[], object] | None = None) -> None:
        """`then` runs once the snapshot is no older than this call."""
        self._reads += 1
        if then is not None:
            self._callbacks.append((self._reads, then))
        request = self._request()
        work = partial(_read, self._context.scope, request)
        take = partial(self._take, self._reads, request)
        self._context.read(self, work, take, failed=self.failed.emit)

    def after_reading(self, then: Callable[[], object]) -> None:
        """Run `then` now, or when the read that is under way has arrived."""
        if self.is_reading:
            self._callbacks.append((self._reads, then))
        else:
            then()

    def follow(self, events: list[Event]) -> None:
        """With no events, only a lease or a session changed, which seldom moves a todo."""
        wanted = self.snapshot.wanted
        shows_them = wanted.ready is not None or self._arrangement.grouping == "assignee"
        if events or shows_them or self.is_reading:
            self.reload()
        else:
            self._read_rows(known={})

    def read_missing_rows(self) -> None:
        """For scrolling."""
        self._read_rows(self.snapshot.rows)

    def _read_rows(self, known: Mapping[int, TodoRow]) -> None:
        """Only the rows near the screen, since arranging all todos takes longer."""
        groups = self.snapshot.groups
        nearby = _near_the_screen(groups, self._request())
        ids = nearby - known.keys()

        def take(rows: list[TodoRow]) -> None:
            if any(map(self.snapshot.lists, ids - {row.id for row in rows})):
                self.reload()  # Some have left the project.
            # Another layout may be showing by now, and waiting for its own snapshot.
            elif (
                groups is self.snapshot.groups and self._arrangement == self._request().arrangement
            ):
                by_id = {row.id: row for row in rows}
                if known:
                    # Those at hand win: a later read of all the rows may have arrived first.
                    by_id |= {i: row for i, row in self.snapshot.rows.items() if i in nearby}
                self.snapshot = self.snapshot._replace(rows=by_id)
                self.loaded.emit()

        # Reading the missing rows must not replace a waiting read of all of them.
        work, key = partial(_rows, self._context.scope, ids), "missing rows" if known else "rows"
        self._context.read(self, work, take, key=key, failed=self.failed.emit)

    def _take(self, read: int, request: FeedRequest, snapshot: Snapshot) -> None:
        now = self._request()
        if (request.wanted, request.arrangement) != (now.wanted, now.arrangement):
            return
        self.snapshot, self._arrangement, self._taken = snapshot, request.arrangement, read
        self.loaded.emit()
        due = [callback for number, callback in self._callbacks if number <= read]
        self._callbacks = [each for each in self._callbacks if each[0] > read]
        for callback in due:
            callback()


def _read(scope: Scope, request: FeedRequest) -> Snapshot:
    with scope.read():
        groups = arrange_todos(scope, request.wanted, request.arrangement)
        ids = _near_the_screen(groups, request)
        rows = {row.id: row for row in _rows(scope, ids)}
        return Snapshot(request.wanted, groups, sum(count_todos(scope).values()), rows)


def _rows(scope: Scope, ids: set[int]) -> list[TodoRow]:
    with scope.read():
        return with_agents(scope, todo_rows(scope, ids))


def _near_the_screen(groups: Sequence[ShownGroup], request: FeedRequest) -> set[int]:
    ids = {todo_id for group in groups[:_TOP_GROUPS] for todo_id in group.ids[:MARGIN]}
    for group in groups:
        if seen := request.on_screen.get(group.key):
            ids.update(group.ids[max(seen.start - MARGIN, 0) : seen.stop + MARGIN])
    return ids | {request.cursor} if request.cursor else ids
