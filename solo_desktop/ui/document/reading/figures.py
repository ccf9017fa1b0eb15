"""Laying out images among text, and diagrams with their buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont

from solo_desktop.core.limits import shortened
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.document.reading.blocks import LONGEST_DIAGRAM, MOST_DIAGRAM_LINES
from solo_desktop.ui.document.reading.layouts import BlockLayout, Figure, PictureSource
from solo_desktop.ui.document.reading.runs import lay_out_run
from solo_desktop.ui.document.reading.spans import Span, TextLink

SizeOf = Callable[[PictureSource], QSize | SoloError | None]
_WHILE_LOADING = QSize(480, 120)
_TALLEST_IMAGE = 640
_AROUND_IMAGE = 4
_PADDING = 14
_BUTTONS_WIDTH = 110
_MUTED = frozenset({"muted"})


def lay_out_flow(
    result: BlockLayout,
    spans: Sequence[Span],
    font: QFont,
    area: QRectF,
    pitch: float,
    size_of: SizeOf,
    align: str = "",
) -> float:
    """Text in which each image stands on a line of its own. Returns where it ends."""
    area, words = QRectF(area), []
    for span in spans:
        source = PictureSource("image", span.image)
        size = size_of(source) if span.image else None
        if not span.image:
            words.append(span)
        elif isinstance(size, SoloError):
            words += [span, Span(f" {size.message}", _MUTED | {"italic"})]
        else:
            top = _add_text(result, _trimmed(words), font, area, pitch, align) + _AROUND_IMAGE
            room = QSizeF(area.width(), theme.px(_TALLEST_IMAGE))
            rect = QRectF(area.left(), top, *_fitted(QSizeF(size or _WHILE_LOADING), room))
            link = span.link or TextLink("image", span.image, span.text.strip("[]"))
            result.figures.append(Figure(source, rect, link))
            area.moveTop(rect.bottom() + _AROUND_IMAGE)
            words = []
    if any(span.image for span in spans):
        return _add_text(result, _trimmed(words), font, area, pitch, align)
    result.runs.append(lay_out_run(words, font, area, pitch, align))
    return result.runs[-1].area.bottom()


def diagram_size(source: str, size_of: SizeOf) -> QSize | SoloError | None:
    if len(source) > LONGEST_DIAGRAM or source.count("\n") >= MOST_DIAGRAM_LINES:
        limits = f"{MOST_DIAGRAM_LINES:,} lines or {LONGEST_DIAGRAM:,} characters"
        return SoloError("too_large", f"It has more than {limits}.")
    return size_of(PictureSource("diagram", source))


def lay_out_diagram(result: BlockLayout, size: QSize | None) -> None:
    """The first block of its source holds the whole picture, and the others take no room."""
    source, frame = result.placement.block.diagram, result.frame
    if not result.placement.opens:
        return
    links = [TextLink("source", source, "Source"), TextLink("diagram", source, "Zoom")]
    top = lay_out_captions(result, "" if size else "Drawing the diagram…", links)
    natural = QSizeF(size or _WHILE_LOADING) * theme.px(100) / 100
    width, height = _fitted(natural, QSizeF(frame.width() - 2 * _PADDING, natural.height()))
    rect = QRectF(round(frame.center().x() - width / 2), top, width, height)
    result.figures.append(Figure(PictureSource("diagram", source), rect, links[-1]))
    frame.setBottom(rect.bottom() + _PADDING)


def lay_out_captions(
    result: BlockLayout, words: str, buttons: Sequence[TextLink], tone: str = "muted"
) -> float:
    """The line above a diagram or its source. Returns where it ends."""
    font, pitch = theme.font(12), theme.px(18)
    area = result.frame.adjusted(_PADDING, theme.px(7), -_PADDING, 0)
    labels = [span for link in buttons for span in (Span("    "), Span(link.label, link=link))]
    room = area.adjusted(0, 0, -theme.px(_BUTTONS_WIDTH) if buttons else 0, 0)
    result.captions = [
        lay_out_run([Span(shortened(words, 400), frozenset({tone}))], font, room, pitch),
        lay_out_run(labels, font, area, pitch, "right"),
    ]
    return result.captions[0].area.bottom() + theme.px(4)


def _add_text(
    result: BlockLayout, spans: list[Span], font: QFont, area: QRectF, pitch: float, align: str
) -> float:
    """An empty run takes no room, but still tells where a bullet or a task box goes."""
    run = lay_out_run(spans, font, area, pitch, align)
    if not run.text:
        run.area.setHeight(0)
    result.runs.append(run)
    return run.area.bottom()


def _trimmed(spans: list[Span]) -> list[Span]:
    """Without the spaces and line ends that stood beside an image."""
    filled = [index for index, span in enumerate(spans) if span.text.strip()]
    if not filled:
        return []
    kept = spans[filled[0] : filled[-1] + 1]
    kept[0] = kept[0]._replace(text=kept[0].text.lstrip())
    kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return kept


def _fitted(size: QSizeF, room: QSizeF) -> tuple[int, int]:
    if size.width() > room.width() or size.height() > room.height():
        size = size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    return max(1, round(size.width())), max(1, round(size.height()))
