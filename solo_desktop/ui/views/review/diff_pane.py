"""The diff with its keys: reading, finding, commenting and marking files as viewed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.work.line_comments import LineComment, mark_viewed
from solo_desktop.core.work.reviewing import Review
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action, bind
from solo_desktop.ui.document.finding import FindBar
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.review import actions
from solo_desktop.ui.views.review.diff import moving
from solo_desktop.ui.views.review.diff.canvas import DiffCanvas
from solo_desktop.ui.views.review.diff.commenting import Commenting
from solo_desktop.ui.views.review.diff.fetching import DiffFetcher
from solo_desktop.ui.views.review.diff.files import ShownFile, Spot
from solo_desktop.ui.views.review.diff.finding import DiffFinder
from solo_desktop.ui.views.review.diff.mouse import DiffMouse
from solo_desktop.ui.views.review.diff.rows import CodeRow, GapRow, NoticeRow
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.widgets.layout import column
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.workers.git.changes import CodeChange

_IN_MENU = (actions.COPY, actions.COMMENT, actions.WHOLE_FILE, actions.EDITOR, actions.COPY_PATH)


class DiffPane(QWidget):
    notes_changed = Signal()
    """A comment or a viewed mark has been stored."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._todo_id, self._worktree = 0, Path()
        self._unstored_marks = 0
        self.canvas = canvas = DiffCanvas()
        self.fetcher, self.commenting = DiffFetcher(context, canvas), Commenting(context, canvas)
        self._finder = DiffFinder(canvas)
        self.find_bar = FindBar(self._finder)
        theme.set_role(self.find_bar, "bottom-edge")
        self.find_bar.setContentsMargins(12, 6, 8, 6)
        self.setLayout(column(self.find_bar, (canvas, 1), spacing=0))
        self.setFocusProxy(canvas)
        self._bound = {
            action: bind(self, action, handler, lambda: self.files, within=canvas)
            for action, handler in self._handlers().items()
        }
        self._bound[actions.VIEWED].setAutoRepeat(False)
        mouse = DiffMouse(canvas)
        mouse.activated.connect(self._activate)
        mouse.viewed_clicked.connect(self._toggle_viewed)
        mouse.editor_clicked.connect(self._open_in_editor)
        mouse.lines_chosen.connect(self.commenting.start)
        self.commenting.changed.connect(self.notes_changed)
        self.find_bar.closed.connect(canvas.setFocus)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(self._open_menu)

    @property
    def files(self) -> list[ShownFile]:
        return self.canvas.column.files

    def clear(self) -> None:
        self.commenting.finish()
        self.find_bar.hide()
        with self.canvas.changing([]):
            self.canvas.column.files = []

    def show_change(self, change: CodeChange, worktree: Path, uncommitted: list[str]) -> None:
        """A file that is the same as before keeps its folds and the lines that were revealed."""
        self._worktree = worktree
        self.fetcher.use(change)
        known = {file.changed: file for file in self.files}
        files = [known.get(each) or ShownFile(each) for each in change.files]
        marked = set(uncommitted)
        for file in files:
            file.is_uncommitted = file.changed.path in marked
        if files != self.files:
            self.commenting.finish()
            with self.canvas.changing([file for file in files if file.changed not in known]):
                self.canvas.column.files = files
        self.canvas.viewport().update()

    def show_notes(self, review: Review) -> None:
        self._todo_id = review.todo.id
        self.commenting.show_comments(review.todo.id, review.line_comments)
        if not self._unstored_marks:
            self._flip_viewed(
                [
                    file
                    for file in self.files
                    if file.is_viewed
                    != (review.viewed.get(file.changed.path) == file.changed.version)
                ]
            )

    def set_split(self, is_split: bool) -> None:
        if is_split != self.canvas.column.is_split:
            with self.canvas.changing(self.files):
                self.canvas.column.is_split = is_split

    def go_to_file(self, index: int) -> None:
        moving.fold(self.canvas, self.files[index], False)
        moving.go_to_file(self.canvas, index)
        self.setFocus()

    def go_to_comment(self, comment: LineComment) -> None:
        def go() -> None:
            if spot := self.commenting.spot_of(comment):
                moving.go_to(self.canvas, spot)
                self.setFocus()
            else:
                self._context.toast(
                    f"{comment.path} is not among these changes. You wrote: {comment.body}"
                )

        self.fetcher.read([file for file in self.files if comment in file.comments], go)

    def _handlers(self) -> dict[Action, Callable[[], object]]:
        canvas, copy = self.canvas, self._context.copy
        return {
            **moving.handlers(canvas),
            actions.COPY: lambda: copy(canvas.selected_text()),
            actions.COPY_PATH: lambda: copy(canvas.current_file.changed.path, "Path copied"),
            actions.ACTIVATE: self._activate,
            actions.GO_TO_FILE: self._pick_file,
            actions.FIND: self._find,
            actions.COMMENT: self.commenting.start,
            actions.VIEWED: self._toggle_viewed,
            actions.EDITOR: self._open_in_editor,
        }

    def _activate(self) -> None:
        canvas, file = self.canvas, self.canvas.current_file
        row = canvas.column.row(canvas.current)
        if row == "title":
            moving.toggle_fold(canvas)
        elif isinstance(row, GapRow):
            moving.show_more(canvas)
        elif isinstance(row, CodeRow):
            self.commenting.start()
        elif isinstance(row, NoticeRow) and (file.text is None or file.text.kind == "large"):
            self.fetcher.read([file], even_if_large=True)

    def _toggle_viewed(self) -> None:
        """Marking a file goes on to the next that is not viewed yet."""
        index, file = self.canvas.current.file, self.canvas.current_file
        self.commenting.finish()
        self._flip_viewed([file])
        version = file.changed.version if file.is_viewed else None
        work = partial(mark_viewed, self._context.scope, self._todo_id, file.changed.path, version)
        self._unstored_marks += 1
        self._context.write(work, self._mark_stored, self._mark_stored, owner=self)
        ahead = (n for n in range(index, len(self.files)) if not self.files[n].is_viewed)
        self.canvas.put_cursor(Spot(next(ahead, index), 0))
        self.canvas.scroll_to(Spot(index, 0))
        self.canvas.reveal(self.canvas.cursor_spot)

    def _mark_stored(self, error: SoloError | None) -> None:
        self._unstored_marks -= 1
        if error:
            self._context.show_error(error)
        self.notes_changed.emit()

    def _flip_viewed(self, files: list[ShownFile]) -> None:
        if files:
            with self.canvas.changing(files):
                for file in files:
                    file.is_viewed = file.is_folded = not file.is_viewed

    def _open_in_editor(self) -> None:
        file, row = self.canvas.current_file, self.canvas.current.row
        # A removed line is no longer in the file, so the next line that is stands in for it.
        below = (each.new for each in file.rows[row:] if isinstance(each, CodeRow) and each.new)
        line = next((piece.number + 1 for piece in below), None)
        self._context.open_file(self._worktree / file.changed.difference.path, line)

    def _pick_file(self) -> None:
        choices = [
            PickerChoice(
                index, file.name, "viewed" if file.is_viewed else "", f"file-{file.changed.status}"
            )
            for index, file in enumerate(self.files)
        ]
        Picker(self, "Go to a file", choices, self.go_to_file).open(self.mapToGlobal(QPoint(16, 8)))

    def _find(self) -> None:
        self.find_bar.start(
            self._finder, self.canvas.selected_text() if self.canvas.selection else ""
        )
        if any(file.is_unread for file in self.files):
            self.fetcher.read(
                self.files, lambda: self.find_bar.step(0) if self.find_bar.isVisible() else None
            )

    def _open_menu(self, point: QPoint) -> None:
        menu = Menu(self)
        menu.add_bound(*(self._bound[action] for action in _IN_MENU))
        menu.popup(self.canvas.viewport().mapToGlobal(point))
