"""Images in the database. Each belongs to the texts that show it, and goes wherever they go.

An image is never changed, and is removed only when the trash is emptied. So an undo or an earlier
revision always finds its images.
"""

import re
from typing import NamedTuple

from solo_desktop.core import drafts
from solo_desktop.core.scope import Scope
from solo_desktop.store.index.entries import Record
from solo_desktop.store.index.mentions import HOLDERS, HOLDERS_PROJECT
from solo_desktop.store.sqlite import EACH, Db, each

PREFIX = "solo-desktop://image/"
_ADDRESS = PREFIX + r"([0-9a-f]{20}\.(?:png|jpeg|gif|webp))"
# How long an image that no stored text or draft shows is kept for one that is being written.
_WAITING_SECONDS = 3600
_IN_PROJECT = f"""(waiting_in = :project OR EXISTS (
    SELECT 1 FROM image_uses m {HOLDERS} WHERE m.name = images.name AND {HOLDERS_PROJECT} = :project
        AND coalesce(c.deleted_at, t.deleted_at, s.deleted_at) IS NULL
))"""


class NamedImage(NamedTuple):
    name: str
    data: bytes

    @property
    def address(self) -> str:
        return PREFIX + self.name


def named_image(data: bytes) -> NamedImage:
    """Check an image, and name it after its bytes, so that it is stored only once."""
    from hashlib import sha256

    from solo_desktop.core.images.decoding import checked

    return NamedImage(f"{sha256(data).hexdigest()[:20]}.{checked(data).kind}", data)


def keep_image(scope: Scope, image: NamedImage) -> None:
    with scope.write() as db:
        db.execute(
            "INSERT INTO images VALUES (?, ?, ?, ?) ON CONFLICT (name) "
            "DO UPDATE SET waiting_in = excluded.waiting_in, added_at = excluded.added_at",
            (image.name, scope.project_id, scope.store.now(), image.data),
        )


def find_image(scope: Scope, name: str) -> NamedImage | None:
    sql = f"SELECT data FROM images WHERE name = :name AND {_allowed(scope)}"
    with scope.read() as db:
        data = db.value(sql, {"name": name, "project": scope.project_id})
    return None if data is None else NamedImage(name, data)


def image_names(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(_ADDRESS, text))) if PREFIX in text else []


def note_images(scope: Scope, db: Db, holder: Record, text: str) -> None:
    sql = (
        f"INSERT OR IGNORE INTO image_uses ({holder.kind}_id, name) "
        f"SELECT :id, name FROM images WHERE name = :name AND {_allowed(scope)}"
    )
    for name in image_names(text):
        db.execute(sql, {"id": holder.id, "name": name, "project": scope.project_id})
        db.execute(
            "UPDATE images SET waiting_in = NULL WHERE name = ? AND waiting_in = ?",
            (name, scope.project_id),
        )


def purge_unused_images(scope: Scope, db: Db) -> None:
    """Call it once the trashed records and their drafts are gone."""
    home = scope.store.home
    unsaved = " ".join(str(drafts.load_draft(home, key)) for key in drafts.draft_keys(home))
    db.execute(
        "DELETE FROM images WHERE name NOT IN (SELECT name FROM image_uses) "
        f"AND name NOT IN {EACH} AND (waiting_in IS NULL OR added_at < ?)",
        (each(image_names(unsaved)), scope.store.now() - _WAITING_SECONDS),
    )


def _allowed(scope: Scope) -> str:
    """The person may copy text with an image from one project into another. An agent may not."""
    return "TRUE" if scope.actor.is_person else _IN_PROJECT
