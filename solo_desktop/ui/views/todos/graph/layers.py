"""Laying out a graph from left to right, each todo to the right of all that it waits on.

Positions are in cells: a column is a layer, and a row is the height of one todo.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import chain, pairwise
from statistics import fmean
from typing import NamedTuple

Cell = tuple[int, float]
Edge = tuple[int, int]
# A node is a todo's id, or a negative number for a point where a line crosses a layer.
Neighbours = dict[int, list[int]]

_SWEEPS = 3
_LINE_HEIGHT = 0.2
_GAP = 0.3
# A line gets room of its own in each layer that it crosses. Past this many crossings in all, lines
# run straight, to keep the layout quick.
_MOST_CROSSINGS = 400
_LEAST_COLUMNS = 4


class Layout(NamedTuple):
    cells: dict[int, Cell]
    # For each (todo, blocker), the cells that its line passes through, from the blocker on.
    routes: dict[Edge, list[Cell]]


def lay_out(ids: Sequence[int], edges: Sequence[Edge], unseen: Sequence[Edge] = ()) -> Layout:
    """Lay out each connected group, and place the groups in rows that wrap.

    The oldest group comes first, and todos with no dependencies come last. An `unseen` edge
    gets no line, but keeps its todo to the right of its blocker.
    """
    groups = sorted(_connected(sorted(ids), edges), key=lambda group: len(group) == 1)
    parts = [_lay_out_group(sorted(g), _within(g, edges), _within(g, unseen)) for g in groups]
    widths = [max(layer for layer, _ in part.cells.values()) + 1 for part in parts]
    room = min(max([_LEAST_COLUMNS, *widths]), 2 * _LEAST_COLUMNS)
    layout, left, top, bottom = Layout({}, {}), 0, 0.0, 0.0
    for part, width in zip(parts, widths, strict=True):
        if left and left + width > room:
            left, top = 0, bottom
        layout.cells.update({key: (x + left, y + top) for key, (x, y) in part.cells.items()})
        for edge, route in part.routes.items():
            layout.routes[edge] = [(x + left, y + top) for x, y in route]
        cells = chain(part.cells.values(), *part.routes.values())
        bottom = max(bottom, top + max(y for _, y in cells) + 1 + (_GAP if width > 1 else 0))
        left += width
    return layout


def _connected(ids: Sequence[int], edges: Sequence[Edge]) -> Iterator[set[int]]:
    groups = {todo_id: {todo_id} for todo_id in ids}
    for todo_id, blocker in edges:
        if groups[todo_id] is not groups[blocker]:
            joined = groups[todo_id] | groups[blocker]
            groups.update(dict.fromkeys(joined, joined))
    return (groups[todo_id] for todo_id in ids if todo_id == min(groups[todo_id]))


def _within(group: set[int], edges: Sequence[Edge]) -> list[Edge]:
    return [edge for edge in edges if group.issuperset(edge)]


def _lay_out_group(ids: list[int], edges: list[Edge], unseen: list[Edge]) -> Layout:
    layer_of = _layers(ids, [*edges, *unseen])
    paths = _paths(edges, layer_of)
    before: Neighbours = defaultdict(list)
    after: Neighbours = defaultdict(list)
    for path in paths.values():
        for left, right in pairwise(path):
            before[right].append(left)
            after[left].append(right)
    layers: list[list[int]] = [[] for _ in range(max(layer_of.values()) + 1)]
    for node, layer in layer_of.items():
        layers[layer].append(node)
    rows = _rows(layers, before, after)
    top = min(rows.values())
    cells = {node: (layer_of[node], row - top) for node, row in rows.items()}
    routes = {edge: [cells[node] for node in path] for edge, path in paths.items()}
    return Layout({todo_id: cells[todo_id] for todo_id in ids}, routes)


def _layers(ids: list[int], edges: list[Edge]) -> dict[int, int]:
    blockers: Neighbours = {todo_id: [] for todo_id in ids}
    for todo_id, blocker in edges:
        blockers[todo_id].append(blocker)
    layer_of: dict[int, int] = {}
    for todo_id in TopologicalSorter(blockers).static_order():
        layer_of[todo_id] = max((layer_of[each] + 1 for each in blockers[todo_id]), default=0)
    return {todo_id: layer_of[todo_id] for todo_id in ids}


def _paths(edges: list[Edge], layer_of: dict[int, int]) -> dict[Edge, list[int]]:
    """The nodes along each line. It adds one to `layer_of` for each layer that a line crosses."""
    paths, used = {}, 0
    for todo_id, blocker in edges:
        between = range(layer_of[blocker] + 1, layer_of[todo_id])
        crossings = {}
        if used + len(between) <= _MOST_CROSSINGS:
            crossings = {-(used + 1 + n): layer for n, layer in enumerate(between)}
        used += len(crossings)
        layer_of.update(crossings)
        paths[todo_id, blocker] = [blocker, *crossings, todo_id]
    return paths


def _rows(layers: list[list[int]], before: Neighbours, after: Neighbours) -> dict[int, float]:
    """Give each node a row.

    It passes over the layers backwards and forwards a few times. Each pass moves a node towards the
    average row of its neighbours in the layer that was placed just before.
    """
    rows: dict[int, float] = {}
    for layer in layers:
        rows |= _spread(dict.fromkeys(layer, 0.0))
    for _ in range(_SWEEPS):
        for sweep, neighbours in ((layers[::-1], after), (layers, before)):
            for layer in sweep:
                targets = {n: fmean(rows[each] for each in neighbours[n] or [n]) for n in layer}
                rows |= _spread(dict(sorted(targets.items(), key=lambda w: (w[1], rows[w[0]]))))
    return rows


def _spread(targets: dict[int, float]) -> dict[int, float]:
    """Put the nodes, in the order given, as near their target rows as they fit without overlap."""
    offsets, offset = {}, 0.0
    for node in targets:
        height = 1 if node > 0 else _LINE_HEIGHT
        offsets[node] = offset + height / 2
        offset += height
    # Nodes that would overlap are joined into a stack, which is placed where its members are, on
    # average, on target. It may then overlap the stack above, and is joined to that too.
    stacks: list[tuple[float, list[int]]] = []
    for node, target in targets.items():
        start, members = target - offsets[node], [node]
        while stacks and stacks[-1][0] > start:
            other, others = stacks.pop()
            start = (other * len(others) + start * len(members)) / (len(others) + len(members))
            members = others + members
        stacks.append((start, members))
    return {node: start + offsets[node] for start, members in stacks for node in members}
