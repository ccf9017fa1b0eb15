"""Which view of which project shows, and the way back."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from solo_desktop.errors import SoloError
from solo_desktop.ui.places import Place
from solo_desktop.ui.undo import ActionUndoStack
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.ui.widgets.focus import takes_text

_HISTORY = 100


class Navigator(QStackedWidget):
    moved = Signal()

    def __init__(self, services: Services, undo_stack: ActionUndoStack) -> None:
        super().__init__()
        self._services, self._undo_stack = services, undo_stack
        self._views: dict[tuple[str, int | None], View] = {}
        self._behind: list[Place] = []
        self._ahead: list[Place] = []
        self.place = Place("")
        self.context = ViewContext(services, undo_stack, None)
        services.live.projects_changed.connect(self._follow_projects)
        services.back_asked.connect(self.step_out)

    @property
    def view(self) -> View | None:
        return self._views.get((self.place.view, self.place.project_id))

    def start(self) -> None:
        """Open where the person left off."""
        state, projects = self._services.state, self._services.live.projects
        last = [each for each in projects if str(each.id) == str(state.value("place/project"))]
        view = str(state.value("place/view"))
        view = view if _lists_a_project(view) else "todos"
        self._show(Place(view, project_id=next((each.id for each in last + projects), None)))

    def go(self, place: Place) -> None:
        if place.project_id is None:
            place = replace(place, project_id=self.place.project_id)
        elif self._services.live.project(place.project_id) is None:
            message = "That project is not here. If you removed it, it is in the Trash."
            self._services.show_error(SoloError("not_found", message))
            return
        earlier = self.place
        self._show(place)
        if earlier.view and self.place != earlier:
            self._behind = [*self._behind[-_HISTORY:], earlier]
            self._ahead.clear()

    def switch_project(self, project_id: int) -> None:
        stays = _lists_a_project(self.place.view)
        self.go(Place(self.place.view if stays else "todos", project_id=project_id))

    def back(self) -> None:
        self._retrace(self._behind, self._ahead)

    def step_out(self) -> None:
        """To the view before this one, as the person left it."""
        others = (place for place in reversed(self._behind) if place.view != self.place.view)
        earlier = next(others, Place("todos"))
        self.go(Place(earlier.view, project_id=earlier.project_id))

    def forward(self) -> None:
        self._retrace(self._ahead, self._behind)

    def quit_questions(self) -> list[str]:
        return [question for view in self._views.values() if (question := view.quit_question())]

    def shut_down(self) -> None:
        if self.view is not None:
            self.view.leave()
        for view in self._views.values():
            view.shut_down()

    def _retrace(self, source: list[Place], target: list[Place]) -> None:
        if source:
            target.append(self.place)
            self._show(source.pop())

    def _made(self, name: str, project_id: int | None) -> View:
        if (name, project_id) not in self._views:
            context = ViewContext(self._services, self._undo_stack, project_id)
            self._views[name, project_id] = VIEWS[name].load()(context, self)
            self.addWidget(self._views[name, project_id])
        return self._views[name, project_id]

    def _show(self, place: Place) -> None:
        if place.project_id is None and VIEWS[place.view].needs_project:
            place = Place("welcome")
        view = self._made(place.view, place.project_id)
        field = None
        if self.view is not None and self.view is not view:
            self.view.leave()
            field = _field_in_use(view)
        # Going back must never start an agent again.
        self.place = replace(place, record_id=None, intent="") if place.intent else place
        self.context = view.context
        self.setCurrentWidget(view)
        (field or view).setFocus()
        self._services.state.set_value("place/project", place.project_id or 0)
        self._services.state.set_value("place/view", place.view)
        self.moved.emit()
        if place.record_id is not None or place.section or place.intent:
            view.open(place)

    def _follow_projects(self) -> None:
        ids = [each.id for each in self._services.live.projects]
        first = next(iter(ids), None)
        if self.place.project_id not in (*ids, first):
            self._show(Place(self.place.view, project_id=first))
        self._behind = [place for place in self._behind if place.project_id in ids]
        self._ahead = [place for place in self._ahead if place.project_id in ids]
        for key, view in list(self._views.items()):
            # Keep a view with unsaved text, since the project's removal may yet be undone.
            if key[1] not in ids and view is not self.view and not view.quit_question():
                del self._views[key]
                view.shut_down()
                self.removeWidget(view)
                view.deleteLater()
        self.moved.emit()


def _lists_a_project(view: str) -> bool:
    return view in VIEWS and VIEWS[view].needs_project and not VIEWS[view].needs_record


def _field_in_use(view: View) -> QWidget | None:
    """The text field that had the focus when the person left this view.

    It gets the focus back, because in the list their next letters would run as commands.
    """
    last = view.focusWidget()
    return last if last is not None and takes_text(last) and last.isVisibleTo(view) else None
