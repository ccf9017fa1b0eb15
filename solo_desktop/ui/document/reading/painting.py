"""Drawing a block that has been laid out. The painter's origin is the block's top left."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.document.reading.blocks import BULLET, QUOTE, Block
from solo_desktop.ui.document.reading.layouts import (
    ABOVE_FOOTNOTES,
    CELL_PADDING,
    DIFF_GUTTER,
    BlockLayout,
    Figure,
)
from solo_desktop.ui.document.reading.runs import named_color
from solo_desktop.ui.theme import icons

_RADIUS = 6
_LARGEST_ICON = 64


def paint_block(
    painter: QPainter,
    item: BlockLayout,
    marks: Iterable[tuple[int, int, QColor]],
    todo: TodoRow | None,
) -> None:
    """`marks` are stretches to tint, such as the selection. Its box shows `todo`, if it has one."""
    colors, block = theme.colors(), item.placement.block
    if todo:
        block = block._replace(checked=todo.status == "completed")
    _paint_background(painter, item)
    _paint_containers(painter, item)
    if item.box and todo:
        paint_status(painter, item.box.adjusted(-1, -1, 1, 1), todo)
    elif item.box:
        _paint_box(painter, item.box, is_checked=bool(block.checked))
    for run in item.runs:
        for start, end, span in run.notable:
            for rect in run.rects(start, end) if "code" in span.styles else ():
                fill(painter, rect.adjusted(-2, 2, 2, -2), colors.surface, 4)
    for start, end, color in marks:
        for rect in item.rects(start, end):
            painter.fillRect(rect.toRect(), color)
    painter.setPen(_text_color(block))
    for run in (*item.runs, *item.captions):
        run.layout.draw(painter, run.area.topLeft())


def paint_figure(painter: QPainter, figure: Figure, image: QImage | None) -> None:
    """`image` is None while it is being loaded."""
    colors = theme.colors()
    if image is not None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(figure.rect, image)
    elif figure.source.kind == "image":
        fill(painter, figure.rect, colors.surface, _RADIUS)
    # Without an edge, a screenshot in the window's own colours would run into the page.
    if figure.source.kind == "image" and figure.rect.height() > _LARGEST_ICON:
        painter.setPen(QPen(colors.border, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(figure.rect.adjusted(-0.5, -0.5, 0.5, 0.5))


def paint_status(painter: QPainter, area: QRectF, todo: TodoRow) -> None:
    name, tone = icons.status_icon_of(todo)
    icons.paint(painter, area.toRect(), name, getattr(theme.colors(), tone))


def fill(painter: QPainter, rect: QRectF, color: QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(rect, radius, radius)


def outline(painter: QPainter, rect: QRectF, color: QColor, width: float) -> None:
    painter.setPen(QPen(color, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, 3.5, 3.5)


def _text_color(block: Block) -> QColor:
    if block.kind == "callout":
        return _quote_color(block, len(block.nesting) - 1)
    is_quoted = block.nesting.count(QUOTE) > len(block.callouts)
    is_quiet = block.checked or block.kind == "skipped" or block.footnote or is_quoted
    return theme.colors().muted if is_quiet else theme.colors().text


def _quote_color(block: Block, depth: int) -> QColor:
    callout = dict(block.callouts).get(depth)
    return (named_color(callout.tone) if callout else None) or theme.colors().border_strong


def _paint_background(painter: QPainter, item: BlockLayout) -> None:
    colors, frame, kind = theme.colors(), item.frame, item.placement.block.kind
    if kind == "code" and not item.runs:
        if item.figures:
            outline(painter, frame.adjusted(0.5, 0.5, -0.5, -0.5), colors.border, 1)
    elif kind == "code":
        # Where the code goes on in the next block, the rounded corners fall outside the clip.
        above, below = (
            (0 if item.placement.opens else _RADIUS),
            (0 if item.placement.closes else _RADIUS),
        )
        painter.save()
        painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
        reach = frame.adjusted(0, -above, 0, below)
        fill(painter, reach, colors.surface, _RADIUS)
        painter.restore()
    elif kind == "rule":
        painter.fillRect(QRectF(frame.x(), frame.center().y(), frame.width(), 1), colors.border)
    elif item.placement.gap == ABOVE_FOOTNOTES:
        painter.fillRect(QRectF(frame.x(), frame.top() // 2, frame.width(), 1), colors.border)
    elif kind == "row":
        _paint_grid(painter, item)
    elif kind == "skipped":
        painter.fillRect(frame, colors.hover)
    elif kind in ("added", "removed"):
        _paint_change(painter, item, is_added=kind == "added")


def _paint_grid(painter: QPainter, item: BlockLayout) -> None:
    colors, frame = theme.colors(), item.frame
    if not item.placement.block.continues:
        painter.fillRect(frame, colors.hover)
    edges = [run.area.left() - CELL_PADDING for run in item.runs]
    for left in [*edges, frame.right() - 1]:
        painter.fillRect(QRectF(left, frame.top(), 1, frame.height()), colors.border)
    bottom = frame.bottom() - 1
    for top in (frame.top(), bottom) if item.placement.opens else (bottom,):
        painter.fillRect(QRectF(frame.left(), top, frame.width(), 1), colors.border)


def _paint_change(painter: QPainter, item: BlockLayout, *, is_added: bool) -> None:
    colors, run = theme.colors(), item.runs[0]
    color = QColor(colors.success if is_added else colors.danger)
    painter.fillRect(item.frame, colors.success_ground if is_added else colors.danger_ground)
    if item.placement.opens:
        painter.setPen(color)
        painter.setFont(run.layout.font())
        gutter = QRectF(0, run.area.top(), theme.px(DIFF_GUTTER), run.pitch)
        painter.drawText(gutter, Qt.AlignmentFlag.AlignCenter, "+" if is_added else "−")
    color.setAlpha(60)
    for start, end in item.placement.block.marked:
        for rect in item.rects(start, end):
            painter.fillRect(rect, color)


def _paint_containers(painter: QPainter, item: BlockLayout) -> None:
    colors, block = theme.colors(), item.placement.block
    for depth, (left, mark) in enumerate(zip(item.indents, block.nesting, strict=False)):
        if mark == QUOTE:
            top = 0 if item.placement.within_quote else item.frame.top()
            painter.fillRect(QRectF(left, top, 3, item.height - top), _quote_color(block, depth))
    first = item.runs[0] if item.runs else None
    top, pitch = (first.area.top(), first.pitch) if first else (item.frame.top(), theme.px(16))
    for at, label in block.markers:
        area = QRectF(item.indents[at] - 8, top, item.indents[at + 1] - item.indents[at] + 2, pitch)
        if label != BULLET:
            painter.setFont(item.font)
            painter.setPen(colors.muted)
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(area, flags, label)
        elif block.checked is None or at != block.markers[-1][0]:
            dot = QRectF(item.indents[at] + theme.px(7), top + pitch / 2 - 2.5, 5, 5)
            fill(painter, dot, colors.muted, 2.5)
    if block.kind == "callout":
        depth, callout = block.callouts[-1]
        spot = QRectF(item.frame.left(), top, item.font.pixelSize() + 1, pitch)
        icons.paint(painter, spot.toRect(), callout.icon, _quote_color(block, depth))


def _paint_box(painter: QPainter, box: QRectF, *, is_checked: bool) -> None:
    colors = theme.colors()
    if is_checked:
        fill(painter, box, colors.accent, 4)
        icons.paint(painter, box.toRect().adjusted(1, 1, -1, -1), "check", colors.on_accent)
    else:
        outline(painter, box.adjusted(0.6, 0.6, -0.6, -0.6), colors.muted, 1.2)
