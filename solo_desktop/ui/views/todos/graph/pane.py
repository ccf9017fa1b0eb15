"""The Graph of what waits on what. It draws a limited number of todos, and says if there are
more."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QHideEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.roster import with_agents
from solo_desktop.core.todos.arranging.model import Arrangement
from solo_desktop.core.todos.browsing import graph_around
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action, bind
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos import actions
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.graph.canvas import Canvas
from solo_desktop.ui.views.todos.graph.drawing import Drawing, NodeSizes
from solo_desktop.ui.views.todos.graph.layers import lay_out
from solo_desktop.ui.views.todos.marks import describe
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, Label
from solo_desktop.ui.widgets.layout import Panel, column, row

MOST_TODOS, MOST_LINES = 100, 250
_ZOOM_STEP = 1.25
_LEAST_FIRST_ZOOM = 0.75


class _GraphContents(NamedTuple):
    drawing: Drawing
    todos: dict[int, TodoRow]
    caption: str


class GraphPane(TodoPane):
    """A todo stays in the picture until the filter changes or the person leaves the Graph."""

    def __init__(self, parent: QWidget, selection: Selection, context: ViewContext) -> None:
        super().__init__(parent, selection)
        self._context = context
        self._snapshot = Snapshot()
        self._starts_afresh = True
        self._round = 0
        self._to_reveal: int | None = None
        self.canvas, self.caption = Canvas(self), ElidedLabel(role="small")
        self._percent = Label("100%", "small")
        handlers: dict[Action, tuple[str, Callable[[], None]]] = {
            actions.ZOOM_OUT: ("zoom-out", partial(self.canvas.zoom_by, 1 / _ZOOM_STEP)),
            actions.ZOOM_IN: ("zoom-in", partial(self.canvas.zoom_by, _ZOOM_STEP)),
            actions.FIT: ("fit", self.canvas.fit),
        }
        footer = row((self.caption, 1), self._percent, spacing=4, margins=(16, 4, 8, 4))
        for action, (icon, handler) in handlers.items():
            bind(self, action, handler)
            name = action.title.removeprefix("Graph: ").capitalize()
            footer.addWidget(IconButton(icon, f"{name} ({action.key_text})", handler))
        self.setLayout(column((self.canvas, 1), Panel(footer, "top-edge"), spacing=0))
        self.setFocusProxy(self.canvas)
        self.canvas.zoomed.connect(self._show_zoom)
        self.canvas.arrow_pressed.connect(self._step_towards)
        selection.changed.connect(self._follow_cursor)

    def arrangement(self) -> Arrangement:
        return Arrangement(collapsed=frozenset({"completed"}))

    def take(self, snapshot: Snapshot) -> None:
        if snapshot.wanted != self._snapshot.wanted:
            self._start_afresh()
        self._snapshot = snapshot
        self._read()

    def shown_ids(self) -> Sequence[int]:
        cells = self.canvas.drawing.layout.cells
        return sorted(cells, key=lambda todo_id: cells[todo_id][::-1])

    def neighbour(self, distance: int) -> int | None:
        ids, cursor = self.shown_ids(), self.selection.cursor
        position = ids.index(cursor) + distance if cursor in ids else 0
        return ids[min(max(position, 0), len(ids) - 1)] if ids else None

    def reveal(self, todo_id: int) -> None:
        if todo_id in self.canvas.todos and not self._starts_afresh:
            self.canvas.reveal(todo_id)
        else:
            self._to_reveal = todo_id
            self._start_afresh()
            self._read()

    def corner_of(self, todo_id: int | None) -> QPoint:
        rect = self.canvas.rect_of(todo_id)
        return self.canvas.mapToGlobal(rect.bottomLeft()) if rect else super().corner_of(todo_id)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self._start_afresh()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event) and self.isVisible():
            self._read()

    def _start_afresh(self) -> None:
        self._starts_afresh = True
        self._round += 1

    def _read(self) -> None:
        first = [] if self._starts_afresh else list(self.canvas.todos)
        if self._to_reveal is not None and self._starts_afresh:
            first = [self._to_reveal]
        scope, earlier = self._context.scope, self.canvas.drawing
        work = partial(_draw, scope, self._snapshot, first, earlier, NodeSizes.now())
        self._context.read(self, work, partial(self._show, self._round))

    def _show(self, asked_in: int, picture: _GraphContents) -> None:
        if asked_in != self._round:
            return
        self.canvas.present(picture.drawing, picture.todos)
        self.caption.setText(picture.caption)
        if self._starts_afresh and picture.todos:
            self._starts_afresh = False
            self.canvas.fit(_LEAST_FIRST_ZOOM)
            self.canvas.reveal(self._to_reveal or 0)
            self._to_reveal = None

    def _show_zoom(self) -> None:
        self._percent.setText(f"{self.canvas.zoom:.0%}")

    def _step_towards(self, across: int, down: int) -> None:
        cells = self.canvas.drawing.layout.cells
        here = cells.get(self.selection.cursor or 0)
        if here is None:
            self.step(0)
            return
        distances = {}
        for todo_id, (layer, line) in cells.items():
            x, y = layer - here[0], line - here[1]
            if x * across + y * down > 0:
                distances[todo_id] = abs(y) + abs(x) * (1 if across else 4)
        if distances:
            self.go_to(min(distances, key=distances.__getitem__))

    def _follow_cursor(self) -> None:
        todo = self.canvas.todos.get(self.selection.cursor or 0)
        self.canvas.setAccessibleDescription(describe(todo) if todo else "")
        if todo and self.canvas.hasFocus() and QAccessible.isActive():
            QAccessible.updateAccessibility(
                QAccessibleAnnouncementEvent(self.canvas, describe(todo))
            )
        self.canvas.update()


def _draw(
    scope: Scope, snapshot: Snapshot, first: list[int], earlier: Drawing, measures: NodeSizes
) -> _GraphContents:
    matching = [todo_id for group in snapshot.groups for todo_id in group.ids]
    graph = graph_around(scope, first, matching, MOST_TODOS)
    todos = {todo.id: todo for todo in with_agents(scope, graph.todos)}
    all_edges = [*graph.family_edges, *graph.edges]
    edges = all_edges[:MOST_LINES]
    layout = earlier.layout
    is_same = set(layout.cells) == set(todos) and set(layout.routes) == set(edges)
    if not is_same or measures != earlier.measures:
        # A subtask waits on its ancestors' blockers too.
        waits = [(todo.id, blocker) for todo in graph.todos for blocker in todo.waiting_on]
        earlier = Drawing(lay_out(list(todos), edges, waits), measures)
    caption = "A line leads from a todo to each that waits on it."
    if graph.family_edges:
        caption += " A dashed one leads to its parent."
    if (drawn := len(todos.keys() & matching)) < len(matching):
        caption = (
            f"Showing {drawn} of {len(matching):,} unfinished todos. Search or filter for others."
        )
    elif len(edges) < len(all_edges):
        caption = (
            f"Showing {len(edges)} of {len(all_edges):,} lines. Open a todo for all of its own."
        )
    elif not todos:
        caption = "Every todo is completed."
    return _GraphContents(earlier, todos, caption)
