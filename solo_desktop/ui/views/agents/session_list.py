"""The list of a project's sessions."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.agents.loading import SessionRow
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import ago

_ROW_HEIGHT = 52
_RIGHT = Qt.AlignmentFlag.AlignRight


class SessionList(RowTable):
    def __init__(self) -> None:
        super().__init__(_ROW_HEIGHT)
        self.setAccessibleName("Sessions")
        self.sessions = RowModel[SessionRow](lambda row: row.session.id, _describe)
        self.setModel(self.sessions)
        self.setItemDelegate(_SessionDelegate(self))

    @property
    def current(self) -> SessionRow | None:
        row = self.current_row()
        return None if row is None else self.sessions.rows[row]


def _describe(row: SessionRow) -> str:
    state = "running" if row.session.running else "ended"
    return ", ".join(filter(None, (row.session.name, state, row.summary, row.holding)))


class _SessionDelegate(RowDelegate):
    def __init__(self, table: SessionList) -> None:
        super().__init__(table)
        self._model = table.sessions

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        row, colors, small = self._model.rows[index.row()], theme.colors(), theme.font(12)
        session, line = row.session, theme.px(18)
        top = QRect(rect.x() + 12, rect.center().y() - line + 1, rect.width() - 24, line)
        if session.running:
            icons.paint(painter, QRect(top.x(), top.y(), theme.px(14), line), "dot", colors.success)
        top.setLeft(top.left() + theme.px(18))
        bottom = top.translated(0, line)

        age = (
            ago(session.last_seen_at) if session.running else f"ended · {ago(session.last_seen_at)}"
        )
        top.setRight(top.right() - draw_text(painter, top, age, colors.muted, small, _RIGHT) - 8)
        color = colors.text if session.running else colors.muted
        draw_text(painter, top, session.name, color, theme.font(weight=theme.BOLD))

        color = colors.warning if row.holds and row.holds[0].trouble else colors.text
        taken = draw_text(painter, bottom, row.holding, color, small, _RIGHT)
        draw_text(painter, bottom.adjusted(0, 0, -taken - 8, 0), row.summary, colors.muted, small)
