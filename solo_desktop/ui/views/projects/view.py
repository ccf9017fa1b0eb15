"""The list of projects."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.projects.summaries import ProjectSummary, project_summaries
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.projects.card import ProjectCard
from solo_desktop.ui.views.projects.choosing import FolderDropView, ask_for_project
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState
from solo_desktop.ui.widgets.layout import ScrollColumn, column


class ProjectsView(FolderDropView):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        add = partial(ask_for_project, context, self)
        self.cards: dict[int, ProjectCard] = {}
        self._page = ScrollColumn()
        self._empty = EmptyState()
        self._empty.present(
            "folder",
            "No projects yet",
            "A project is a folder, usually a repository. Nothing is written into it.",
            Button("Choose a folder…", add),
        )
        self._empty.hide()
        header = ViewHeader("Projects", right=[Button("Add a folder…", add, "primary")])
        self.setLayout(column(header, (self._page, 1), (self._empty, 1), spacing=0))
        self.setFocusProxy(self._page)
        # Moving a folder makes no event, so the folders are checked at intervals.
        context.live.ticked.connect(self._look_again)

    def refresh(self) -> None:
        self.context.read(self, partial(project_summaries, self.context.store), self._show)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _look_again(self) -> None:
        if self.isVisible():
            self.refresh()

    def _show(self, summaries: list[ProjectSummary]) -> None:
        for gone in self.cards.keys() - {each.project.id for each in summaries}:
            self.cards.pop(gone).deleteLater()
        for position, summary in enumerate(summaries):
            project_id = summary.project.id
            if project_id not in self.cards:
                self.cards[project_id] = ProjectCard(self.context, summary)
            self.cards[project_id].show_summary(summary)
            if self._page.body.indexOf(self.cards[project_id]) != position:
                self._page.body.insertWidget(position, self.cards[project_id])
        self._page.setVisible(bool(summaries))
        self._empty.setVisible(not summaries)
