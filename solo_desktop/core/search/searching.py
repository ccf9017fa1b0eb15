"""One search over a project's todos, comments and scratchpads."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import holding_all, visible
from solo_desktop.core.search import search_index
from solo_desktop.core.search.search_index import COMMENTS, TODOS, fold, terms_of
from solo_desktop.errors import SoloError
from solo_desktop.markdown.sections import section_at, section_name
from solo_desktop.store.sqlite import EACH, Db, each

HitKind = Literal["todo", "comment", "scratchpad"]
_Tier = tuple[HitKind, Listed[int]]
KINDS: tuple[HitKind, ...] = ("todo", "comment", "scratchpad")
_SNIPPET, _BEFORE = 120, 40
_RANKED_BY_TITLE = 500
_TEXTS = {
    "todo": f"SELECT id, title, body, id FROM todos WHERE id IN {EACH}",
    "comment": "SELECT c.id, title, c.body, todo_id FROM comments c "
    f"JOIN todos t ON t.id = todo_id WHERE c.id IN {EACH}",
    "scratchpad": f"SELECT id, name, content, NULL FROM scratchpads WHERE id IN {EACH}",
}


class Hit(NamedTuple):
    kind: HitKind
    id: int
    # For a comment, its todo's.
    title: str
    snippet: str
    todo_id: int | None
    section: str | None = None
    occurrence: int | None = None


def search(
    scope: Scope,
    query: str,
    kind: HitKind | None = None,
    offset: int = 0,
    limit: int = limits.PAGE,
) -> Listed[Hit]:
    """Best first: matches in a title (the shortest is the closest), then in text, newest first."""
    # The longest term tells the most, so snippets show that one.
    terms = sorted(terms_of(query), key=len, reverse=True)
    if not terms:
        raise SoloError("invalid", "The query is empty. Give the words to look for.")
    with scope.read() as db:
        tiers = _tiers(scope, db, terms, KINDS if kind is None else (kind,), offset + limit)
        hits: list[Hit] = []
        for tier_kind, (ids, total) in tiers:
            hits += _hits(db, tier_kind, ids[offset : offset + limit - len(hits)], terms)
            offset = max(0, offset - total)
    return Listed(hits, sum(tier.total for _, tier in tiers))


def _tiers(
    scope: Scope, db: Db, terms: Sequence[str], kinds: Sequence[HitKind], needed: int
) -> list[_Tier]:
    """Between them they hold at least the first `needed` ids."""
    by_title: list[_Tier] = []
    by_text: list[_Tier] = []
    if "scratchpad" in kinds and (found := holding_all(scope, db, terms)):
        sql = f"SELECT id FROM scratchpads s WHERE id IN {EACH} AND {visible(scope)}"
        ids = db.column(f"{sql} ORDER BY archived, updated_at DESC", (each(found),))
        named = holding_all(scope, db, terms, in_name=True)
        for tiers, in_name in ((by_title, True), (by_text, False)):
            pad_ids = [pad_id for pad_id in ids if (pad_id in named) == in_name]
            tiers.append(("scratchpad", Listed(pad_ids, len(pad_ids))))
    newest = partial(search_index.newest_matches, db, scope.project_id, terms=terms)
    most = max(needed, _RANKED_BY_TITLE)
    if "todo" in kinds and "todos" in scope.groups:
        titled, anywhere = newest(TODOS, most=most, title_only=True), newest(TODOS, most=most)
        if 1 < titled.total <= _RANKED_BY_TITLE:
            sql = f"SELECT id FROM todos WHERE id IN {EACH} ORDER BY length(title), id DESC"
            titled = titled._replace(items=db.column(sql, (each(titled.items),)))
        skipped = set(titled.items)
        rest = [todo_id for todo_id in anywhere.items if todo_id not in skipped]
        by_title.insert(0, ("todo", titled))
        by_text.append(("todo", Listed(rest, anywhere.total - titled.total)))
    if "comment" in kinds and "todos" in scope.groups:
        by_text.append(("comment", newest(COMMENTS, most=most)))
    return by_title + by_text


def _hits(db: Db, kind: HitKind, ids: list[int], terms: Sequence[str]) -> list[Hit]:
    if not ids:
        return []
    hits = {}
    for record_id, title, text, todo_id in db.execute(_TEXTS[kind], (each(ids),)):
        line, snippet = _snippet(text, terms)
        heading = section_at(text, line) if kind == "scratchpad" and line is not None else None
        where = section_name(text, heading) if heading else (None, None)
        hits[record_id] = Hit(kind, record_id, title, snippet, todo_id, *where)
    return [hits[record_id] for record_id in ids]


def _snippet(text: str, terms: Sequence[str]) -> tuple[int | None, str]:
    """The line of the first of `terms` that the text holds, and the words around it."""
    folded = fold(text)
    for term in terms:
        if (at := folded.find(term)) >= 0:
            break
    else:
        return None, limits.shortened(text, _SNIPPET)
    number = folded.count("\n", 0, at)
    line = text.split("\n", number + 1)[number]
    start = max(0, at - folded.rfind("\n", 0, at) - 1 - _BEFORE)
    if start and len(folded) != len(text):
        # Folding has changed the length of what stands before the term.
        start = bisect_left(range(len(line)), start, key=lambda end: len(fold(line[:end])))
    return number, ("…" if start else "") + limits.shortened(line[start:], _SNIPPET)
