"""Which project a connection works in, and which others it may reach."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.projects.checkouts import is_folder
from solo_desktop.core.projects.folders import can_be_project, locate
from solo_desktop.core.projects.likely import LikelyProject, likely_project
from solo_desktop.core.projects.registry import (
    Project,
    add_project,
    find_project,
    get_project,
    project_at,
    project_for,
)
from solo_desktop.core.scope import UNREGISTERED
from solo_desktop.core.settings import Settings, load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store

_OTHER_PROJECT = (
    "This connection is bound to another project. Leave project_id out, or ask the person to "
    "turn on “Agents may work across projects” in Settings."
)


class BoundProject(NamedTuple):
    project_id: int
    # The caller's own checkout of it, where that is known.
    worktree: Path | None


class ProjectBinding:
    """By a `folder` (stdio, hooks), or by the `project_id` of a token (HTTP)."""

    def __init__(self, store: Store, folder: str | Path | None, project_id: int | None) -> None:
        self.store = store
        self.location = None if folder is None else locate(folder)
        self._chosen = project_id
        self._bound: BoundProject | None = None

    @property
    def has_chosen(self) -> bool:
        return self._chosen is not None

    @property
    def needs_selection(self) -> bool:
        """It stands in a folder that can be no project, and has not chosen one yet."""
        if self._chosen is not None or self.location is None:
            return self._chosen is None
        usable = is_folder(self.location.root) and can_be_project(self.location.root)
        return not usable and project_at(self.store, self.location) is None

    def likely_project(self) -> LikelyProject | None:
        """The project that it probably means, if it stands in none and has not chosen one."""
        if self._bound or self._chosen is not None or self.location is None:
            return None
        return likely_project(self.store, self.location)

    def select_project(self, project_id: int) -> Project:
        likely = self.likely_project()
        may_choose = self.needs_selection or (likely and likely.project.id == project_id)
        if not may_choose and not load_settings(self.store).across_projects:
            if project_id != self._own_place(register=False).project_id:
                raise SoloError("forbidden", _OTHER_PROJECT)
            return get_project(self.store, project_id)
        project = get_project(self.store, project_id)
        self._chosen, self._bound = project.id, None
        return project

    def create_project(self, path: str, name: str | None = None) -> Project:
        """Without leave to work across projects, only the connection's own folder."""
        own = None if self.needs_selection else self._own_folder()
        folder = locate(
            path if own is None or path.startswith(("file:", "~")) else own / path
        ).folder
        if folder != own and not load_settings(self.store).across_projects:
            raise SoloError("forbidden", _OTHER_PROJECT)
        return add_project(self.store, folder, name)

    def require_reach(self, project_id: int | None) -> None:
        if project_id is not None:
            self.place_for(load_settings(self.store), project_id, register=False)

    def place_for(self, settings: Settings, wanted: int | None, *, register: bool) -> BoundProject:
        if wanted is None:
            return self._own_place(register=register)
        if settings.across_projects:
            return self._place_in(get_project(self.store, wanted))
        own = self._own_place(register=False)
        if wanted != own.project_id:
            raise SoloError("forbidden", _OTHER_PROJECT)
        return own

    def _own_place(self, *, register: bool) -> BoundProject:
        # The person may have removed the project since the last call, or a restore taken it away.
        if self._bound is not None and find_project(self.store, self._bound.project_id):
            return self._bound
        if self._chosen is not None:
            project = find_project(self.store, self._chosen)
            if project is None:
                message = "This project was removed. Ask the person to restore it from the Trash."
                raise SoloError("no_project", message)
        elif self.location is None or self.needs_selection:
            raise SoloError(
                "no_project",
                "This server was started outside any project's folder. Call list_projects, then "
                "select_project; or start it in the folder, or with --project PATH.",
            )
        else:
            project = (project_for if register else project_at)(self.store, self.location)
        if project is None:
            return BoundProject(
                UNREGISTERED, self.location and self.location.own_copy_of(self.location.root)
            )
        place = self._place_in(project)
        # A registration is not kept in mind until it is committed: its id could be rolled back.
        self._bound = None if register else place
        return place

    def _place_in(self, project: Project) -> BoundProject:
        worktree = self.location and self.location.own_copy_of(Path(project.path))
        # A project that was chosen from its renamed folder still names the old one.
        if self._chosen and self.location and worktree and not is_folder(worktree):
            worktree = self.location.own_copy_of(self.location.root)
        return BoundProject(project.id, worktree)

    def _own_folder(self) -> Path | None:
        project = find_project(self.store, self._own_place(register=False).project_id)
        return Path(project.path) if project else self.location and self.location.root
