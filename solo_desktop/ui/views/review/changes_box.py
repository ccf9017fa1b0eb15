"""A todo's changes in brief, for the panels in which the person decides on it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.reviewing import Review, load_review
from solo_desktop.errors import SoloError
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.work_box import WorkBox
from solo_desktop.ui.views.review.check_box import CheckBox
from solo_desktop.ui.views.review.diff.files import ShownFile
from solo_desktop.ui.views.review.file_list import FileList
from solo_desktop.ui.views.review.work_reader import WorkReader, WorkReading
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import ElidedLabel
from solo_desktop.ui.widgets.layout import Panel, column, row
from solo_desktop.ui.wording import change_size
from solo_desktop.workers.reading import WorkFacts


class ChangesBox(QWidget):
    """Where git cannot show the changes, it says where the agent worked."""

    loaded = Signal()
    """`review` or `reading` is new."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._todo: Todo | None = None
        self.review: Review | None = None
        self.reading: WorkReading | None = None
        self.size_label, self.files = ElidedLabel(role="strong"), FileList(margin=6)
        self.check, self.work = CheckBox(), WorkBox(context)
        opener = Button("See the changes", self.open_changes, small=True)
        top = row((self.size_label, 1), opener, margins=(12, 0, 8, 0))
        self._card = Panel(column(top, self.files, spacing=6, margins=(0, 8)), "card")
        self.setLayout(column(self._card, self.check, self.work, spacing=12))
        self.reader = WorkReader(context, self)
        self.reader.arrived.connect(self._take_reading)
        self.files.clicked.connect(
            lambda index: self.open_changes(self.files.files.rows[index.row()].changed.path)
        )

    @property
    def facts(self) -> WorkFacts | None:
        return self.reading.facts if self.reading else None

    def show_for(self, todo: Todo) -> None:
        if self._todo is None or todo.id != self._todo.id:
            self.review = self.reading = None
            self.reader.follow(None)
            self.hide()
        self._todo = todo
        work = partial(load_review, Scope(self._context.store, todo.project_id), todo.id)
        self._context.read(self, work, self._take_review, failed=self._failed)

    def open_changes(self, path: str | None = None) -> None:
        if todo := self._todo:
            self._context.go(Place("review", todo.id, path, todo.project_id))

    def _take_review(self, review: Review) -> None:
        if self._todo and review.todo.id == self._todo.id:
            self.review = review
            self.reader.follow(review)
            self._present()

    def _take_reading(self, reading: WorkReading) -> None:
        self.reading = reading
        self._present()

    def _failed(self, error: SoloError) -> None:
        # The list around it is about to drop a todo that has gone.
        if error.code != "not_found":
            self._context.show_error(error)

    def _present(self) -> None:
        review, facts = self.review, self.facts
        if review is None:
            return
        is_unreadable = self.reading is not None and facts is None
        self._card.setVisible(not is_unreadable)
        self.work.show_work(review.todo.work if is_unreadable else None)
        self.check.show_check(review, facts)
        files = [ShownFile(each) for each in facts.change.files] if facts else []
        for file in files:
            file.is_viewed = review.viewed.get(file.changed.path) == file.changed.version
            file.comments = [
                each for each in review.line_comments if each.path == file.changed.path
            ]
        self.files.show_files(files)
        self.files.clearSelection()
        self.files.setVisible(bool(files))
        size = change_size(len(files), facts.change.added, facts.change.removed) if facts else ""
        self.size_label.setText(size or "Reading the changes…")
        self.setVisible(not is_unreadable or review.todo.work is not None)
        self.loaded.emit()
