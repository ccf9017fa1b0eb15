"""What is shown of a record that was found: enough that it often need not be opened."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solo_desktop.core.leases.loading import select_claims
from solo_desktop.core.scope import Scope
from solo_desktop.core.search.passages import best_passage, best_text, snippet_of
from solo_desktop.core.search.ranking import Ranking
from solo_desktop.core.todos.model import RESOLUTIONS, STATUSES, Resolution, Status
from solo_desktop.markdown.sections import section_name
from solo_desktop.store.index.entries import KINDS, Kind, Record
from solo_desktop.store.sqlite import EACH, Db, each

_OF_TODOS = f"""
    SELECT t.id, t.id AS todo_id, title, t.body AS text, updated_at AS changed_at, status,
        resolution, options IS NOT NULL AS is_question, closing.body AS outcome, NULL AS author
    FROM todos t LEFT JOIN comments closing
        ON closing.id = closing_comment_id AND closing.deleted_at IS NULL
    WHERE t.id IN {EACH}
"""
_OF_COMMENTS = f"""
    SELECT c.id, todo_id, title, c.body AS text, c.created_at AS changed_at, status,
        resolution, options IS NOT NULL AS is_question, NULL AS outcome, a.name AS author
    FROM comments c JOIN todos t ON t.id = todo_id JOIN actors a ON a.id = c.author_id
    WHERE c.id IN {EACH}
"""
_OF_SCRATCHPADS = f"""
    SELECT id, name, content, updated_at, key, archived FROM scratchpads WHERE id IN {EACH}
"""


class Hit(NamedTuple):
    kind: Kind
    id: int
    # For a comment, the title, status and holder are its todo's.
    title: str
    # One line of the passage.
    snippet: str = ""
    todo_id: int | None = None
    section: str | None = None
    occurrence: int | None = None
    passage: str = ""
    changed_at: float = 0.0
    status: Status | None = None
    resolution: Resolution | None = None
    holder: str | None = None
    is_question: bool = False
    # The comment that closed a todo: a question's answer, or the handoff of work.
    outcome: str | None = None
    # A comment's.
    author: str | None = None
    # A working note's.
    key: str | None = None
    archived: bool = False

    @property
    def state(self) -> str:
        """A todo's status in words, or why it was not done."""
        return (self.resolution or self.status or "").replace("_", " ")


def hits_of(
    scope: Scope, db: Db, ranking: Ranking, records: Sequence[Record], terms: Sequence[str] = ()
) -> list[Hit]:
    """A snippet shows the longest of `terms` that the passage holds, or else its rarest word."""
    by_weight = sorted(ranking.clues, key=lambda clue: -clue.weight)
    sought = sorted(terms, key=len, reverse=True) + [clue.text.strip() for clue in by_weight]
    hits: dict[tuple[Kind, int], Hit] = {}
    for kind in KINDS:
        if ids := [record.id for record in records if record.kind == kind]:
            if kind == "scratchpad":
                found = _scratchpads(db, ranking, ids, sought)
            else:
                found = _todos_or_comments(scope, db, ranking, kind, ids, sought)
            hits |= {(kind, hit.id): hit for hit in found}
    return [hits[record] for record in records]


def _todos_or_comments(
    scope: Scope, db: Db, ranking: Ranking, kind: Kind, ids: list[int], sought: list[str]
) -> list[Hit]:
    rows = db.records(_OF_TODOS if kind == "todo" else _OF_COMMENTS, (each(ids),))
    held = f"l.todo_id IN {EACH} AND NOT by_person"
    claims = select_claims(scope.store, db, held, each([row["todo_id"] for row in rows]))
    holders = {todo_id: claim.lease.holder for todo_id, claim in claims.items() if claim.lease}

    def hit(row: dict[str, Any]) -> Hit:
        passage = best_text(row["text"], ranking)
        return Hit(
            kind,
            row["id"],
            row["title"],
            snippet_of(passage, sought),
            row["todo_id"],
            passage=passage,
            changed_at=row["changed_at"],
            status=STATUSES[row["status"]],
            resolution=None if row["resolution"] is None else RESOLUTIONS[row["resolution"]],
            holder=holders.get(row["todo_id"]),
            is_question=bool(row["is_question"]),
            outcome=row["outcome"] and best_text(row["outcome"], ranking),
            author=row["author"],
        )

    return [hit(row) for row in rows]


def _scratchpads(db: Db, ranking: Ranking, ids: list[int], sought: list[str]) -> list[Hit]:
    hits = []
    for pad_id, name, content, updated_at, key, archived in db.rows(_OF_SCRATCHPADS, (each(ids),)):
        passage, heading = best_passage(content, ranking, by_section=True)
        section, occurrence = section_name(content, heading) if heading else (None, None)
        hits.append(
            Hit(
                "scratchpad",
                pad_id,
                name,
                snippet_of(passage, sought),
                section=section,
                occurrence=occurrence,
                passage=passage,
                changed_at=updated_at,
                key=key,
                archived=bool(archived),
            )
        )
    return hits
