"""The names that agents see for a group of tools, as chips that wrap."""

from typing import cast

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from solo_desktop.server.declaration import Listing, Tool
from solo_desktop.server.tools import TOOLS
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded

_GAP, _HEIGHT, _PADDING = 4, 18, 5


class ToolNames(QWidget):
    def __init__(self, context: ViewContext, group: str) -> None:
        super().__init__()
        self._context, self._group = context, group
        self._tools: list[Tool] = []
        self._widths: list[int] = []
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._follow()
        # This also follows the text size, which the window applies before this slot runs.
        context.live.settings_changed.connect(self._follow)

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        placed = zip(self._tools, self._places(self.width()), strict=True)
        text = next((tool.description for tool, at in placed if at.contains(event.pos())), "")
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, font = theme.colors(), theme.font(12, mono=True)
        is_on = self._group == "always" or self._group in self._context.settings.groups
        ink = colors.text if is_on else colors.faint
        with QPainter(self) as painter:
            for tool, place in zip(self._tools, self._places(self.width()), strict=True):
                fill_rounded(painter, place, colors.surface, 4)
                draw_text(painter, place, tool.name, ink, font, Qt.AlignmentFlag.AlignHCenter)

    def _follow(self) -> None:
        listing = cast(Listing, self._context.settings.tools)
        self._tools = [tool for tool in TOOLS if tool.group == self._group and tool.is_in(listing)]
        metrics = QFontMetrics(theme.font(12, mono=True))
        self._widths = [metrics.horizontalAdvance(t.name) + 2 * _PADDING for t in self._tools]
        self.setAccessibleName(", ".join(tool.name for tool in self._tools))
        self.updateGeometry()
        self.update()

    def _places(self, room: int) -> list[QRect]:
        places, left, top, height = [], 0, 0, theme.px(_HEIGHT)
        for width in self._widths:
            if left and left + width > room:
                left, top = 0, top + height + _GAP
            places.append(QRect(left, top, width, height))
            left += width + _GAP
        return places
