"""Links in text, as replies show them."""

from solo_desktop.core.links.backlinks import backlinks
from solo_desktop.core.links.targets import named_links
from solo_desktop.core.scope import Scope
from solo_desktop.server.tools.paging import Json, fitting
from solo_desktop.store.index.entries import Record

_MOST, _BYTES = 100, 2000


def backlink_keys(scope: Scope, scratchpad_id: int) -> Json:
    found, total = backlinks(scope, scratchpad_id, _MOST)
    rows = fitting([each._asdict() for each in found], _BYTES)
    return {"backlinks": rows} | ({"total_backlinks": total} if len(rows) < total else {})


def wiki_link_keys(scope: Scope, holder: Record) -> Json:
    """After a rename, the name in the text would not find the scratchpad."""
    rows = [
        {"link": f"[[{name}]]", "scratchpad_id": target.id, "name": target.name}
        for name, target in named_links(scope, holder, _MOST)
    ]
    return {"wiki_links": fitting(rows, _BYTES)} if rows else {}
