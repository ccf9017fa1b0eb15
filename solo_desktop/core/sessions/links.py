"""The URLs, files and images that the person gives a session."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.history.events import record_event
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import get_session
from solo_desktop.errors import SoloError


class SessionLink(NamedTuple):
    id: int
    # An http or https URL, or the absolute path of a file.
    target: str
    title: str

    @property
    def is_file(self) -> bool:
        return not self.target.lower().startswith(("http://", "https://"))


def session_links(scope: Scope, session_id: int) -> list[SessionLink]:
    with scope.read() as db:
        rows = db.records(
            "SELECT l.id, target, title FROM session_links l JOIN sessions s ON s.id = session_id "
            "WHERE session_id = ? AND project_id = ? ORDER BY l.id",
            (session_id, scope.project_id),
        )
    return [SessionLink(**row) for row in rows]


def add_session_url(scope: Scope, session_id: int, url: str, title: str = "") -> None:
    link_session(scope, session_id, limits.clean_url(url), limits.shortened(title, limits.TITLE))


def add_session_file(scope: Scope, session_id: int, path: Path) -> None:
    """The file stays where it is; the session keeps its path."""
    scope.require_person("add a file to a session")
    if not path.exists():
        raise SoloError("not_found", f"There is no file {path}. Choose another.")
    link_session(scope, session_id, str(path.absolute()), path.name)


def add_session_image(scope: Scope, session_id: int, png: bytes) -> None:
    """A pasted image has no file of its own, so it is kept with the app's data."""
    with scope.write():
        folder = scope.store.home.folder("media") / str(scope.project_id)
        folder.mkdir(exist_ok=True)
        path = folder / f"image-{int(scope.store.now() * 1000)}.png"
        path.write_bytes(png)
        add_session_file(scope, session_id, path)


def remove_session_link(scope: Scope, session_id: int, link_id: int) -> None:
    with scope.write() as db:
        sql = "DELETE FROM session_links WHERE id = ? AND session_id = ?"
        if db.execute(sql, (link_id, get_session(scope, session_id).id)).rowcount:
            record_event(scope, db, "session_updated")


def link_session(scope: Scope, session_id: int, target: str, title: str) -> None:
    with scope.write() as db:
        db.execute(
            "INSERT INTO session_links (session_id, target, title) VALUES (?, ?, ?) "
            "ON CONFLICT (session_id, target) DO UPDATE SET title = excluded.title",
            (get_session(scope, session_id).id, target, title),
        )
        record_event(scope, db, "session_updated")
