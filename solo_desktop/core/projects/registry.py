"""Projects: registered folders. Nothing here ever touches a folder's files."""

from pathlib import Path
from typing import Any, NamedTuple

from solo_desktop.core.history.events import differences, record_event
from solo_desktop.core.limits import TITLE, clean_line
from solo_desktop.core.projects.checkouts import is_folder
from solo_desktop.core.projects.folders import Location, can_be_project, locate, same_folder
from solo_desktop.core.scope import Scope
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store

_PROJECTS = "SELECT id, name, path, review, created_at FROM projects WHERE deleted_at IS NULL"

# If the project comes back, the work that was under way shows as stalled or abandoned.
_LAPSE_LEASES = "UPDATE leases SET expires_at = 0, token = hex(randomblob(12)) WHERE project_id = ?"


class Project(NamedTuple):
    id: int
    name: str
    path: str
    # An agent's completion is a request for review.
    review: bool
    created_at: float

    @property
    def is_missing(self) -> bool:
        return not is_folder(Path(self.path))


def list_projects(store: Store) -> list[Project]:
    with store.read() as db:
        return [
            _project(row) for row in db.records(f"{_PROJECTS} ORDER BY name COLLATE NOCASE, id")
        ]


def find_project(store: Store, project_id: int) -> Project | None:
    with store.read() as db:
        rows = db.records(f"{_PROJECTS} AND id = ?", (project_id,))
    return next(map(_project, rows), None)


def get_project(store: Store, project_id: int) -> Project:
    project = find_project(store, project_id)
    if project is None:
        message = f"There is no project {project_id}; it may have been removed."
        raise SoloError("not_found", message, "list_projects shows those there are.")
    return project


def working_folder(scope: Scope) -> Path:
    """The caller's own worktree. Over HTTP that is unknown, and the project's folder stands in."""
    return scope.worktree or Path(get_project(scope.store, scope.project_id).path)


def project_at(store: Store, location: Location) -> Project | None:
    """The nearest registered folder at or above `location`."""
    projects = list_projects(store)
    by_path = filter(None, (_at(projects, folder) for folder in location.candidates()))
    return next(by_path, None) or _in_another_checkout(projects, location)


def project_for(store: Store, location: Location) -> Project:
    """As `project_at`, registering the repository or the folder if there is none."""
    with store.write():
        return project_at(store, location) or add_project(store, location.root)


def add_project(store: Store, path: str | Path, name: str | None = None) -> Project:
    """Register exactly this folder. Adding it again gives the same project."""
    folder = _usable_folder(path)
    name = clean_line(name or folder.name[:TITLE], "The project's name")
    with store.write() as db:
        if known := _at(list_projects(store), folder):
            return known
        project_id = db.insert("projects", name=name, path=str(folder), created_at=store.now())
        record_event(Scope(store, project_id), db, "project_created")
        return get_project(store, project_id)


def update_project(
    scope: Scope,
    *,
    name: str | None = None,
    path: str | Path | None = None,
    review: bool | None = None,
) -> Project:
    """Rename it, say where its folder has moved, or switch reviews."""
    scope.require_person("change a project")
    wanted: dict[str, object] = {} if review is None else {"review": review}
    if name is not None:
        wanted["name"] = clean_line(name, "The project's name")
    with scope.write() as db:
        if path is not None:
            wanted["path"] = str(_unclaimed(scope, _usable_folder(path)))
        if changes := differences(get_project(scope.store, scope.project_id), wanted, sets=()):
            db.update("projects", scope.project_id, **wanted)
            record_event(scope, db, "project_updated", changes)
        return get_project(scope.store, scope.project_id)


def remove_project(scope: Scope) -> None:
    """To the trash, with all it holds."""
    scope.require_person("remove a project")
    with scope.write() as db:
        get_project(scope.store, scope.project_id)
        db.update("projects", scope.project_id, deleted_at=scope.store.now())
        db.execute("DELETE FROM leases WHERE project_id = ? AND by_person", (scope.project_id,))
        db.execute(_LAPSE_LEASES, (scope.project_id,))
        record_event(scope, db, "project_deleted")


def restore_project(scope: Scope) -> Project:
    scope.require_person("restore a project")
    with scope.write() as db:
        sql = "SELECT path FROM projects WHERE id = ? AND deleted_at IS NOT NULL"
        if path := db.value(sql, (scope.project_id,)):
            _unclaimed(scope, Path(path))
            db.update("projects", scope.project_id, deleted_at=None)
            record_event(scope, db, "project_restored")
        return get_project(scope.store, scope.project_id)


def require_transfer_target(scope: Scope, target_project_id: int) -> None:
    if get_project(scope.store, target_project_id).id == scope.project_id:
        raise SoloError("invalid", "It is in that project already. Choose another.")


def _project(row: dict[str, Any]) -> Project:
    return Project(**row)._replace(review=bool(row["review"]))


def _at(projects: list[Project], folder: Path) -> Project | None:
    return next((each for each in projects if same_folder(Path(each.path), folder)), None)


def _in_another_checkout(projects: list[Project], location: Location) -> Project | None:
    paths = {each: path for each in projects if (path := location.shared_path(Path(each.path)))}
    return max(paths, key=lambda project: len(paths[project].parts), default=None)


def _usable_folder(path: str | Path) -> Path:
    location = locate(path)
    if not is_folder(location.folder):
        raise SoloError("no_project", f"{location.folder} is not a folder. Give one that exists.")
    if not can_be_project(location.folder):
        raise SoloError(
            "no_project",
            "The home folder and a drive's root cannot be projects. Use a project's own folder.",
        )
    return location.folder


def _unclaimed(scope: Scope, folder: Path) -> Path:
    other = _at(list_projects(scope.store), folder)
    if other is not None and other.id != scope.project_id:
        raise SoloError(
            "in_use",
            f"{folder} is already the project “{other.name}”. Move what it holds to another "
            "project and remove it, then try again.",
        )
    return folder
