"""Keeping text findable: folded, in one trigram index, so that any part of a word matches."""

import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from functools import cache

from solo_desktop.core.limits import Listed, within
from solo_desktop.store.sqlite import Db

TODOS, COMMENTS, PIECES = range(3)
_ID_BITS = 40
_ID_MASK = (1 << _ID_BITS) - 1
_TRIGRAM = 3
# SQLite's substr gives nothing if asked for more than its longest text.
_MOST_LISTED = 10**7
_LONGEST_QUERY, _MOST_TERMS = 1000, 32
_LINES_PER_PIECE, _LARGEST_PIECE = 48, 8192


def fold(text: str) -> str:
    """Without case, accents or differences in spacing. Lines stay lines."""
    if not text.isascii():
        text = _accents().sub("", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", text).casefold().replace("’", "'")
    text = text.lower().replace("\t", " ").replace("\0", " ")
    return re.sub("  +", " ", text) if "  " in text else text


@cache
def _accents() -> re.Pattern[str]:
    return re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe00-\ufe0f]")


def terms_of(query: str) -> list[str]:
    """Words, and phrases in double quotes. Nothing else has a meaning."""
    within(len(query), _LONGEST_QUERY, "The query")
    parts = re.findall(r'["“”]([^"“”]+)["“”]|(\S+)', fold(query))
    found = (" ".join(phrase.split()) or word.strip('"“”') or word for phrase, word in parts)
    terms = list(dict.fromkeys(filter(None, found)))
    within(len(terms), _MOST_TERMS, "The query", "words", "Keep the most telling ones.")
    return terms


def matching(
    project_id: int, kind: int, terms: Sequence[str], *, title_only: bool = False
) -> tuple[str, list[object]]:
    """A query for the ids of the rows that hold every term, and its values."""
    first = _rowid(project_id, kind, 0)
    sql = f"SELECT rowid & {_ID_MASK} AS id FROM search WHERE rowid BETWEEN ? AND ?"
    values: list[object] = [first, first + _ID_MASK]
    if phrases := ['"' + t.replace('"', '""') + '"' for t in terms if len(t) >= _TRIGRAM]:
        sql += f" AND {'title' if title_only else 'search'} MATCH ?"
        values.append(" ".join(phrases))
    # The index cannot find a term shorter than a trigram; the text itself is checked for those.
    for term in (term for term in terms if len(term) < _TRIGRAM):
        sql += " AND instr(title, ?)" if title_only else " AND (instr(title, ?) OR instr(body, ?))"
        values += [term] if title_only else [term, term]
    return sql, values


def newest_matches(
    db: Db, project_id: int, kind: int, terms: Sequence[str], most: int, *, title_only: bool = False
) -> Listed[int]:
    """One pass counts them all, and only the end of their list reaches Python."""
    sql, values = matching(project_id, kind, terms, title_only=title_only)
    total, tail = db.row(
        f"SELECT count(*), substr(group_concat(id), -?) FROM ({sql} ORDER BY rowid)",
        [min(most, _MOST_LISTED) * len(f"{_ID_MASK},"), *values],
    )
    return Listed(list(map(int, tail.split(",")[: -most - 1 : -1])) if total else [], total)


def index(db: Db, project_id: int, kind: int, record_id: int, title: str, body: str) -> None:
    db.execute(
        "REPLACE INTO search (rowid, title, body) VALUES (?, ?, ?)",
        (_rowid(project_id, kind, record_id), fold(title), fold(body)),
    )


def unindex(db: Db, project_id: int, kind: int, record_id: int) -> None:
    db.execute("DELETE FROM search WHERE rowid = ?", (_rowid(project_id, kind, record_id),))


def unindex_project(db: Db, project_id: int) -> None:
    bounds = (_rowid(project_id, 0, 0), _rowid(project_id + 1, 0, 0) - 1)
    db.execute("DELETE FROM search WHERE rowid BETWEEN ? AND ?", bounds)


def index_scratchpad(db: Db, project_id: int, scratchpad_id: int, name: str, content: str) -> None:
    """Index only the pieces that are new, so that an append costs little on a long note.

    With no name and no content, the scratchpad leaves the index.
    """
    from hashlib import sha1

    wanted = {b"name" + name.encode(): (name, b"")} if name else {}
    for piece in _pieces(content):
        wanted[sha1(piece, usedforsecurity=False).digest()] = ("", piece)
    sql = "SELECT digest, id FROM search_pieces WHERE scratchpad_id = ?"
    for digest, piece_id in db.rows(sql, (scratchpad_id,)):
        if wanted.pop(digest, None) is None:
            db.execute("DELETE FROM search_pieces WHERE id = ?", (piece_id,))
            unindex(db, project_id, PIECES, piece_id)
    for digest, (title, piece) in wanted.items():
        piece_id = db.insert("search_pieces", scratchpad_id=scratchpad_id, digest=digest)
        index(db, project_id, PIECES, piece_id, title, piece.decode())


def _pieces(content: str) -> Iterator[bytes]:
    """Runs of lines. A line's checksum decides if it ends a run, so an edit moves no other end."""
    lines = content.encode().split(b"\n") if content else []
    start = size = 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        ends = line and zlib.crc32(line) % _LINES_PER_PIECE == 0
        if ends or size > _LARGEST_PIECE or number == len(lines):
            yield b"\n".join(lines[start:number])
            start, size = number, 0


def _rowid(project_id: int, kind: int, record_id: int) -> int:
    return (project_id << 2 | kind) << _ID_BITS | record_id
