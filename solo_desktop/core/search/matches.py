"""From entries to records, best first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import visible
from solo_desktop.core.search.ranking import Ranking
from solo_desktop.store.index.entries import Kind, Record, record_of
from solo_desktop.store.sqlite import EACH, Db, each

# A `state` note mentions all that its agent was busy with, so it matches more than it answers.
_STANDING = "iif(key = 'state' OR key GLOB 'state/*', 0.4, 1) * iif(archived, 0.7, 1)"
# Hidden and demoted scratchpads are sorted out among this many times the candidates that are read.
_SPARE = 3


class ScoredRecord(NamedTuple):
    record: Record
    score: float
    # 1, or less for a `state` note and for what is archived. The score includes it.
    standing: float
    # Of its best entry.
    title_words: str
    body_words: str


def searchable_kinds(scope: Scope, wanted: Sequence[Kind]) -> list[Kind]:
    return [kind for kind in wanted if kind == "scratchpad" or "todos" in scope.groups]


def near_matches(scope: Scope, db: Db, ranking: Ranking, most: int) -> list[ScoredRecord]:
    """The records of the `most` entries that hold the most of the query."""
    weights = ranking.candidates()
    likely = nlargest(_SPARE * most, zip(weights.values(), weights, strict=True))
    records = {entry_id: record_of(entry_id) for _, entry_id in likely}
    standings = _standings(scope, db, records.values())
    weighed = [(weight * standings[records[entry_id]], entry_id) for weight, entry_id in likely]
    chosen = [entry_id for weight, entry_id in nlargest(most, weighed) if weight]
    return ranked(scope, db, ranking, chosen)


def ranked(scope: Scope, db: Db, ranking: Ranking, entry_ids: Iterable[int]) -> list[ScoredRecord]:
    """Records that score the same keep the order of their entries."""
    matches: dict[Record, ScoredRecord] = {}
    pieces: dict[Record, list[ScoredRecord]] = defaultdict(list)
    for entry_id, title, body in db.rows(
        "SELECT e.id, title_words, body_words FROM json_each(?) "
        "CROSS JOIN search_entries e ON e.id = value",
        (each(entry_ids),),
    ):
        record = record_of(entry_id)
        match = matches[record] = ScoredRecord(record, ranking.score(title, body), 1, title, body)
        if record.kind == "scratchpad":
            pieces[record].append(match)
    for record, standing in _standings(scope, db, pieces).items():
        matches[record] = _whole_scratchpad(ranking, pieces[record], standing)
    return sorted(matches.values(), key=attrgetter("score"), reverse=True)


def _whole_scratchpad(
    ranking: Ranking, pieces: list[ScoredRecord], standing: float
) -> ScoredRecord:
    """It counts half by its best piece, and half as a whole."""
    best = max(pieces)
    whole = ranking.score(best.title_words, "".join(piece.body_words for piece in pieces))
    return best._replace(score=(best.score + whole) / 2 * standing, standing=standing)


def best_of_each_thread(db: Db, matches: Sequence[ScoredRecord]) -> dict[Record, ScoredRecord]:
    """A thread is a scratchpad, or a todo with its comments, which all match by its title."""
    comment_ids = [match.record.id for match in matches if match.record.kind == "comment"]
    sql = f"SELECT id, todo_id FROM comments WHERE id IN {EACH}"
    todo_ids = dict(db.rows(sql, (each(comment_ids),)))
    best: dict[Record, ScoredRecord] = {}
    for match in matches:
        kind, record_id = match.record
        thread = Record("todo", todo_ids[record_id]) if kind == "comment" else match.record
        best.setdefault(thread, match)
    return best


def _standings(scope: Scope, db: Db, records: Collection[Record]) -> dict[Record, float]:
    """What each record's score is multiplied by: 0 for one that the caller may not see."""
    pad_ids = [record.id for record in records if record.kind == "scratchpad"]
    sql = f"SELECT id, {_STANDING} FROM scratchpads s WHERE id IN {EACH} AND {visible(scope)}"
    of_pads = dict(db.rows(sql, (each(pad_ids),))) if pad_ids else {}
    return {
        record: of_pads.get(record.id, 0) if record.kind == "scratchpad" else 1
        for record in records
    }
