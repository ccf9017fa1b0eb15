"""Rendered Markdown, with links, todos and task boxes that answer to the mouse and the keys."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.markdown.tasks import split_todo_id, toggle_box
from solo_desktop.store.index.entries import Record
from solo_desktop.ui import theme
from solo_desktop.ui.actions import BoundAction
from solo_desktop.ui.document.link_follower import LinkFollower
from solo_desktop.ui.document.pictures.gallery import Gallery
from solo_desktop.ui.document.reading import painting
from solo_desktop.ui.document.reading.layouts import BlockLayout
from solo_desktop.ui.document.reading.link_words import box_hint, link_hint, resolved
from solo_desktop.ui.document.reading.lookups import Lookups
from solo_desktop.ui.document.reading.page_view import PageView
from solo_desktop.ui.document.reading.spans import TextLink
from solo_desktop.ui.document.reading.typesetting import Typesetter
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.menus import Menu

Key = Qt.Key
_ENTER_KEYS = (Key.Key_Return, Key.Key_Enter)


class Target(NamedTuple):
    """A link or a task box. `number` tells it from the others of its block."""

    block: int
    number: int
    rects: tuple[QRectF, ...]
    link: TextLink | None = None
    has_status: bool = False


class MarkdownReader(PageView):
    """Left and Right step through the links and boxes on screen, and Enter acts on one."""

    ticked = Signal(str)
    """The whole text, with a box ticked or unticked."""
    todo_ticked = Signal(object)
    """A box that shows a todo was clicked. It gives the todo's id; the text stays as it is."""
    clicked = Signal()
    """A click, or Enter, on nothing in particular."""

    def __init__(self, context: ViewContext, fit: bool = False, size: int = 15) -> None:
        typesetter = Typesetter(size)
        super().__init__(typesetter, fit)
        self.tickable = False
        self.menu_actions: list[BoundAction] = []
        self._context = context
        self._chosen: tuple[int, int] | None = None
        self._lookups = lookups = Lookups(context, self)
        self.gallery = Gallery(context, self, lookups.scope)
        self._follower = LinkFollower(context, self, lookups)
        for source in (lookups, self.gallery):
            source.reshaped.connect(self.forget_layouts)
            source.recolored.connect(self.viewport().update)
        typesetter.lexer_for = lookups.lexer
        typesetter.resolved = partial(resolved, lookups)
        typesetter.picture_size = self.gallery.size
        self.viewport().setMouseTracking(True)

    def load(self, text: str) -> None:
        self._chosen = None
        self._forget_targets()
        super().load(text)

    def set_holder(self, holder: Record | None) -> None:
        """The record whose text it shows. A `[[name]]` there is tied to its scratchpad."""
        if holder != self._lookups.holder:
            self._lookups.holder = holder
            self._forget_targets()

    def set_project(self, project_id: int) -> None:
        """Where links are looked up, if the text is not of the context's project."""
        if project_id != self._lookups.project_id:
            self._lookups.project_id = project_id
            self._forget_targets()

    def keep_margin(self, width: int) -> None:
        """Room for marks beside the text. Only a fitted reader has none to begin with."""
        if self._fit:
            self.set_column(width, 0)

    def visible_targets(self) -> Iterator[Target]:
        """With rectangles in the viewport's coordinates."""
        area = self.viewport().visibleRegion().boundingRect()
        for index, top, item in self.items_between(area.top(), area.bottom()):
            for target in self._targets(index, item):
                rects = tuple(rect.translated(self.left_of(item), top) for rect in target.rects)
                yield target._replace(rects=rects)

    def paint_item(self, painter: QPainter, index: int, item: BlockLayout) -> None:
        super().paint_item(painter, index, item)
        for figure in item.figures:
            size = (figure.rect.size() * self.devicePixelRatioF()).toSize()
            painting.paint_figure(painter, figure, self.gallery.image(figure.source, size))
        for target in self._targets(index, item):
            todo = self._lookups.target(target.link) if target.link and target.has_status else None
            if isinstance(todo, TodoRow) and todo != self.todo_of_box(index):
                last, side = target.rects[-1], theme.px(13)
                area = QRectF(last.right() - side - 1, last.top(), side, last.height())
                painting.paint_status(painter, area, todo)
            for rect in target.rects if target[:2] == self._chosen and self.hasFocus() else ():
                painting.outline(painter, rect.adjusted(-2, -1, 2, 1), theme.colors().accent, 1.5)

    def todo_of_box(self, index: int) -> TodoRow | None:
        block = self.blocks[index]
        if block.checked is None:
            return None
        _, todo_id = split_todo_id(block.text.partition("\n")[0])
        return self._lookups.todo(todo_id) if todo_id else None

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
        hint = link_hint(self._lookups, target.link) if target and target.link else ""
        if target and not target.link and (todo := self.todo_of_box(target.block)):
            hint = box_hint(todo)
        QToolTip.showText(event.globalPos(), tooltip(hint), self)
        return True

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.gallery.forget_pixels()
        super().changeEvent(event)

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
        if target and (link := target.link) and link.kind in ("web", "record", "file"):
            menu.add("Copy link address", partial(copy, link.address, "Link copied"))
        if hit and self.blocks[hit[0]].kind == "code":
            code = self._code_around(hit[0])
            menu.add("Copy code", lambda: copy(code, "Code copied"))
        menu.addSeparator()
        menu.add_bound(*self.menu_actions)

    def _forget_targets(self) -> None:
        self._lookups.forget()
        self.gallery.forget()
        self.forget_layouts()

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
            yield Target(index, 0, (box.adjusted(-1, -2, 1, 2),))
        places = [
            (tuple(run.rects(start, end)), span.link, span.has_status)
            for run in (*item.captions, *item.runs)
            for start, end, span in run.notable
            if span.link
        ]
        places += [((figure.rect,), figure.link, False) for figure in item.figures]
        for number, (rects, link, has_status) in enumerate(places, 1):
            if rects:
                yield Target(index, number, rects, link, has_status)

    def _target_at(self, pointer: QPoint) -> Target | None:
        if hit := self.hit(pointer):
            for target in self._targets(hit[0], hit[1]):
                if any(rect.contains(hit[2]) for rect in target.rects):
                    return target
        return None

    def _act_on(self, target: Target | None) -> None:
        if target is None:
            self.clicked.emit()
        elif target.link:
            self._follower.follow(target.link)
        elif todo := self.todo_of_box(target.block):
            self.todo_ticked.emit(todo.id)
        elif self.page.text == self.text:
            self.ticked.emit(toggle_box(self.text, self.page.line_of(target.block)))
