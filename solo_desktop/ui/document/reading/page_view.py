"""A Markdown text on screen: read a slice at a time, and searchable."""

import re
import time
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QHideEvent, QShowEvent

from solo_desktop.ui.document.finding import match_color, matches_in, search
from solo_desktop.ui.document.offsets import from_qt
from solo_desktop.ui.document.reading.block_view import BlockView, Point
from solo_desktop.ui.document.reading.layouts import BlockLayout
from solo_desktop.ui.document.reading.pieces import ParsedNote
from solo_desktop.ui.document.reading.scroller import SLICE_SECONDS
from solo_desktop.ui.document.reading.typesetting import Typesetter

_BLOCKS_A_SCREEN = 100
_SPOKEN_LENGTH = 4000
_MOST_HIDDEN_MATCHES = 30


class PageView(BlockView):
    def __init__(self, typesetter: Typesetter, fit: bool) -> None:
        super().__init__(typesetter, fit)
        self.text = ""
        self.page = ParsedNote("")
        self._reading: tuple[ParsedNote, Iterator[None]] | None = None
        self._wanted_line: int | None = None
        self._sought: re.Pattern[str] | None = None
        self._is_hidden = False
        self._slicing = QTimer(self, singleShot=True, interval=0)
        self._slicing.timeout.connect(self._read_on)

    @property
    def is_read(self) -> bool:
        return self._reading is None and self.page.text == self.text

    def load(self, text: str) -> None:
        """Show another record's text, from its start. Blocks appear as they are parsed."""
        self.text, self.page, self._wanted_line = text, ParsedNote(text), None
        self._reading = self.page, self.page.read(ParsedNote(""))
        self.start_over(self.page.blocks, self.page.heights)
        self._read_on()

    def set_text(self, text: str) -> None:
        """Show a new version once it is read, keeping the scroll position and the selection."""
        if not self.text:
            self.load(text)
        elif text != self.text:
            self.text = text
            if self._reading is None:
                self._read_on()

    def top_line(self) -> int:
        if self._wanted_line is not None:
            return self._wanted_line
        return self.page.line_of(self.top_block) if self.blocks else 0

    def selected_lines(self) -> range:
        """Where the selected blocks start in the source. With no selection, the top line."""
        if not self.has_selection:
            return range(self.top_line(), self.top_line() + 1)
        first, last = self.selection
        last_block = last.block if last.position else last.block - 1
        return range(self.page.line_of(first.block), self.page.line_of(last_block) + 1)

    def show_line(self, line: int) -> None:
        index = self.page.block_at(line) if self.page.text == self.text else None
        # Until enough below it is read, the line cannot be brought to the top.
        is_early = index is None or len(self.blocks) - index < _BLOCKS_A_SCREEN
        self._wanted_line = line if is_early and not self.is_read else None
        if index is not None and self._wanted_line is None:
            self.bring_into_sight(index)

    def toggle_source(self, diagram: str) -> None:
        self._typesetter.shown_as_source ^= {diagram}
        self.forget_layouts()

    def mark_matches(self, sought: re.Pattern[str] | None) -> None:
        self._sought = sought
        self.viewport().update()

    def find_next(self, sought: re.Pattern[str], step: int) -> tuple[int, int]:
        """Select a match, as `Searchable` describes."""
        sources = [block.text for block in self.blocks]
        text = "\0".join(sources)
        here = self.selection[0] if self.has_selection else Point(self.top_block, 0)
        index = self._source_index(sources, here, sought) + (step > 0)
        for _ in range(_MOST_HIDDEN_MATCHES):
            found = search(text, sought, index, backwards=step < 0)
            block, start = text.count("\0", 0, found.start), text.rfind("\0", 0, found.start) + 1
            nth = len(sought.findall(text, start, found.start))
            if not found.total or self._select_match(block, nth, sought):
                break
            # That match is in hidden markup, such as a link's address, so try the next.
            index = found.start + (step >= 0)
        return found.number, found.total

    def marks(self, index: int, item: BlockLayout) -> list[tuple[int, int, QColor]]:
        matches = matches_in(item.text, self._sought) if self._sought else []
        return [*((*match, match_color()) for match in matches), *super().marks(index, item)]

    def hideEvent(self, event: QHideEvent) -> None:
        """Pause reading, which would slow down the view that is shown instead."""
        super().hideEvent(event)
        self._is_hidden = True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._is_hidden = False
        if not self.is_read:
            self._slicing.start()

    def _source_index(self, sources: list[str], point: Point, sought: re.Pattern[str]) -> int:
        """Where a shown point is in the joined sources.

        Markup makes the two differ, so the point is found by counting the matches before it.
        """
        if not sources:
            return 0
        shown, source = self.item(point.block).text, sources[point.block]
        nth = len(sought.findall(shown, 0, from_qt(shown, point.position)))
        starts = [*(match.start() for match in sought.finditer(source)), len(source)]
        return (
            sum(map(len, sources[: point.block])) + point.block + starts[min(nth, len(starts) - 1)]
        )

    def _select_match(self, index: int, nth: int, sought: re.Pattern[str]) -> bool:
        item = self.item(index)
        for start, end in matches_in(item.text, sought)[nth : nth + 1]:
            self.select(Point(index, start), Point(index, end))
            self.reveal(index, next((int(rect.top()) for rect in item.rects(start, end)), 0))
            return True
        return False

    def _read_on(self) -> None:
        """Parse for one slice. A version is finished first, or constant appends would show none."""
        if self._reading is None:
            page = ParsedNote(self.text)
            self._reading = page, page.read(self.page)
        page, steps = self._reading
        deadline = time.perf_counter() + SLICE_SECONDS
        while not page.is_read and time.perf_counter() < deadline:
            next(steps, None)
        if page is self.page:
            self.blocks_grew()
        if page.is_read:
            self._finish(page)
        if self.is_read or self._is_hidden:
            self._slicing.stop()
        else:
            self._slicing.start()
        if self._wanted_line is not None:
            self.show_line(self._wanted_line)

    def _finish(self, page: ParsedNote) -> None:
        self._reading = None
        if page is not self.page:
            self.page = page
            self.replace_blocks(page.blocks, page.heights)
        if page.references != self._typesetter.references:
            self._typesetter.references = page.references
            self.forget_layouts()
        self.setAccessibleDescription(page.text[:_SPOKEN_LENGTH])
