"""Which of many new blockers would close a cycle, found in memory so that a preview can say so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

# A todo that exists is known by its id, and a new one by its source.
Node = int | str
Edge = tuple[Node, Node]


def closing_cycles(standing: Iterable[Edge], wanted: Sequence[Edge]) -> set[Edge]:
    """Earlier edges win over later ones."""
    suspects = _after_cycles([*standing, *wanted])
    suspects = {(b, a) for a, b in _after_cycles([(b, a) for a, b in suspects])}
    waits_on: dict[Node, list[Node]] = defaultdict(list)
    awaited = set()
    refused = set()
    for todo, blocker in [*suspects.difference(wanted), *filter(suspects.__contains__, wanted)]:
        if todo == blocker or (todo in awaited and _reaches(waits_on, blocker, todo)):
            refused.add((todo, blocker))
        else:
            waits_on[todo].append(blocker)
            awaited.add(blocker)
    return refused


def _after_cycles(edges: Sequence[Edge]) -> set[Edge]:
    """The edges that are in a cycle, or that a cycle leads to. Nearly always there are none."""
    targets = defaultdict(list)
    for start, end in edges:
        targets[start].append(end)
    incoming = Counter(end for _, end in edges)
    free = [node for node in targets if not incoming[node]]
    while free:
        for end in targets.pop(free.pop(), ()):
            incoming[end] -= 1
            if not incoming[end]:
                free.append(end)
    return {(start, end) for start, ends in targets.items() for end in ends}


def _reaches(waits_on: dict[Node, list[Node]], start: Node, goal: Node) -> bool:
    seen, frontier = {start}, [start]
    while frontier and goal not in seen:
        found = set(waits_on.get(frontier.pop(), ())) - seen
        seen |= found
        frontier += found
    return goal in seen
