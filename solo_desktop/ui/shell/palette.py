"""The command palette: every action, and a search of the project."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from solo_desktop.core.search.as_you_type import ProjectHit
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.palette_records import find_records, record_choice
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.inputs.choices import (
    ROW_HEIGHT,
    ChoiceBox,
    Deliver,
    PickerChoice,
    matching,
)
from solo_desktop.ui.widgets.layout import STRETCH, column, row

WIDTH = 620
MOST_ROWS = 11
LEADING_COMMANDS = 4
ALL_PROJECTS = "*"


class Palette(QWidget):
    """Covers the window. Each choice's value is the function that carries it out."""

    def __init__(
        self,
        window: QWidget,
        context: ViewContext,
        actions: Sequence[Action],
        run: Callable[[Action], object],
    ) -> None:
        super().__init__(window)
        self._window, self._context = window, context
        self._earlier_focus = window.focusWidget()
        self._commands = [
            PickerChoice(partial(run, action), action.title, action.key_text, "command")
            for action in actions
        ] + self._other_projects()
        self._widen = PickerChoice(
            self._search_all_projects, "Search all projects", ALL_PROJECTS, "search"
        )
        rows = min(MOST_ROWS, (window.height() * 3 // 4 - 60) // theme.px(ROW_HEIGHT))
        self.box = ChoiceBox("Search, or type a command", self._find, rows)
        theme.set_role(self.box, "floating")
        theme.set_role(self.box.field, "query")
        self.box.setFixedWidth(min(theme.px(WIDTH), window.width() - 48))
        self.box.picked.connect(self._run)
        self.box.dismissed.connect(self.dismiss)
        self.setLayout(column(window.height() // 8, row(STRETCH, self.box, STRETCH), STRETCH))
        window.installEventFilter(self)

    def open(self) -> None:
        self.setGeometry(self._window.rect())
        self.show()
        self.box.setFocus()
        self.box.search()

    def dismiss(self) -> None:
        if self._earlier_focus is not None and isValid(self._earlier_focus):
            self._earlier_focus.setFocus()
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._window.rect())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.box.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(0, 0, 0, 110 if theme.colors().dark else 45))

    def _other_projects(self) -> list[PickerChoice]:
        context = self._context
        return [
            PickerChoice(
                partial(context.go, Place("todos", project_id=project.id)),
                f"Switch to {project.name}",
                icon="folder",
            )
            for project in context.live.projects
            if project.id != context.project_id
        ]

    def _find(self, query: str, deliver: Deliver) -> None:
        """A leading > asks for commands only, and a leading * for the records of all projects."""
        context = self._context
        commands = matching(self._commands, query.removeprefix(">").strip())
        if query.startswith("solo-desktop:"):
            deliver(
                [PickerChoice(partial(context.open_link, query), "Open this link", icon="link")]
            )
        elif query.startswith(">") or (context.project_id is None and not query):
            deliver(commands)
        else:
            self._find_records(query, commands, deliver)

    def _find_records(self, query: str, commands: list[PickerChoice], deliver: Deliver) -> None:
        context, lead = self._context, LEADING_COMMANDS if query else 0
        names = {project.id: project.name for project in context.live.projects}
        everywhere = query.startswith(ALL_PROJECTS) or context.project_id is None
        # The open project comes first.
        project_ids = sorted(names, key=lambda each: each != context.project_id)
        scopes = [context.scope.at(each) for each in project_ids] if everywhere else [context.scope]
        wider = [self._widen] if query and not everywhere and len(names) > 1 else []

        def show(found: list[ProjectHit]) -> None:
            records = [
                record_choice(context, each, names[each.project_id] if everywhere else "")
                for each in found
            ]
            deliver([*commands[:lead], *records, *commands[lead:], *wider])

        work = partial(find_records, scopes, query.removeprefix(ALL_PROJECTS).strip())
        context.read(self, work, show, failed=lambda _: deliver(commands))

    def _search_all_projects(self) -> None:
        self.box.field.setText(f"{ALL_PROJECTS}{self.box.field.text()}")

    def _run(self, choice: PickerChoice) -> None:
        if choice is not self._widen:
            self.dismiss()
        choice.value()
