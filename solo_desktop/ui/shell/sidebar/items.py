"""The sidebar's rows."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.agents.looks import Look, words_tone
from solo_desktop.ui.widgets.buttons import PaintedButton
from solo_desktop.ui.widgets.chips import paint_chip
from solo_desktop.ui.widgets.labels import set_tooltip
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded, text_width

HEIGHT, AGENT_HEIGHT = 30, 38
_WIDTH_FOR_WORDS = 80
_CENTRE = Qt.AlignmentFlag.AlignHCenter


class SidebarItem(PaintedButton):
    """An icon, a name, and a count or other detail at the right. If narrow, only the icon."""

    def __init__(self, icon: str, name: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.icon_name, self.tone = icon, "muted"
        self.name = self.detail = ""
        self.current = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: on_click())
        self.describe(name)

    def describe(self, name: str, detail: str = "", tone: str = "muted") -> None:
        """`tone` names the icon's colour."""
        if (name, detail, tone) != (self.name, self.detail, self.tone):
            self.name, self.detail, self.tone = name, detail, tone
            self.setAccessibleName(f"{name}, {detail}" if detail else name)
            self.update()

    def set_current(self, current: bool) -> None:
        if current != self.current:
            self.current = current
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_ground(painter)
            size = theme.px(icons.SIZE)
            if self.width() < theme.px(_WIDTH_FOR_WORDS):
                self.paint_icon(painter, QRect((self.width() - size) // 2, 0, size, self.height()))
                self.paint_beside_icon(painter)
            else:
                self.paint_icon(painter, QRect(10, 0, size, self.height()))
                area = self.rect().adjusted(size + 18, 0, -10, 0)
                area.setRight(area.right() - self.paint_detail(painter, area))
                self.paint_name(painter, area)
            if self.hasFocus():
                self.paint_outline(painter, "accent")

    def paint_ground(self, painter: QPainter) -> None:
        colors = theme.colors()
        if self.current or self.underMouse():
            ground = colors.selection if self.current else colors.hover if colors.dark else None
            fill_rounded(painter, self.rect(), ground or colors.surface)

    def paint_icon(self, painter: QPainter, rect: QRect) -> None:
        tone = "accent" if self.current else self.tone if self.isEnabled() else "faint"
        icons.paint(painter, rect, self.icon_name, getattr(theme.colors(), tone))

    def paint_beside_icon(self, painter: QPainter) -> None:
        """What must still be seen when there is no room for words."""

    def paint_name(self, painter: QPainter, rect: QRect) -> None:
        color = theme.colors().text if self.isEnabled() else theme.colors().faint
        font = theme.font(weight=theme.BOLD if self.current else theme.REGULAR)
        draw_text(painter, rect, self.name, color, font)

    def paint_detail(self, painter: QPainter, rect: QRect) -> int:
        """Return the width taken from the right of `rect`."""
        right, color = Qt.AlignmentFlag.AlignRight, theme.colors().muted
        width = draw_text(painter, rect, self.detail, color, theme.font(12), right)
        return width + 6 if width else 0

    def paint_outline(self, painter: QPainter, tone: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(getattr(theme.colors(), tone))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class UrgentItem(SidebarItem):
    """Its count is a badge."""

    def paint_beside_icon(self, painter: QPainter) -> None:
        if self.detail:
            colors, font, height = theme.colors(), theme.font(10, theme.BOLD), theme.px(14)
            width = max(height, text_width(self.detail, font) + 6)
            badge = QRect(self.width() - width, 0, width, height)
            fill_rounded(painter, badge, colors.accent, height / 2)
            draw_text(painter, badge, self.detail, colors.on_accent, font, _CENTRE)

    def paint_detail(self, painter: QPainter, rect: QRect) -> int:
        if not self.detail:
            return 0
        colors, middle = theme.colors(), self.height() // 2
        right = rect.right() + 6
        return right - paint_chip(
            painter, right, middle, self.detail, colors.on_accent, colors.accent
        )


class AgentItem(SidebarItem):
    """A running agent. Its state is said in words below its name, as well as by its icon."""

    look = Look("", "dot", "muted")
    project_name = ""

    def present(self, name: str, look: Look, holding: str, project_name: str) -> None:
        self.icon_name, self.look, self.project_name = look.icon, look, project_name
        self.describe(name, holding, look.tone)
        facts = ", ".join(filter(None, (name, look.label, holding, project_name)))
        self.setAccessibleName(facts)
        set_tooltip(self, facts)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(AGENT_HEIGHT))

    def paint_icon(self, painter: QPainter, rect: QRect) -> None:
        super().paint_icon(painter, self._line(rect, 0))

    def paint_beside_icon(self, painter: QPainter) -> None:
        below = self._line(self.rect(), 1)
        word = (self.detail or self.name).partition(" ")[0]
        draw_text(painter, below, word, theme.colors().muted, theme.font(10), _CENTRE)

    def paint_detail(self, painter: QPainter, rect: QRect) -> int:
        return super().paint_detail(painter, self._line(rect, 0))

    def paint_name(self, painter: QPainter, rect: QRect) -> None:
        super().paint_name(painter, self._line(rect, 0))
        lower, colors, small = self._line(rect, 1), theme.colors(), theme.font(11)
        lower.setRight(self.width() - 10)
        color = getattr(colors, words_tone(self.look))
        taken = draw_text(painter, lower, self.look.label, color, small)
        if self.project_name:
            lower.setLeft(lower.left() + taken + 4)
            draw_text(painter, lower, f"· {self.project_name}", colors.muted, small)

    def _line(self, rect: QRect, number: int) -> QRect:
        return QRect(rect.x(), theme.px(3 + 16 * number), rect.width(), theme.px(17))


class ProjectItem(SidebarItem):
    def paint_icon(self, painter: QPainter, rect: QRect) -> None:
        colors, size = theme.colors(), rect.width() + 4
        tile = QRect(rect.x() - 2, (rect.height() - size) // 2, size, size)
        fill_rounded(painter, tile, colors.accent, 5)
        painter.setFont(theme.font(11, theme.BOLD))
        painter.setPen(colors.on_accent)
        painter.drawText(tile, Qt.AlignmentFlag.AlignCenter, self.name[:1].upper())

    def paint_name(self, painter: QPainter, rect: QRect) -> None:
        draw_text(painter, rect, self.name, theme.colors().text, theme.font(weight=theme.BOLD))

    def paint_detail(self, painter: QPainter, rect: QRect) -> int:
        size = theme.px(14)
        spot = QRect(rect.right() - size + 3, 0, size, self.height())
        icons.paint(painter, spot, self.icon_name, theme.colors().muted)
        return size


class SearchItem(SidebarItem):
    """Looks like a field, and opens the palette."""

    def paint_ground(self, painter: QPainter) -> None:
        fill_rounded(painter, self.rect(), theme.colors().window)
        self.paint_outline(painter, "border_strong" if self.underMouse() else "border")

    def paint_name(self, painter: QPainter, rect: QRect) -> None:
        draw_text(painter, rect, self.name, theme.colors().muted, theme.font())


class StatusItem(SidebarItem):
    def paint_name(self, painter: QPainter, rect: QRect) -> None:
        color = getattr(theme.colors(), "muted" if self.tone == "success" else self.tone)
        draw_text(painter, rect, self.name, color, theme.font(12))
