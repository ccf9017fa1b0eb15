"""The list of scratchpads, two lines a row."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem, QToolTip

from solo_desktop.core.scratchpads.model import ScratchpadRow
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import ago, counted

ROW_HEIGHT = 54


def tokens_text(tokens: int) -> str:
    if tokens < 1000:
        return counted(tokens, "token")
    return f"{tokens / 1000:.1f}k tokens" if tokens < 9950 else f"{tokens / 1000:.0f}k tokens"


def _facts(row: ScratchpadRow) -> str:
    has_room = row.key is not None or not row.pinned
    age = ago(row.updated_at)
    return f"{age} · {tokens_text(row.tokens)}" if has_room else age


def _describe(row: ScratchpadRow) -> str:
    kinds = ["pinned"] if row.pinned else []
    if row.key is not None:
        kinds.append("working note")
    return ", ".join([row.name, *kinds, row.editor, _facts(row)])


def archive_button(row_rect: QRect) -> QRect:
    side = theme.px(24)
    return QRect(row_rect.right() - side - 6, row_rect.top() + theme.px(6), side, side)


class ScratchpadTable(RowTable):
    archive_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__(ROW_HEIGHT)
        self.rows: RowModel[ScratchpadRow] = RowModel(lambda row: row.id, _describe)
        self.with_drafts: frozenset[int] = frozenset()
        self.setModel(self.rows)
        self.setItemDelegate(_ScratchpadDelegate(self))
        self.setAccessibleName("Scratchpads")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._button_row(event.position().toPoint())
        if row is not None and event.button() == Qt.MouseButton.LeftButton:
            self.archive_clicked.emit(row)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The second click would archive the row that has just moved up.
        if self._button_row(event.position().toPoint()) is None:
            super().mouseDoubleClickEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        index, text = self.indexAt(event.pos()), ""
        if row := self._button_row(event.pos()):
            text = "Restore" if row.archived else "Archive"
        elif index.isValid():
            text = self.rows.rows[index.row()].name
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True

    def _button_row(self, point: QPoint) -> ScratchpadRow | None:
        index = self.indexAt(point)
        is_on_button = index.isValid() and archive_button(self.visualRect(index)).contains(point)
        return self.rows.rows[index.row()] if is_on_button else None


class _ScratchpadDelegate(RowDelegate):
    def __init__(self, table: ScratchpadTable) -> None:
        super().__init__(table)
        self._table = table
        self._is_hovered = False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._is_hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        super().paint(painter, option, index)

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        row, colors = self._table.rows.rows[index.row()], theme.colors()
        title = QRect(rect.left() + 16, rect.top() + theme.px(8), rect.width() - 28, theme.px(20))
        below = title.translated(0, theme.px(18))
        if icon := self._icon(row):
            button, inset = archive_button(rect), theme.px(5)
            icons.paint(painter, button.adjusted(inset, inset, -inset, -inset), icon, colors.muted)
            title.setRight(button.left())
        draw_text(painter, title, row.name, colors.text, theme.font(13, theme.BOLD))
        small = theme.font(12)
        if row.id in self._table.with_drafts and not selected:
            draw_text(painter, below, "Unsaved draft", colors.warning, small)
            return
        # A long editor's name is cut short, so that the age and the size always show.
        painter.setFont(small)
        facts = f"· {_facts(row)}"
        room = below.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(facts) - 6, 0)
        who = f"Pinned · {row.editor}" if row.pinned else row.editor
        below.setLeft(below.left() + draw_text(painter, room, who, colors.muted, small) + 4)
        draw_text(painter, below, facts, colors.muted, small)

    def _icon(self, row: ScratchpadRow) -> str:
        if self._is_hovered:
            return "undo" if row.archived else "archive"
        return "pin" if row.pinned else "key" if row.key is not None else ""
