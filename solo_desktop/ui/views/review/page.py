"""The changes of one todo: its files and summary, with the diff beside or below them."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSplitter, QWidget

from solo_desktop.core.work.reviewing import Review
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.key_hints import KeyHints
from solo_desktop.ui.views.review import actions
from solo_desktop.ui.views.review.bars import DiffToolbar, Run
from solo_desktop.ui.views.review.diff_pane import DiffPane
from solo_desktop.ui.views.review.file_list import FileList
from solo_desktop.ui.views.review.summary import ReviewSummary
from solo_desktop.ui.views.review.work_reader import WorkReading
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Divider, Panel, column, row
from solo_desktop.ui.widgets.list_and_detail import is_narrow
from solo_desktop.ui.wording import counted

_SPLIT_KEY = "review/layout"
_LEAST_FOR_SPLIT = 580
_HINTS = {
    actions.NEXT_CHANGE.key_text: "Next change",
    actions.COMMENT.key_text: "Comment",
    actions.VIEWED.key_text: "Viewed",
    actions.MORE.key_text: "More lines",
    actions.GO_TO_FILE.key_text: "Go to a file",
    "?": "All keys",
}


class ChangesPage(QSplitter):
    def __init__(self, context: ViewContext, run: Run, footer: QWidget, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent, childrenCollapsible=False)
        self._context = context
        self._shown: tuple[Review, WorkReading] | None = None
        self._is_dragged = False
        self.wanted_path: str | None = None
        self.files, self.summary = FileList(), ReviewSummary(context)
        self.toolbar, self.diff, self.empty = DiffToolbar(run), DiffPane(context), EmptyState()
        self._file_count, self.viewed_count = Label(role="section"), Label(role="small")
        self._pages, self.hints = ListOrEmpty(self.diff, self.empty), KeyHints()
        self.hints.show_keys(_HINTS)
        counts = row(self._file_count, STRETCH, self.viewed_count, margins=(16, 12, 16, 6))
        self._divider = Divider()
        self._listing = Panel(column(counts, self.files, 8, self._divider, spacing=0))
        self._side_box = column(self._listing, (self.summary, 1), spacing=0)
        self._side_box.setAlignment(self._listing, Qt.AlignmentFlag.AlignTop)
        self.side = Panel(self._side_box, parent=self)
        self.side.setMinimumWidth(200)
        self.addWidget(self.side)
        main = column(self.toolbar, (self._pages, 1), footer, self.hints, spacing=0)
        self.addWidget(Panel(main, parent=self))
        self.setStretchFactor(1, 1)
        self.setFocusProxy(self._pages)
        self._connect()
        self._set_layout("split" if context.state.value(_SPLIT_KEY) == "split" else "unified")

    def clear(self) -> None:
        self._shown = None
        self.diff.clear()
        self.toolbar.offer([])
        self.toolbar.show_change(None, None)
        self._pages.show_list(True)

    def show_work(self, review: Review, reading: WorkReading) -> None:
        self._shown, facts = (review, reading), reading.facts
        self.toolbar.offer(list(reading.comparisons))
        chosen = self.toolbar.comparison.value
        change = reading.comparisons.get(chosen) or (facts and facts.change)
        self.toolbar.show_change(change, facts)
        if facts and change:
            # The app commits what a worker leaves, so only another agent's edits can stay behind.
            is_all_merged = facts.job or (
                chosen != "uncommitted" and "uncommitted" in reading.comparisons
            )
            self.diff.show_change(
                change, Path(facts.worktree), [] if is_all_merged else facts.uncommitted
            )
            self.diff.show_notes(review)
            since = "you sent it back" if chosen == "since" else "the work began"
            self.empty.present("check", "No changes", f"No file has changed since {since}.")
        else:
            self.diff.clear()
            self.empty.present("branch", "No changes to show", reading.problem)
        self._pages.show_list(bool(self.diff.files))
        paths, wanted, self.wanted_path = (
            [each.changed.path for each in self.diff.files],
            self.wanted_path,
            None,
        )
        if wanted in paths:
            self.diff.go_to_file(paths.index(wanted))

    def next_comparison(self) -> None:
        if self._shown:
            keys, control = ["all", *self._shown[1].comparisons, "all"], self.toolbar.comparison
            control.set_value(keys[keys.index(control.value) + 1])
            self._show_again()

    def toggle_split(self) -> None:
        if self.toolbar.sides.isHidden():
            self._context.toast("There is no room for two sides. Widen the window, or press B.")
        else:
            self._set_layout("unified" if self.toolbar.sides.value == "split" else "split")

    def toggle_side(self) -> None:
        self.side.setVisible(self.side.isHidden())
        self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_stacked, directions = is_narrow(self), QBoxLayout.Direction
        self.setOrientation(Qt.Orientation.Vertical if is_stacked else Qt.Orientation.Horizontal)
        self._side_box.setDirection(
            directions.LeftToRight if is_stacked else directions.TopToBottom
        )
        self._side_box.setStretchFactor(self._listing, 1 if is_stacked else 0)
        self._divider.setVisible(not is_stacked)
        self.hints.setVisible(self.height() >= theme.px(520) and not is_stacked)
        self.files.fit_into(self.height() // 5 if is_stacked else self.height() * 2 // 5)
        if not self._is_dragged:
            room = self.height() if is_stacked else self.width()
            side = min(room * 29 // 100, theme.px(380))
            self.setSizes([side, room - side])

    def _connect(self) -> None:
        self.toolbar.resized.connect(self._fit_layout)
        self.toolbar.comparison.chosen.connect(self._show_again)
        self.toolbar.sides.chosen.connect(self._set_layout)
        self.files.clicked.connect(lambda index: self.diff.go_to_file(index.row()))
        self.summary.comment_chosen.connect(self.diff.go_to_comment)
        self.summary.comment_dropped.connect(self.diff.commenting.delete)
        self.diff.canvas.rows_changed.connect(self._list_files)
        self.diff.canvas.scrolled.connect(self._mark_current_file)
        self.splitterMoved.connect(self._keep_sizes)

    def _keep_sizes(self) -> None:
        self._is_dragged = True

    def _show_again(self) -> None:
        if self._shown:
            self.diff.clear()
            self.show_work(*self._shown)

    def _set_layout(self, layout: str) -> None:
        self.toolbar.sides.set_value(layout)
        self._context.state.set_value(_SPLIT_KEY, layout)
        self._fit_layout()

    def _fit_layout(self) -> None:
        has_room = self.toolbar.width() >= theme.px(_LEAST_FOR_SPLIT)
        self.toolbar.sides.setVisible(has_room)
        self.diff.set_split(has_room and self.toolbar.sides.value == "split")

    def _list_files(self) -> None:
        files = self.diff.files
        self.files.show_files(files)
        self._listing.setVisible(bool(files))
        self._file_count.setText(counted(len(files), "file"))
        self.viewed_count.setText(f"{sum(file.is_viewed for file in files):,} viewed")
        self._mark_current_file()

    def _mark_current_file(self) -> None:
        if self.diff.files and self.files.files.rows is self.diff.files:
            self.files.select_row(self.diff.canvas.current.file)
