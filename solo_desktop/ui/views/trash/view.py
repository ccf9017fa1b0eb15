"""This project's deleted todos, scratchpads and comments, and every removed project."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.trash import Trashed, list_trash, restore_from_trash
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.trash import actions
from solo_desktop.ui.views.trash.emptying import EmptyTrashDialog
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import column
from solo_desktop.ui.widgets.line_list import LineList, ListLine
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.ui.wording import counted

_ICONS = {"todo": "todos", "scratchpad": "scratchpad", "comment": "comment", "project": "folder"}


class TrashView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._scope = Scope(context.store, context.project_id or UNREGISTERED)
        self._wanted: tuple[str | None, int | None] | None = None
        self.list: LineList[Trashed] = LineList("Trash")
        self.list.setSelectionMode(LineList.SelectionMode.ExtendedSelection)
        self.count, self.empty = Label(role="muted"), EmptyState()
        self.bind(actions.NEXT, partial(self.list.step, 1))
        self.bind(actions.PREVIOUS, partial(self.list.step, -1))
        self._bound = (
            self.bind(actions.RESTORE, self._restore, self._selected),
            self.bind(
                actions.DELETE, lambda: self._ask(self._selected()), self._selected, self.list
            ),
            self.bind(actions.EMPTY, lambda: self._ask(self._items()), self._items),
        )
        self.buttons = {each.record: Button(each.record.title, each.run) for each in self._bound}
        self._lay_out()
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        context.live.ticked.connect(self.list.viewport().update)

    def refresh(self) -> None:
        self.context.read(
            self, lambda: [_line(each) for each in list_trash(self._scope)], self._show
        )

    def open(self, place: Place) -> None:
        """`section` is the record's kind."""
        self._wanted = place.section, place.record_id
        self.refresh()

    def _lay_out(self) -> None:
        text = "Deleted todos, scratchpads, comments and projects stay here until you empty it."
        self.empty.present("trash", "The trash is empty", text)
        self._pages = ListOrEmpty(self.list, self.empty)
        header = ViewHeader("Trash", [self.count], list(self.buttons.values()))
        self.setLayout(column(header, self._pages, spacing=0))
        self.setFocusProxy(self._pages)
        self._enable()

    def _show(self, lines: list[ListLine[Trashed]]) -> None:
        self.list.set_lines(lines)
        self.count.setText(f"{len(lines):,}" if lines else "")
        self._pages.show_list(bool(lines))
        if self._wanted and (position := self.list.lines.row_of(self._wanted)) is not None:
            self.list.select_row(position)
        self._wanted = None
        self._enable()

    def _items(self) -> list[Trashed]:
        return [line.value for line in self.list.lines.rows if line.value]

    def _selected(self) -> list[Trashed]:
        items = self._items()
        return [items[index.row()] for index in self.list.selectionModel().selectedRows()]

    def _enable(self) -> None:
        for bound in self._bound:
            self.buttons[bound.record].setEnabled(bound.available())

    def _restore(self) -> None:
        items = self._selected()
        what = (
            f"“{shortened(items[0].title, 40)}”" if len(items) == 1 else counted(len(items), "item")
        )

        def work() -> None:
            for item in items:
                restore_from_trash(self._scope, item)

        self.context.write(work, undo=f"Restored {what}")

    def _ask(self, items: list[Trashed]) -> None:
        EmptyTrashDialog(self.context, self, self._scope, items).open()

    def _open_menu(self, position: QPoint) -> None:
        menu = Menu(self)
        menu.add_bound(*self._bound)
        menu.popup(self.list.viewport().mapToGlobal(position))


def _line(item: Trashed) -> ListLine[Trashed]:
    deleter = f" · deleted by {item.deleted_by}" if item.deleted_by else ""
    return ListLine(
        (item.kind, item.id),
        item.title,
        item,
        _ICONS[item.kind],
        lead=f"#{item.id}" if item.kind == "todo" else "",
        facts=item.kind.capitalize() + deleter,
        at=item.deleted_at,
    )
