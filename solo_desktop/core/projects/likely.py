"""The project that someone probably means, when their folder is in none."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.projects.checkouts import is_folder
from solo_desktop.core.projects.folders import Location, can_be_project, locate, real_folder
from solo_desktop.core.projects.registry import Project, list_projects, project_at
from solo_desktop.store.database import Store


class LikelyProject(NamedTuple):
    project: Project
    # Why it is likely, and how a person reaches it.
    advice: str

    @property
    def for_agent(self) -> str:
        return (
            f"{self.advice} To work in it now, call select_project with project_id "
            f"{self.project.id}. Otherwise your first write makes this folder a new project."
        )


def likely_project(store: Store, location: Location) -> LikelyProject | None:
    """For a submodule, its superproject. For any folder, a missing one that it may have been."""
    if project_at(store, location):
        return None
    inner = location.checkout
    while inner and (outer := inner.superproject()):
        if project := project_at(store, locate(inner.root.parent)):
            advice = (
                f"This folder is a submodule of the project “{project.name}”, which is reached "
                f"from {project.path}, or with that as --project."
            )
            return LikelyProject(project, advice)
        inner = outer
    return _renamed(store, location.root)


def is_no_project_folder(store: Store, folder: Path) -> bool:
    """It is in no project and no repository, so a client may have started us there by chance."""
    location = locate(folder)
    return location.checkout is None and project_at(store, location) is None


def choose_root(store: Store, folder: Path, uris: list[str]) -> Path | None:
    """Of a client's workspace folders, the one to work in. None if `folder` is inside one."""
    roots = [root for root in map(real_folder, uris) if is_folder(root) and can_be_project(root)]
    if any(real_folder(folder).is_relative_to(root) for root in roots):
        return None
    known = [root for root in roots if project_at(store, locate(root))]
    return next(iter(known or roots), None)


def _renamed(store: Store, folder: Path) -> LikelyProject | None:
    missing = [each for each in list_projects(store) if each.is_missing]
    moved = [each for each in missing if Path(each.path).name == folder.name]
    renamed = [each for each in missing if Path(each.path).parent == folder.parent]
    if not (moved or renamed):
        return None
    project = max(moved or renamed, key=lambda each: each.id)
    advice = (
        f"The folder of the project “{project.name}”, {project.path}, is missing. If it has become "
        "this one, the person can say so with Locate, in the window's Projects."
    )
    return LikelyProject(project, advice)
