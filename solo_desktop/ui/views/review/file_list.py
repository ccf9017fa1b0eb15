"""The changed files, beside the diff."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import (
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.review.diff.files import ShownFile
from solo_desktop.ui.views.review.diff.painting import paint_counts
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded
from solo_desktop.ui.widgets.rows import Index, PositionalModel, RowTable
from solo_desktop.ui.wording import counted

_ROW_HEIGHT = 26
_TONES = {"added": "success", "deleted": "danger", "modified": "muted", "renamed": "accent"}


class _FileModel(PositionalModel[ShownFile]):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        is_spoken = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return _described(self.rows[index.row()]) if is_spoken and index.isValid() else None


class FileList(RowTable):
    """It is as tall as its files, up to `most_rows`. The keys stay with whatever had them."""

    def __init__(self, margin: int = 8) -> None:
        super().__init__(_ROW_HEIGHT)
        self.files, self.most_rows = _FileModel(self), 8
        self.setModel(self.files)
        self.setItemDelegate(_FileDelegate(self, margin))
        self.setAccessibleName("Changed files")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_files(self, files: list[ShownFile]) -> None:
        self.files.set_rows(files)
        self.updateGeometry()

    def fit_into(self, height: int) -> None:
        self.most_rows = max(height // theme.px(_ROW_HEIGHT), 2)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, min(len(self.files.rows), self.most_rows) * theme.px(_ROW_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.indexAt(event.pos()).data() or ""))
            return True
        return super().viewportEvent(event)


class _FileDelegate(QStyledItemDelegate):
    def __init__(self, table: FileList, margin: int) -> None:
        super().__init__(table)
        self._files, self._margin = table.files, margin

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        file, colors = self._files.rows[index.row()], theme.colors()
        painter.fillRect(option.rect, colors.window)
        rect = option.rect.adjusted(self._margin, 0, -self._margin, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            fill_rounded(painter, rect, colors.selection)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            fill_rounded(painter, rect, colors.hover)
        room, status = rect.adjusted(self._margin, 0, -self._margin, 0), file.changed.status
        look = ("check", "accent") if file.is_viewed else (f"file-{status}", _TONES[status])
        icons.paint_at_left(painter, room, *look, 14)
        room.setLeft(room.left() + theme.px(21))
        room.setRight(
            room.right() - paint_counts(painter, room, file.changed.added, file.changed.removed)
        )
        if file.comments:
            icon = QRect(room.right() - theme.px(14), room.y(), theme.px(13), room.height())
            icons.paint(painter, icon, "comment", colors.accent)
            room.setRight(icon.left() - 4)
        folder, _, name = file.name.rpartition("/")
        taken = draw_text(
            painter, room, name, colors.muted if file.is_viewed else colors.text, theme.font()
        )
        room.setLeft(room.left() + taken + 6)
        if room.width() > theme.px(24):
            painter.setFont(theme.font(12))
            folder = painter.fontMetrics().elidedText(
                folder, Qt.TextElideMode.ElideLeft, room.width() - 2
            )
            draw_text(painter, room, folder, colors.muted, theme.font(12))


def _described(file: ShownFile) -> str:
    changed = file.changed
    said = [file.name, changed.status]
    if changed.added or changed.removed:
        said.append(f"{counted(changed.added or 0, 'line')} added and {changed.removed:,} removed")
    if file.comments:
        said.append(counted(len(file.comments), "comment"))
    return ", ".join([*said, "viewed"] if file.is_viewed else said)
