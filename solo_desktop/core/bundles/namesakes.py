"""Different records that have one id, as when two branches each added a task 7."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from hashlib import sha256

from solo_desktop.core.bundles.model import Bundle, BundleScratchpad, BundleTodo
from solo_desktop.core.records.dataclass import replace
from solo_desktop.store.sqlite import Db

_Record = BundleTodo | BundleScratchpad
# For each source that is shared: the source that each of its records gets, by its `distinction`.
_NewSources = dict[str, dict[str, str]]


def told_apart(db: Db, bundle: Bundle, present: Mapping[str, int], known: Container[str]) -> Bundle:
    """Give each a source of its own. A todo that waits on the shared id waits on them all.

    `known` holds the sources that the project has met, and `present` those that are still in it.
    """
    by_source: dict[str, list[_Record]] = defaultdict(list)
    everything: list[_Record] = [*bundle.todos, *bundle.scratchpads]
    for record in everything:
        by_source[record.source].append(record)
    sources = {
        source: _new_sources(db, records, present.get(source), known)
        for source, records in by_source.items()
        if len({record.distinction for record in records}) > 1
    }
    if not sources:
        return bundle
    return bundle._replace(
        todos=[_with_new_sources(todo, sources) for todo in bundle.todos],
        scratchpads=[replace(pad, source=_source_of(pad, sources)) for pad in bundle.scratchpads],
    )


def _new_sources(
    db: Db, records: Sequence[_Record], earlier_id: int | None, known: Container[str]
) -> dict[str, str]:
    """One of them keeps the shared source: the one that was imported under it, if any was."""

    def likeness(record: _Record) -> tuple[bool, float]:
        if isinstance(record, BundleTodo):
            sql, title = "SELECT title FROM todos WHERE id = ?", record.title
        else:
            sql, title = "SELECT name FROM scratchpads WHERE id = ?", record.name
        return db.value(sql, (earlier_id,)) == title, record.updated_at or 0

    sources = {
        each.distinction: f"{sha256(each.distinction.encode()).hexdigest()[:16]}/{each.source}"
        for each in records
    }
    candidates = [each for each in records if sources[each.distinction] not in known]
    if keeper := max(reversed(candidates), key=likeness, default=None):
        sources[keeper.distinction] = keeper.source
    return sources


def _source_of(record: _Record, sources: _NewSources) -> str:
    return sources.get(record.source, {}).get(record.distinction, record.source)


def _with_new_sources(todo: BundleTodo, sources: _NewSources) -> BundleTodo:
    blockers = [each for old in todo.blockers for each in sources.get(old, {"": old}).values()]
    return replace(todo, source=_source_of(todo, sources), blockers=tuple(blockers))
