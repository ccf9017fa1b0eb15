"""Reading and colouring the files that are on the screen, and then those near it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer

from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.review.diff.canvas import DiffCanvas
from solo_desktop.ui.views.review.diff.file_text import FileText
from solo_desktop.ui.views.review.diff.files import ShownFile
from solo_desktop.ui.views.review.diff.syntax import BlockColors, LineBlock, block_of, color_block
from solo_desktop.workers.git.changes import CodeChange
from solo_desktop.workers.git.diffs import read_diffs

_FILES_NEARBY = 10
_ROWS_COLORED = 150


class DiffFetcher(QObject):
    """One job at a time, chosen when the last has ended, so fast scrolling leaves no backlog."""

    def __init__(self, context: ViewContext, canvas: DiffCanvas) -> None:
        super().__init__(canvas)
        self._context, self._canvas = context, canvas
        self._change: CodeChange | None = None
        self._is_busy = False
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fetch_next)
        canvas.scrolled.connect(self._soon.start)

    def use(self, change: CodeChange) -> None:
        """What could not be read in a worktree that was being removed gets another try."""
        earlier, self._change = self._change, change
        failed = [file for file in self._canvas.column.files if file.problem]
        if failed and earlier and earlier.git.folder != change.git.folder:
            with self._canvas.changing(failed):
                for file in failed:
                    file.problem = ""
            self._soon.start()

    def read(
        self,
        files: Sequence[ShownFile],
        then: Callable[[], object] = lambda: None,
        even_if_large: bool = False,
    ) -> None:
        """Call `then` once each of the files has its text, or a problem to show."""
        change = self._change
        files = [file for file in files if file.is_unread or even_if_large]
        if change is None or not files:
            then()
            return

        def work() -> list[FileText]:
            changed = [file.changed for file in files]
            return list(map(FileText, read_diffs(change, changed, even_if_large=even_if_large)))

        def show(texts: list[FileText]) -> None:
            with self._canvas.changing(files):
                for file, text in zip(files, texts, strict=True):
                    file.text = text if even_if_large else file.text or text
                    file.reveal_comments()
            then()

        def failed(error: SoloError) -> None:
            if self._change and self._change.git.folder != change.git.folder:
                self.read(files, then, even_if_large)
                return
            with self._canvas.changing(files):
                for file in files:
                    file.problem = error.message
            then()

        self._context.run_slow(self, work, show, failed)

    def _fetch_next(self) -> None:
        files = self._canvas.column.files
        indexes = [row.spot.file for row in self._canvas.placed_rows()]
        if self._is_busy or not indexes:
            return
        first, end = indexes[0], indexes[-1] + 1
        if unread := _unread(files[first:end]):
            self._is_busy = True
            self.read(unread, self._go_on)
        elif uncolored := self._uncolored():
            self._is_busy = True
            file, block = uncolored
            lines = file.text.lines[block.side] if file.text else []
            work = partial(color_block, file.changed.path, lines, block.first)
            self._context.run_slow(self, work, partial(self._show_colors, file, block))
        elif nearby := _unread(files[max(first - _FILES_NEARBY, 0) : end + _FILES_NEARBY]):
            self._is_busy = True
            self.read(nearby, self._go_on)

    def _uncolored(self) -> tuple[ShownFile, LineBlock] | None:
        """The first on the screen, or else a little way below it."""
        column = self._canvas.column
        top = column.position_of(self._canvas.position.spot)
        for spot in map(column.spot_at, range(top, top + _ROWS_COLORED)):
            file = column.files[spot.file]
            for _, piece in self._canvas.cells(spot):
                if piece and block_of(piece) not in file.colors:
                    return file, block_of(piece)
        return None

    def _show_colors(self, file: ShownFile, block: LineBlock, colors: BlockColors) -> None:
        file.colors[block] = colors
        self._canvas.forget_layouts()
        self._canvas.viewport().update()
        self._go_on()

    def _go_on(self) -> None:
        self._is_busy = False
        self._fetch_next()


def _unread(files: Sequence[ShownFile]) -> list[ShownFile]:
    return [file for file in files if file.is_unread and not file.is_folded]
