import gzip
import sqlite3
from contextlib import closing

from freeze_format import FROZEN
from solo_desktop.core.links.backlinks import backlinks
from solo_desktop.core.scope import Scope
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home


def test_links_in_text_of_the_first_format_get_their_backlinks(tmp_path):
    home = Home(tmp_path / "old")
    home.path.mkdir()
    home.database.write_bytes(gzip.decompress((FROZEN / "format-1.db.gz").read_bytes()))
    with closing(sqlite3.connect(home.database)) as db, db:
        db.execute("UPDATE scratchpads SET name = 'Über' WHERE id = 1")
        db.execute("UPDATE todos SET body = 'See [[über#Goal]]' || x'ff' WHERE id = 2")
        db.execute("UPDATE comments SET body = 'solo-desktop://project/1/scratchpad/1'")
    with Store(home) as store:
        found = backlinks(Scope(store, 1), 1, 10).items
    assert [(each.kind, each.id) for each in found] == [("todo", 2), ("todo", 1)]
