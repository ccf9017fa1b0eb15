"""Adding a project, and switching to another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.projects.registry import Project, add_project
from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import choose_folder
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice


class FolderDropView(View):
    """A view on which a dropped folder becomes a project."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                add_folder(self.context, Path(url.toLocalFile()))


def ask_for_project(context: ViewContext, parent: QWidget) -> None:
    choose_folder(parent, "Choose a project's folder", partial(add_folder, context))


def add_folder(context: ViewContext, folder: Path) -> None:
    # The first project goes on to the next step of the first run.
    view = "todos" if context.live.projects else "welcome"

    def show(project: Project) -> None:
        context.go(Place(view, project_id=project.id))

    context.write(partial(add_project, context.store, folder), show)


def switch_project(context: ViewContext, window: QWidget, switch: Callable[[int], object]) -> None:
    choices = [
        PickerChoice(
            partial(switch, project.id),
            project.name,
            icon="folder",
            checked=project.id == context.project_id,
            excerpt=short_path(project.path),
        )
        for project in context.live.projects
    ]
    add = app_actions.ADD_PROJECT
    choices.append(PickerChoice(partial(ask_for_project, context, window), add.title, icon="plus"))
    picker = Picker(window, "Switch project", choices, lambda act: act())
    picker.open(window.mapToGlobal(QPoint(8, theme.px(30) + 14)))


def short_path(path: str) -> str:
    """With ~ for the home folder."""
    folder, home = Path(path), Path.home()
    return str("~" / folder.relative_to(home)) if folder.is_relative_to(home) else path


def pick_other_project(
    context: ViewContext,
    anchor: QWidget,
    title: str,
    on_project: Callable[[int], object],
    position: QPoint | None = None,
) -> None:
    """Ask which other project a record should move to."""
    others = [each for each in context.live.projects if each.id != context.project_id]
    if choices := [PickerChoice(each.id, each.name, icon="folder") for each in others]:
        Picker(anchor, title, choices, on_project).open(position)
    else:
        context.toast("There is no other project to move to.")
