"""The worktrees that the app has made, with their sizes, and a clean-up that loses nothing."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.work.jobs import WorkerJob, jobs_on_disk
from solo_desktop.core.work.stages import STAGE_LABELS
from solo_desktop.errors import SoloError
from solo_desktop.ui.actions import bind
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.activity import actions
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.review.taking_back import ask_to_discard
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.labels import ElidedLabel, set_tooltip
from solo_desktop.ui.widgets.layout import Panel, column, row
from solo_desktop.ui.widgets.line_list import LineList, ListLine
from solo_desktop.ui.wording import byte_size, counted
from solo_desktop.workers.landing.removing import (
    ListedWorktree,
    clean_worktrees,
    list_app_worktrees,
)

_LOOKS = {
    "merged": ("merge", "success"),
    "discarded": ("trash", "muted"),
    "not merged": ("branch", "muted"),
}


class WorktreesPage(QWidget):
    followed = Signal(object)

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self._jobs: object = None
        self._is_measuring = self._is_outdated = False
        self.list: LineList[ListedWorktree] = LineList("Worktrees")
        self.empty, self.caption = EmptyState(), ElidedLabel(role="small")
        self._pages = ListOrEmpty(self.list, self.empty)
        self._buttons = {}
        for action, handler, enabled in (
            (actions.EDITOR, self._open_in_editor, lambda: self.list.value),
            (actions.DISCARD, self._discard, self._can_discard),
            (actions.CLEAN, self._clean, self._removable),
        ):
            bound = bind(self, action, handler, enabled)
            self._buttons[bound] = Button(
                action.title, bound.run, "default" if action is actions.CLEAN else "ghost"
            )
            set_tooltip(self._buttons[bound], action.key_text)
        bar = Panel(row((self.caption, 1), *self._buttons.values(), margins=(16, 6)), "bottom-edge")
        self.setLayout(column(bar, (self._pages, 1), spacing=0))
        self.setFocusProxy(self._pages)
        self.empty.present(
            "branch",
            "No worktrees",
            "Each worker gets one. It is removed once its work is merged or discarded.",
        )
        self.list.doubleClicked.connect(self.open_current)
        self.list.selectionModel().currentChanged.connect(self._enable_buttons)
        self._enable_buttons()

    def start_over(self) -> None:
        self._jobs = None
        self.refresh()

    def refresh(self) -> None:
        """Measuring reads every folder, so it waits until a worktree has come, gone or moved on."""
        self._context.read(self, partial(jobs_on_disk, self._context.scope), self._compare)

    def open_current(self) -> None:
        if worktree := self.list.value:
            self.followed.emit(Place("review", worktree.job.todo_id))

    def _compare(self, jobs: list[WorkerJob]) -> None:
        if jobs != self._jobs:
            self._jobs = jobs
            self._measure()

    def _measure(self) -> None:
        self._is_outdated = self._is_measuring
        if not self._is_measuring:
            self._is_measuring = True
            if not self.list.lines.rows:
                self.caption.setText("Measuring…")
            self._context.run_slow(
                self, partial(list_app_worktrees, self._context.scope), self._show, self._failed
            )

    def _show(self, worktrees: list[ListedWorktree]) -> None:
        self._is_measuring = False
        self.list.set_lines([_line(each) for each in worktrees])
        size = byte_size(sum(each.size for each in worktrees))
        total = f"{counted(len(worktrees), 'worktree')}, {size}."
        if spare := self._removable():
            freed = byte_size(sum(each.size for each in spare))
            total += f" Clean up frees {freed}, and keeps all unmerged work."
        self.caption.setText(total if worktrees else "")
        self._pages.show_list(bool(worktrees))
        self._enable_buttons()
        if self._is_outdated:
            self._measure()

    def _failed(self, error: SoloError) -> None:
        self._is_measuring = False
        self.caption.setText(error.message)

    def _enable_buttons(self) -> None:
        for bound, button in self._buttons.items():
            button.setEnabled(bound.available())

    def _removable(self) -> list[ListedWorktree]:
        worktrees = (line.value for line in self.list.lines.rows if line.value)
        return [each for each in worktrees if each.state != "not merged"]

    def _can_discard(self) -> bool:
        return self.list.value is not None and self.list.value.state == "not merged"

    def _open_in_editor(self) -> None:
        if worktree := self.list.value:
            self._context.open_file(Path(worktree.job.folder))

    def _discard(self) -> None:
        if worktree := self.list.value:
            ask_to_discard(self._context, self, self._context.scope, worktree.job.todo_id)

    def _clean(self) -> None:
        def cleaned(jobs: list[WorkerJob]) -> None:
            removed = sum(job.is_removed for job in jobs if job.folder)
            kept = sum(not job.is_removed for job in jobs if job.folder)
            stay = f" Kept {kept}: the list says why." if kept else ""
            self._context.toast(f"Removed {counted(removed, 'worktree')}.{stay}")

        self._context.run_slow(self, partial(clean_worktrees, self._context.scope), cleaned)


def _line(worktree: ListedWorktree) -> ListLine[ListedWorktree]:
    job = worktree.job
    state = STAGE_LABELS[worktree.stage] if worktree.stage else worktree.state.capitalize()
    return ListLine(
        job.id,
        worktree.title or "Its todo was deleted or moved",
        worktree,
        *_LOOKS[worktree.state],
        lead=f"#{job.todo_id}",
        facts=f"{state} · {byte_size(worktree.size)}",
        note=" · ".join(filter(None, (job.kept_because, job.branch, job.folder))),
    )
