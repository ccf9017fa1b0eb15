"""What the writers of texts and names call, so that links and images are kept track of."""

from solo_desktop.core.images.stored import note_images
from solo_desktop.core.scope import Scope
from solo_desktop.store.index.entries import Record
from solo_desktop.store.index.mentions import index_mentions, index_name, tie_waiting_links
from solo_desktop.store.sqlite import Db


def note_links(scope: Scope, db: Db, holder: Record, text: str) -> None:
    """Call it whenever the text of a todo, a comment or a scratchpad is written."""
    index_mentions(db, scope.project_id, holder, text)
    note_images(scope, db, holder, text)


def note_new_scratchpad(scope: Scope, db: Db, scratchpad_id: int, name: str, text: str) -> None:
    index_name(db, scratchpad_id, name)
    tie_waiting_links(db, scope.project_id, scratchpad_id, name)
    note_links(scope, db, Record("scratchpad", scratchpad_id), text)
