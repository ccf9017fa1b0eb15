"""The list of projects."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.projects.registry import Project
from solo_desktop.core.projects.summaries import ProjectSummary, project_summaries
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.projects.card import ProjectCard
from solo_desktop.ui.views.projects.choosing import FolderDropView, ask_for_project
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.inputs.fields import SearchField
from solo_desktop.ui.widgets.layout import ScrollColumn, column

# A card takes milliseconds to make, so hundreds at once would block the window.
PAGE_SIZE = 20


class ProjectsView(FolderDropView):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.cards: dict[int, ProjectCard] = {}
        self._most_shown = PAGE_SIZE
        self.search = SearchField("Name or folder")
        self.search.searched.connect(self._search)
        self.search.left.connect(self.setFocus)
        self.more_button = Button("", self._show_more, "ghost")
        self._page = ScrollColumn()
        self._page.body.addWidget(self.more_button, alignment=Qt.AlignmentFlag.AlignHCenter)
        self._empty = EmptyState()
        self._pages = ListOrEmpty(self._page, self._empty)
        self._empty_reason = ""
        header = ViewHeader(
            "Projects", right=[self.search, Button("Add a folder…", self._add, "primary")]
        )
        self.setLayout(column(header, (self._pages, 1), spacing=0))
        self.setFocusProxy(self._pages)
        # Moving a folder makes no event, so the folders are checked at intervals.
        context.live.ticked.connect(self._look_again)

    def refresh(self) -> None:
        matching = self._matching()
        shown = matching[: self._most_shown]
        self.context.read(
            self,
            partial(project_summaries, self.context.store, shown),
            partial(self._show, len(matching) - len(shown)),
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _look_again(self) -> None:
        if self.isVisible():
            self.refresh()

    def _matching(self) -> list[Project]:
        """The current project comes first."""
        words = self.search.text().casefold().split()
        found = [
            project
            for project in self.context.live.projects
            if all(word in f"{project.name} {project.path}".casefold() for word in words)
        ]
        return sorted(found, key=lambda project: project.id != self.context.project_id)

    def _add(self) -> None:
        ask_for_project(self.context, self)

    def _search(self) -> None:
        self._most_shown = PAGE_SIZE
        self.refresh()

    def _show_more(self) -> None:
        self._most_shown += PAGE_SIZE
        self.refresh()

    def _show(self, left_out: int, summaries: list[ProjectSummary]) -> None:
        for gone in self.cards.keys() - {each.project.id for each in summaries}:
            self.cards.pop(gone).deleteLater()
        for position, summary in enumerate(summaries):
            project_id = summary.project.id
            if project_id not in self.cards:
                self.cards[project_id] = ProjectCard(self.context, summary)
            self.cards[project_id].show_summary(summary)
            if self._page.body.indexOf(self.cards[project_id]) != position:
                self._page.body.insertWidget(position, self.cards[project_id])
        self.more_button.setText(f"Show more ({left_out:,} left)")
        self.more_button.setVisible(left_out > 0)
        self._pages.show_list(bool(summaries))
        if not summaries:
            self._explain_emptiness()

    def _explain_emptiness(self) -> None:
        reason = "no match" if self.context.live.projects else "none yet"
        if reason == self._empty_reason:
            return
        self._empty_reason = reason
        if reason == "no match":
            text = "No project has those words in its name or its folder."
            self._empty.present("search", "No match", text, Button("Clear", self.search.clear))
        else:
            text = "A project is a folder, usually a repository. Nothing is written into it."
            choose = Button("Choose a folder…", self._add)
            self._empty.present("folder", "No projects yet", text, choose)
