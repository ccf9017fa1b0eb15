"""Keeping the tables of links and of scratchpads' names in step with the records.

A link is tied to its scratchpad when it is written. So it survives a rename, even if another
scratchpad then takes the old name, and nobody's text has to be changed.
"""

from typing import NamedTuple

from solo_desktop.markdown.links import WikiLink, may_link, name_key
from solo_desktop.store.index.entries import KINDS, Record
from solo_desktop.store.progress import Progress
from solo_desktop.store.sqlite import Db

# For `mentions` and `image_uses`: joins the todo `t` or the scratchpad `s` that holds the text of
# the row `m`. For a comment `c`, `t` is its todo.
HOLDERS = """
    LEFT JOIN comments c ON c.id = m.comment_id
    LEFT JOIN todos t ON t.id = ifnull(m.todo_id, c.todo_id)
    LEFT JOIN scratchpads s ON s.id = m.scratchpad_id
"""
HOLDERS_PROJECT = "ifnull(t.project_id, s.project_id)"
_NAMED = """
    SELECT s.id FROM scratchpad_names n CROSS JOIN scratchpads s ON s.id = n.scratchpad_id
    WHERE n.name = ? AND s.project_id = ? AND s.deleted_at IS NULL
    ORDER BY n.id < (SELECT max(id) FROM scratchpad_names WHERE scratchpad_id = s.id),
        s.archived, n.id DESC
"""
_TEXTS = {
    "todo": "SELECT project_id, id, body AS text FROM todos",
    "comment": "SELECT project_id, c.id, c.body AS text FROM comments c "
    "JOIN todos t ON t.id = todo_id",
    "scratchpad": "SELECT project_id, id, content AS text FROM scratchpads",
}


class _Mention(NamedTuple):
    """A name, or for a link by address an empty name and the scratchpad's id."""

    name: str
    address_of: int | None = None


def scratchpad_named(db: Db, project_id: int, key: str) -> int | None:
    """The one that has the name today, else one that had it. Of several, the latest to get it."""
    found: int | None = db.value(_NAMED, (key, project_id))
    return found


def index_name(db: Db, scratchpad_id: int, name: str) -> None:
    sql = "REPLACE INTO scratchpad_names (scratchpad_id, name) VALUES (?, ?)"
    db.execute(sql, (scratchpad_id, name_key(name)))


def tie_waiting_links(db: Db, project_id: int, scratchpad_id: int, name: str) -> None:
    """Give a new scratchpad the links that named it before it existed."""
    db.execute(
        "UPDATE mentions SET target_id = ? WHERE rowid IN "
        f"(SELECT m.rowid FROM mentions m {HOLDERS} "
        f"WHERE m.name = ? AND +m.target_id IS NULL AND {HOLDERS_PROJECT} = ?)",
        (scratchpad_id, name_key(name), project_id),
    )


def index_mentions(db: Db, project_id: int, holder: Record, text: str) -> None:
    """The links that were in the text before keep their targets."""
    column, wanted = f"{holder.kind}_id", _mentions_in(text, project_id)
    sql = f"SELECT rowid, name, target_id FROM mentions WHERE {column} = ?"
    for row_id, name, target_id in db.rows(sql, (holder.id,)):
        mention = _Mention(name, None if name else target_id)
        if mention in wanted:
            wanted.remove(mention)
        else:
            db.execute("DELETE FROM mentions WHERE rowid = ?", (row_id,))
    for name, address_of in sorted(wanted):
        if name:
            target_id = scratchpad_named(db, project_id, name)
        else:
            target_id = db.value("SELECT id FROM scratchpads WHERE id = ?", (address_of,))
        db.insert("mentions", name=name, target_id=target_id, **{column: holder.id})


def build_mentions(db: Db, _: Progress) -> None:
    """Fill the empty tables."""
    # Read as bytes, so that damaged text does not stop an upgrade.
    for pad_id, name in db.rows("SELECT id, CAST(name AS BLOB) FROM scratchpads ORDER BY id"):
        index_name(db, pad_id, name.decode(errors="replace"))
    for kind in KINDS:
        sql = f"""SELECT project_id, id, CAST(text AS BLOB) FROM ({_TEXTS[kind]})
            WHERE instr(text, '[[') OR instr(text, 'solo-desktop:')"""
        for project_id, record_id, text in db.rows(sql):
            index_mentions(db, project_id, Record(kind, record_id), text.decode(errors="replace"))


def _mentions_in(text: str, project_id: int) -> set[_Mention]:
    if not may_link(text):
        return set()
    # Imported here, so that opening the database does not load the Markdown parser.
    from solo_desktop.markdown.scanning import links_in

    found = set()
    for link in links_in(text):
        if link["target"] and (name := WikiLink.of(link).name):
            found.add(_Mention(name_key(name)))
        elif link["kind"] == "scratchpad" and int(link["project"]) == project_id:
            found.add(_Mention("", int(link["id"])))
    return found
