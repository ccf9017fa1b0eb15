"""A scratchpad's headings, with the todos that link to each."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.links import linked_todos
from solo_desktop.errors import SoloError
from solo_desktop.markdown.headings import Heading, outline
from solo_desktop.markdown.sections import resolve
from solo_desktop.ui import theme
from solo_desktop.ui.widgets.chips import paint_chip
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded
from solo_desktop.ui.widgets.rows import Index, PositionalModel, RowTable
from solo_desktop.ui.wording import counted

_CHIP_ROOM = 64


class ScratchpadOutline(NamedTuple):
    headings: Sequence[Heading] = ()
    top_level: int = 1
    todos_at: Mapping[int, list[int]] = {}
    """By a heading's line."""
    todo_ids: Sequence[int] = ()


def read_outline(scope: Scope, scratchpad_id: int, text: str) -> ScratchpadOutline:
    by_section: dict[tuple[str, int | None], list[int]] = {}
    links = linked_todos(scope, scratchpad_id)
    for todo_id, link in links:
        by_section.setdefault((link.section, link.occurrence), []).append(todo_id)
    todos_at: dict[int, list[int]] = {}
    for (section, occurrence), ids in by_section.items():
        # A section may have been renamed since. Its todos still count for the whole.
        with suppress(SoloError):
            if section:
                todos_at.setdefault(resolve(text, section, occurrence).line, []).extend(ids)
    # Its cache would keep each version typed, and thousands of headings slow every collection.
    headings = outline.__wrapped__(text)
    top_level = min((heading.level for heading in headings), default=1)
    return ScratchpadOutline(
        headings, top_level, todos_at, list(dict.fromkeys(each for each, _ in links))
    )


class _OutlineModel(PositionalModel[Heading]):
    def __init__(self) -> None:
        super().__init__()
        self.outline = ScratchpadOutline()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.AccessibleTextRole or not index.isValid():
            return None
        heading = self.rows[index.row()]
        todos = self.outline.todos_at.get(heading.line)
        return f"{heading.title}, {counted(len(todos), 'todo')}" if todos else heading.title

    def take(self, new: ScratchpadOutline) -> None:
        self.outline = new
        self.set_rows(new.headings)


class OutlineList(RowTable):
    line_chosen = Signal(int)
    todos_chosen = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__(26)
        self._model = _OutlineModel()
        self.reached = -1
        """The row of the section that is being read."""
        self.setModel(self._model)
        self.setItemDelegate(_HeadingDelegate(self))
        self.setAccessibleName("Outline")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def outline(self) -> ScratchpadOutline:
        return self._model.outline

    def set_outline(self, new: ScratchpadOutline) -> None:
        self._model.take(new)

    def follow(self, line: int) -> None:
        row = max(0, bisect_right(self.outline.headings, line, key=lambda each: each.line) - 1)
        if row != self.reached:
            self.reached = row
            self.viewport().update()
            if not self.underMouse():
                self.scrollTo(self._model.index(row))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            todos = self.outline.todos_at.get(self.outline.headings[index.row()].line)
            if todos and event.position().x() > self.viewport().width() - theme.px(_CHIP_ROOM):
                self.todos_chosen.emit(todos, event.globalPosition().toPoint())
            else:
                self._choose(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        self.line_chosen.emit(self.outline.headings[index.row()].line)


class _HeadingDelegate(QStyledItemDelegate):
    def __init__(self, owner: OutlineList) -> None:
        super().__init__(owner)
        self._owner = owner

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shown, colors = self._owner.outline, theme.colors()
        heading = shown.headings[index.row()]
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            fill_rounded(painter, option.rect, colors.hover)
        depth = min(heading.level - shown.top_level, 3)
        area: QRect = option.rect.adjusted(8 + theme.px(10) * depth, 0, -4, 0)
        painter.save()
        if todos := shown.todos_at.get(heading.line):
            label = counted(len(todos), "todo")
            area.setRight(paint_chip(painter, area.right(), area.center().y() + 1, label) - 4)
        is_reached = index.row() == self._owner.reached
        color = colors.accent if is_reached else colors.muted if depth > 1 else colors.text
        font = theme.font(12, theme.MEDIUM if is_reached else theme.REGULAR)
        draw_text(painter, area, heading.title, color, font)
        painter.restore()
