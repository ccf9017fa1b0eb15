"""Where the source lines of a text are on screen, in the reader and in the editor."""

from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.ui.document.editing.folding import FOLD
from solo_desktop.ui.document.editing.mirror import MirroredEdit
from solo_desktop.ui.document.offsets import from_qt, qt_length
from solo_desktop.ui.document.reading.layouts import BlockLayout
from solo_desktop.ui.document.reading.page_view import PageView

TextView = PageView | MirroredEdit


class LinePlace(NamedTuple):
    """The heights are the viewport's."""

    lines: range
    top: float
    bottom: float


def line_places(view: TextView) -> Iterator[LinePlace]:
    return _in_reader(view) if isinstance(view, PageView) else _in_editor(view)


def text_left(view: TextView) -> int:
    return view.viewport().x() + (view.left_of(None) if isinstance(view, PageView) else 0)


def _in_editor(editor: MirroredEdit) -> Iterator[LinePlace]:
    block, text = editor.firstVisibleBlock(), editor.folded_text
    index = from_qt(text, block.position())
    line = text.count("\n", 0, index)
    while block.isValid():
        area = editor.blockBoundingGeometry(block).translated(editor.contentOffset())
        if area.top() > editor.viewport().height():
            return
        yield LinePlace(
            range(line, line + 1), area.top(), area.top() + block.layout().boundingRect().height()
        )
        index += len(block.text()) + 1
        line += 0 if text.startswith(FOLD, index - 1) else 1
        block = block.next()


def _in_reader(reader: PageView) -> Iterator[LinePlace]:
    area = reader.viewport().visibleRegion().boundingRect()
    for index, top, item in reader.items_between(area.top(), area.bottom() + 1):
        block = item.placement.block
        first = reader.page.line_of(index) + (1 if block.is_below_fence else 0)
        for offset, count, high, low in _rows(item):
            yield LinePlace(range(first + offset, first + offset + count), top + high, top + low)


def _rows(item: BlockLayout) -> Iterator[tuple[int, int, float, float]]:
    """Each line of a block if it is shown line for line, else all of them together."""
    count, rows = item.placement.block.text.count("\n") + 1, item.text.split("\n")
    if count == 1 or len(rows) != count or len(item.runs) != 1:
        yield 0, count, item.frame.top(), item.frame.bottom()
        return
    start = 0
    for offset, row in enumerate(rows):
        end = start + qt_length(row) + 1
        if rects := list(item.runs[0].rects(start, end)):
            yield offset, 1, rects[0].top(), rects[-1].bottom()
        start = end
