"""Keeping `search_entries` in step with the records. Triggers then keep the indexes over it.

Each function reads its record from the database, so call it after the change. A record that is in
the trash leaves the index.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from solo_desktop.store.index.entries import IdRange, project_range, record_range
from solo_desktop.store.index.folding import fold
from solo_desktop.store.index.words import words_of
from solo_desktop.store.progress import Progress
from solo_desktop.store.sqlite import Db, search_indexes

# The smallest size keeps the pieces of the longest scratchpad within what their ids can number.
_SMALLEST_PIECE, _LARGEST_PIECE, _LINES_PER_PIECE = 300, 3000, 16
_BUILT_AT_A_TIME = 1000
_TODO = """
    SELECT project_id, title, t.body,
        ifnull((SELECT group_concat(tag, char(10)) FROM todo_tags WHERE todo_id = t.id), ''),
        ifnull(answer.body, '')
    FROM todos t LEFT JOIN comments answer
        ON answer.id = closing_comment_id AND options IS NOT NULL AND answer.deleted_at IS NULL
    WHERE t.id = ? AND t.deleted_at IS NULL
"""
_COMMENT = """
    SELECT project_id, todo_id, title, c.body, c.deleted_at IS NULL AND t.deleted_at IS NULL,
        options IS NOT NULL AND closing_comment_id = c.id
    FROM comments c JOIN todos t ON t.id = todo_id WHERE c.id = ?
"""
_SCRATCHPAD = """
    SELECT project_id, name, file_name, tags, content FROM scratchpads
    WHERE id = ? AND deleted_at IS NULL
"""


class _IndexedText(NamedTuple):
    title: str = ""
    # Tags, and the name of the file that it was imported from.
    labels: str = ""
    body: str = ""
    # These count for its rank, but are not its own text: a comment's todo, a question's answer.
    context_title: str = ""
    context_body: str = ""


def index_todo(db: Db, project_id: int, todo_id: int, *, comments_too: bool = False) -> None:
    """`project_id` is where it was. Its comments must follow a new title, a move or the trash."""
    _remove(db, record_range(project_id, "todo", todo_id))
    for now_in, title, body, tags, answer in db.rows(_TODO, (todo_id,)):
        entry = _IndexedText(title, tags, body, context_body=answer)
        _add(db, record_range(now_in, "todo", todo_id).first, entry)
    if comments_too:
        for comment_id in db.column("SELECT id FROM comments WHERE todo_id = ?", (todo_id,)):
            index_comment(db, project_id, comment_id)


def index_comment(db: Db, project_id: int, comment_id: int) -> None:
    _remove(db, record_range(project_id, "comment", comment_id))
    now_in, todo_id, title, body, is_live, is_answer = db.row(_COMMENT, (comment_id,))
    if is_live:
        entry = _IndexedText(body=body, context_title=title)
        _add(db, record_range(now_in, "comment", comment_id).first, entry)
    if is_answer:
        index_todo(db, now_in, todo_id)


def index_scratchpad(db: Db, project_id: int, scratchpad_id: int) -> None:
    """Only the pieces that are new are indexed, so that an append costs little on a long note."""
    from hashlib import sha1

    now_in, name, file_name, tags, content = db.row(_SCRATCHPAD, (scratchpad_id,)) or [None] * 5
    if now_in != project_id:
        _remove(db, record_range(project_id, "scratchpad", scratchpad_id))
    if now_in is None:
        return
    labels = "\n".join([*json.loads(tags), file_name])
    heading = f"{name}\0{labels}\0".encode()
    wanted = {sha1(heading + p, usedforsecurity=False).digest(): p for p in _pieces(content)}
    ids, kept = record_range(now_in, "scratchpad", scratchpad_id), set()
    sql = "SELECT id, digest FROM search_entries WHERE id BETWEEN ? AND ?"
    for entry_id, digest in db.rows(sql, ids):
        if wanted.pop(digest, None) is None:
            _remove(db, IdRange(entry_id, entry_id))
        else:
            kept.add(entry_id)
    free = (entry_id for entry_id in range(ids.first, ids.last + 1) if entry_id not in kept)
    for digest, piece in wanted.items():
        _add(db, next(free), _IndexedText(name, labels, piece.decode()), digest)


def unindex_project(db: Db, project_id: int) -> None:
    _remove(db, project_range(project_id))
    db.execute("DELETE FROM search_totals WHERE project_id = ?", (project_id,))


@contextmanager
def indexed_at_the_end(db: Db) -> Iterator[None]:
    """For many new records. A temporary table stands in for the entries meanwhile.

    FTS5 writes a segment whenever another statement comes between two of its rows, which would
    more than double the time that other writers spend waiting. A rollback drops the table too.
    """
    db.execute("CREATE TEMP TABLE search_entries AS SELECT * FROM main.search_entries LIMIT 0")
    db.execute("CREATE INDEX temp.waiting_entries ON search_entries (id)")
    yield
    db.execute("INSERT INTO main.search_entries SELECT * FROM temp.search_entries ORDER BY id")
    db.execute("DROP TABLE temp.search_entries")


def build_index(db: Db, progress: Progress) -> None:
    """Make the whole index anew. Text that is not UTF-8 does not stop it."""
    _clear(db)
    todos, pads = (db.rows(f"SELECT project_id, id FROM {t}") for t in ("todos", "scratchpads"))
    steps = [partial(index_todo, db, *ids, comments_too=True) for ids in todos]
    steps += [partial(index_scratchpad, db, *ids) for ids in pads]
    db.text_factory = lambda data: data.decode(errors="replace")
    try:
        for start in range(0, len(steps), _BUILT_AT_A_TIME):
            with indexed_at_the_end(db):
                for step in steps[start : start + _BUILT_AT_A_TIME]:
                    step()
            progress(min(start + _BUILT_AT_A_TIME, len(steps)), len(steps))
    finally:
        db.text_factory = str


def _clear(db: Db) -> None:
    """Without the trigger, which would fail on an entry that is not as it was indexed."""
    trigger = db.value("SELECT sql FROM sqlite_master WHERE name = 'search_entry_removed'")
    db.execute("DROP TRIGGER search_entry_removed")
    db.execute("DELETE FROM search_entries")
    db.execute("DELETE FROM search_totals")
    db.execute(trigger)
    for index in search_indexes(db):
        db.execute(f"INSERT INTO {index} ({index}) VALUES ('delete-all')")


def _add(db: Db, entry_id: int, entry: _IndexedText, digest: bytes | None = None) -> None:
    db.insert(
        "search_entries",
        id=entry_id,
        digest=digest,
        title_words=words_of(f"{entry.title} {entry.labels} {entry.context_title}"),
        body_words=words_of(f"{entry.body} {entry.context_body}"),
        title=fold(entry.title),
        labels=fold(entry.labels),
        body=fold(entry.body),
    )


def _remove(db: Db, ids: IdRange) -> None:
    db.execute("DELETE FROM search_entries WHERE id BETWEEN ? AND ?", ids)


def _pieces(content: str) -> Iterator[bytes]:
    """Runs of lines. Their own text decides where they end, so an edit moves few boundaries."""
    lines = content.encode().split(b"\n")
    start = size = 0
    for number, line in enumerate(lines):
        may_open = line.startswith(b"#") or (line and zlib.crc32(line) % _LINES_PER_PIECE == 0)
        if size > _LARGEST_PIECE or (may_open and size > _SMALLEST_PIECE):
            yield b"\n".join(lines[start:number])
            start, size = number, 0
        size += len(line) + 1
    yield b"\n".join(lines[start:])
