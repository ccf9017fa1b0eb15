"""Lists of painted rows. A one-column table with fixed rows stays quick at any length."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.painting import draw_text

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()


class RowModel(QAbstractListModel, Generic[Row]):
    """Rows with a unique `key` each. `describe` gives the words that a screen reader says."""

    def __init__(self, key: Callable[[Row], Hashable], describe: Callable[[Row], str]) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._key, self._describe = key, describe

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        spoken = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self._describe(self.rows[index.row()]) if spoken and index.isValid() else None

    def row_of(self, key: Hashable) -> int | None:
        return next((n for n, row in enumerate(self.rows) if self._key(row) == key), None)

    def set_rows(self, rows: Sequence[Row]) -> None:
        """Take new rows without a reset, so that the selection follows its records."""
        positions = {self._key(row): n for n, row in enumerate(rows)}
        present = set(map(self._key, self.rows))
        if not present <= positions.keys():
            self._drop_all_but(positions)
        if added := [rows[position] for key, position in positions.items() if key not in present]:
            self.beginInsertRows(TOP, len(self.rows), len(self.rows) + len(added) - 1)
            self.rows.extend(added)
            self.endInsertRows()
        self.layoutAboutToBeChanged.emit()
        for index in self.persistentIndexList():
            moved = self.createIndex(positions[self._key(self.rows[index.row()])], 0)
            self.changePersistentIndex(index, moved)
        self.rows = list(rows)
        self.layoutChanged.emit()

    def _drop_all_but(self, kept: dict[Hashable, int]) -> None:
        end = len(self.rows)
        while end > 0:
            start = end
            while start > 0 and self._key(self.rows[start - 1]) not in kept:
                start -= 1
            if start < end:
                self.beginRemoveRows(TOP, start, end - 1)
                del self.rows[start:end]
                self.endRemoveRows()
            end = start - 1


class PositionalModel(QAbstractListModel, Generic[Row]):
    """For too many rows to follow each by its key, as `RowModel` does. Subclasses give `data`."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = ()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def set_rows(self, rows: Sequence[Row]) -> None:
        """Qt is told that rows came or went at the end, because a reset would scroll the table."""
        before, after = len(self.rows), len(rows)
        if after > before:
            self.beginInsertRows(TOP, before, after - 1)
            self.rows = [*self.rows, *rows[before:]]
            self.endInsertRows()
        elif after < before:
            self.beginRemoveRows(TOP, after, before - 1)
            self.rows = self.rows[:after]
            self.endRemoveRows()
        self.rows = rows
        if rows:
            self.dataChanged.emit(self.index(0), self.index(after - 1))


class RowTable(QTableView):
    def __init__(self, row_height: int = 36) -> None:
        super().__init__()
        self._row_height = row_height
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._fit_rows()

    def current_row(self) -> int | None:
        index = self.currentIndex()
        return index.row() if index.isValid() else None

    def select_row(self, row: int) -> None:
        self.setCurrentIndex(self.model().index(row, 0))

    def step(self, distance: int) -> None:
        if count := self.model().rowCount():
            row = self.current_row()
            self.select_row(0 if row is None else min(max(row + distance, 0), count - 1))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, so Qt must not use them to jump to a row."""

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._fit_rows()
        super().changeEvent(event)

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.px(self._row_height))
        self.verticalScrollBar().setSingleStep(theme.px(20))


class RowDelegate(QStyledItemDelegate):
    """Paints a row's background and bottom border. Subclasses paint the rest in `paint_row`."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, rect = theme.colors(), option.rect
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(rect, colors.selection if selected else colors.hover)
        painter.save()
        self.paint_row(painter, rect, index, selected)
        painter.restore()
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colors.border)

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        area = rect.adjusted(16, 0, -16, 0)
        draw_text(painter, area, index.data(), theme.colors().text, theme.font())
