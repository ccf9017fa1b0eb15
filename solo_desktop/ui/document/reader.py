"""Rendered Markdown, with links, todos and task boxes that answer to the mouse and the keys."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from solo_desktop.core.todos.model import STATUS_LABELS
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.tasks import toggle_box
from solo_desktop.ui import theme
from solo_desktop.ui.actions import BoundAction
from solo_desktop.ui.document.reading import painting
from solo_desktop.ui.document.reading.lookups import Lookups
from solo_desktop.ui.document.reading.page_view import PageView
from solo_desktop.ui.document.reading.typesetting import BlockLayout, Typesetter
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.menus import Menu

Key = Qt.Key
_ENTER_KEYS = (Key.Key_Return, Key.Key_Enter)
_BOX = -1


class Target(NamedTuple):
    """A link or a task box. `position` is where a link starts in its block."""

    block: int
    position: int
    rects: tuple[QRectF, ...]
    url: str = ""
    todo_id: int | None = None


class MarkdownReader(PageView):
    """Left and Right step through the links and boxes on screen, and Enter acts on one."""

    ticked = Signal(str)
    """The whole text, with a box ticked or unticked."""
    clicked = Signal()
    """A click, or Enter, on nothing in particular."""

    def __init__(self, context: ViewContext, fit: bool = False, size: int = 15) -> None:
        typesetter = Typesetter(size)
        super().__init__(typesetter, fit)
        self.tickable = False
        self.menu_actions: list[BoundAction] = []
        self._context = context
        self._chosen: tuple[int, int] | None = None
        self._lookups = Lookups(context, self)
        self._lookups.reshaped.connect(self.forget_layouts)
        self._lookups.recolored.connect(self.viewport().update)
        typesetter.lexer_for = self._lookups.lexer
        typesetter.may_be_todo = self._lookups.may_be_todo
        self.viewport().setMouseTracking(True)

    def load(self, text: str) -> None:
        self._chosen = None
        super().load(text)

    def set_project(self, project_id: int) -> None:
        """Where `#12` is looked up, if the text is not of the context's project."""
        self._lookups.look_in(project_id)

    def visible_targets(self) -> Iterator[Target]:
        """With rectangles in the viewport's coordinates."""
        area = self.viewport().visibleRegion().boundingRect()
        for index, top, item in self.items_between(area.top(), area.bottom()):
            for target in self._targets(index, item):
                rects = tuple(rect.translated(self.left_of(item), top) for rect in target.rects)
                yield target._replace(rects=rects)

    def paint_item(self, painter: QPainter, index: int, item: BlockLayout) -> None:
        super().paint_item(painter, index, item)
        for target in self._targets(index, item):
            if target.todo_id and (todo := self._lookups.todo(target.todo_id)):
                last, side = target.rects[-1], theme.px(13)
                area = QRectF(last.right() - side - 1, last.top(), side, last.height())
                icons.paint(painter, area.toRect(), *icons.status_icon(todo.status))
            for rect in target.rects if target[:2] == self._chosen and self.hasFocus() else ():
                painting.outline(painter, rect.adjusted(-2, -1, 2, 1), theme.colors().accent, 1.5)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_target = self._target_at(event.position().toPoint()) is not None
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if is_target else shapes.IBeamCursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._target_at(event.position().toPoint()) is None:
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._chosen = None
        if event.button() == Qt.MouseButton.LeftButton and not self.has_selection:
            self._act_on(self._target_at(event.position().toPoint()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        target = self._target_at(event.pos())
        QToolTip.showText(event.globalPos(), tooltip(self._hint(target) if target else ""), self)
        return True

    def wants_key(self, event: QKeyEvent) -> bool:
        return super().wants_key(event) or event.key() in _ENTER_KEYS

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, targets = event.key(), list(self.visible_targets())
        chosen = next((target for target in targets if target[:2] == self._chosen), None)
        if key in _ENTER_KEYS or (key == Key.Key_Space and chosen):
            self._act_on(chosen)
        elif key in (Key.Key_Left, Key.Key_Right) and targets:
            step = 1 if key == Key.Key_Right else -1
            at = targets.index(chosen) + step if chosen else min(step, 0)
            self._chosen = targets[at % len(targets)][:2]
            self.viewport().update()
        else:
            super().keyPressEvent(event)

    def fill_menu(self, menu: Menu, pointer: QPoint) -> None:
        super().fill_menu(menu, pointer)
        copy, target, hit = self._context.copy, self._target_at(pointer), self.hit(pointer)
        if target and target.url:
            menu.add("Copy link address", lambda: copy(target.url, "Link copied"))
        if hit and self.blocks[hit[0]].kind == "code":
            code = self._code_around(hit[0])
            menu.add("Copy code", lambda: copy(code, "Code copied"))
        menu.addSeparator()
        menu.add_bound(*self.menu_actions)

    def _code_around(self, index: int) -> str:
        while self.blocks[index].continues and index and self.blocks[index - 1].kind == "code":
            index -= 1
        code = self.blocks[index].text
        for block in self.blocks[index + 1 :]:
            if block.kind != "code" or not block.continues:
                break
            code += block.text if block.mid_line else f"\n{block.text}"
        return code

    def _targets(self, index: int, item: BlockLayout) -> Iterator[Target]:
        if self.tickable and (box := item.box):
            yield Target(index, _BOX, (box.adjusted(-1, -2, 1, 2),))
        for offset, run in item.placed_runs():
            for start, end, span in run.notable:
                if (span.url or span.todo_id) and (rects := tuple(run.rects(start, end))):
                    yield Target(index, offset + start, rects, span.url, span.todo_id)

    def _target_at(self, pointer: QPoint) -> Target | None:
        if hit := self.hit(pointer):
            for target in self._targets(hit[0], hit[1]):
                if any(rect.contains(hit[2]) for rect in target.rects):
                    return target
        return None

    def _hint(self, target: Target) -> str:
        todo = self._lookups.todo(target.todo_id) if target.todo_id else None
        return f"{STATUS_LABELS[todo.status]}: {todo.title}" if todo else target.url

    def _act_on(self, target: Target | None) -> None:
        if target is None:
            self.clicked.emit()
        elif target.todo_id:
            self._context.open_todo(target.todo_id, self._lookups.project_id)
        elif target.url.startswith("#"):
            self._jump_to(unquote(target.url[1:]))
        elif target.url:
            self._context.open_link(target.url)
        elif self.page.text == self.text:
            self.ticked.emit(toggle_box(self.text, self.page.line_of(target.block)))

    def _jump_to(self, anchor: str) -> None:
        for heading in outline(self.text):
            if _letters(heading.title) == _letters(anchor):
                self.show_line(heading.line)
                return


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
