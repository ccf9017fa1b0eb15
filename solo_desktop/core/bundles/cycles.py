"""Which of many new ties would close a cycle, found in memory so that a preview can say so."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from solo_desktop.core.todos.cycles import find_cycle

Key = TypeVar("Key")
Edge = tuple[Hashable, Hashable]


def closing_cycles(standing: Iterable[Edge], wanted: Mapping[Key, Sequence[Edge]]) -> set[Key]:
    """The edges under one key are taken or refused together. Earlier keys win over later ones."""
    standing = list(standing)
    suspects = _after_cycles([*standing, *(edge for edges in wanted.values() for edge in edges)])
    suspects = {(b, a) for a, b in _after_cycles([(b, a) for a, b in suspects])}
    waits_for: dict[Hashable, list[Hashable]] = defaultdict(list)
    awaited_by: dict[Hashable, list[Hashable]] = defaultdict(list)

    def take(edges: Iterable[Edge]) -> None:
        for waiting, awaited in edges:
            waits_for[waiting].append(awaited)
            awaited_by[awaited].append(waiting)

    take(suspects.intersection(standing))
    refused = set()
    for key, edges in wanted.items():
        risky = suspects.intersection(edges)
        if any(find_cycle(*edge, waits_for.__getitem__, awaited_by.__getitem__) for edge in risky):
            refused.add(key)
        else:
            take(risky)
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
