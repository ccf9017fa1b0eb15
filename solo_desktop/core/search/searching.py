"""One search over a project's todos, comments and scratchpads."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.scope import Scope
from solo_desktop.core.search.exact import exact_matches
from solo_desktop.core.search.hits import Hit, hits_of
from solo_desktop.core.search.matches import (
    best_of_each_thread,
    near_matches,
    searchable_kinds,
)
from solo_desktop.core.search.ranking import Ranking
from solo_desktop.core.search.terms import terms_of
from solo_desktop.errors import SoloError
from solo_desktop.store.index.entries import KINDS, Kind, Record
from solo_desktop.store.sqlite import EACH, Db, each

RELATED = 10
_LONGEST_QUERY = 4000
_CANDIDATES = 100


class SearchResults(NamedTuple):
    # One page of the records that hold every word, and how many do.
    items: list[Hit]
    total: int
    # Near matches, where the first page has room for them.
    related: list[Hit]


def search(
    scope: Scope, query: str, kind: Kind | None = None, offset: int = 0, limit: int = limits.PAGE
) -> SearchResults:
    """Best first. The query may be a question in ordinary words."""
    with scope.read() as db:
        kinds = searchable_kinds(scope, KINDS if kind is None else [kind])
        terms, ranking = understood(scope, db, query, kinds)
        exact, total = exact_matches(scope, db, ranking, terms, kinds, offset + limit)
        room = min(RELATED, limit - total) if offset == 0 else 0
        near = [*near_threads(scope, db, ranking, exact).values()][:room] if room > 0 else []
        hits = hits_of(scope, db, ranking, exact[offset:] + near, terms)
    on_page = len(hits) - len(near)
    return SearchResults(hits[:on_page], total, hits[on_page:])


def advice_when_empty(scope: Scope) -> str:
    with scope.read() as db:
        if db.value("SELECT entries FROM search_totals WHERE project_id = ?", (scope.project_id,)):
            return (
                "No record has these words, but one may put it differently. Try a synonym, a "
                "file's or function's name, or an error's text, and leave out kind. If that finds "
                "nothing, investigate, and record what you learn."
            )
    return "Nothing is recorded in this project yet. Investigate, and record what you learn."


def understood(
    scope: Scope, db: Db, query: str, kinds: Sequence[Kind]
) -> tuple[list[str], Ranking]:
    limits.within(len(query), _LONGEST_QUERY, "The query", advice="Ask in a sentence or two.")
    if not (terms := terms_of(query)):
        raise SoloError("invalid", "The query is empty. Give a question, or words to look for.")
    ranking = Ranking(db, scope.project_id, kinds, query)
    ranking.count_literally(terms)
    return terms, ranking


def near_threads(
    scope: Scope, db: Db, ranking: Ranking, exact: Sequence[Record]
) -> dict[Record, Record]:
    """By thread, without what the exact matches show: themselves, and their closing comments."""
    ranking.look_inside_words()
    todo_ids = [record.id for record in exact if record.kind == "todo"]
    closing = db.column(
        f"SELECT closing_comment_id FROM todos WHERE id IN {EACH}", [each(todo_ids)]
    )
    shown = {*exact, *(Record("comment", comment_id) for comment_id in closing)}
    matches = near_matches(scope, db, ranking, _CANDIDATES + len(exact))
    unseen = [match for match in matches if match.record not in shown]
    return {thread: match.record for thread, match in best_of_each_thread(db, unseen).items()}
