"""One project in the list."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from solo_desktop.core.projects.registry import remove_project, update_project
from solo_desktop.core.projects.summaries import ProjectSummary
from solo_desktop.core.scope import Scope
from solo_desktop.ui import theme
from solo_desktop.ui.external import open_folder
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.projects.choosing import short_path
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.dialogs import ask_text, choose_folder
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, column, row
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.ui.wording import counted


class ProjectCard(QFrame):
    def __init__(self, context: ViewContext, summary: ProjectSummary) -> None:
        super().__init__()
        theme.set_role(self, "card")
        self._context, self._summary = context, summary
        self._scope = Scope(context.store, summary.project.id)
        self._icon = IconLabel("folder", size=20)
        self.name = ElidedLabel(role="strong")
        self.path = ElidedLabel(role="small", mode=Qt.TextElideMode.ElideMiddle)
        self.path.setMinimumWidth(theme.px(80))
        self.facts = ElidedLabel(role="muted")
        self.missing = Label("Folder not found", "warning")
        self.locate = Button("Locate…", self._locate)
        place = Place("todos", project_id=summary.project.id)
        self.open_button = Button("Open", partial(context.go, place))
        self.more = IconButton("more", "More actions", self._open_menu)
        words = column(row(self.name, self.path, STRETCH), self.facts, spacing=4)
        buttons = row(self.missing, self.locate, self.open_button, self.more)
        self.setLayout(row(self._icon, (words, 1), buttons, spacing=12, margins=(16, 12)))

    def show_summary(self, summary: ProjectSummary) -> None:
        self._summary, project = summary, summary.project
        self.name.setText(project.name)
        self.path.setText(short_path(project.path))
        facts = [
            counted(summary.tally.unfinished_todos, "unfinished todo"),
            counted(summary.tally.scratchpads, "scratchpad"),
        ]
        if summary.tally.agents:
            names = ", ".join(summary.tally.agents)
            facts.append(f"{counted(len(summary.tally.agents), 'agent')} connected: {names}")
        self.facts.setText(" · ".join(facts))
        self.missing.setVisible(summary.is_missing)
        self.locate.setVisible(summary.is_missing)
        self._icon.set_icon(
            "folder", "accent" if project.id == self._context.project_id else "muted"
        )

    def _open_menu(self) -> None:
        menu, path = Menu(self), self._summary.project.path
        menu.add("Rename…", self._rename)
        menu.add("Change folder…", self._locate)
        menu.add(
            "Show folder", partial(open_folder, Path(path)), enabled=not self._summary.is_missing
        )
        menu.add("Copy path", partial(self._context.copy, path, "Path copied"))
        menu.addSeparator()
        menu.add("Remove project", self._remove)
        menu.show_below(self.more)

    def _rename(self) -> None:
        def rename(name: str) -> None:
            work = partial(update_project, self._scope, name=name)
            self._context.write(work, undo="Renamed the project", quiet=True)

        ask_text(self, "Rename project", "Name", rename, self._summary.project.name, "Rename")

    def _locate(self) -> None:
        def move(folder: Path) -> None:
            work = partial(update_project, self._scope, path=folder)
            self._context.write(work, undo="Changed the project's folder")

        choose_folder(self, "Where is the project's folder now?", move)

    def _remove(self) -> None:
        done = f"Moved {self._summary.project.name} to the Trash. Its folder is untouched."
        self._context.write(partial(remove_project, self._scope), undo=done)
