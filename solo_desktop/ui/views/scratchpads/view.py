"""The Scratchpads view."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from solo_desktop.core.history.events import Event
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.scratchpads import actions
from solo_desktop.ui.views.scratchpads.browser import ScratchpadBrowser
from solo_desktop.ui.views.scratchpads.commands import ScratchpadCommands
from solo_desktop.ui.views.scratchpads.empty import NothingOpen
from solo_desktop.ui.views.scratchpads.pane import ScratchpadPane
from solo_desktop.ui.views.scratchpads.pane_actions import PaneActions
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.layout import column
from solo_desktop.ui.widgets.list_and_detail import ListAndDetail
from solo_desktop.ui.widgets.menus import Menu

LIST_WIDTH = 240
_CHANGES_EVERY_ROW = ("database_restored", "session_updated", "trash_emptied")


class ScratchpadsView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.browser, self.pane = ScratchpadBrowser(context, self), ScratchpadPane(context)
        self.table = self.browser.table
        self._commands = ScratchpadCommands(context, self)
        self._pane_actions = PaneActions(self, self.table, self.pane, self._commands, self._removed)
        self._gone_id: int | None = None
        self._was_unsaved = False
        self._bind_actions()
        self._lay_out()
        self.browser.chosen.connect(self.pane.open)
        self.browser.listed.connect(self._listed)
        self.pane.shown.connect(self._arrange)
        self.pane.gone.connect(self._gone)
        self.pane.drafting.changed.connect(self._mark_drafts)
        self.table.archive_clicked.connect(
            partial(self._commands.toggle_archived, then=self._removed)
        )
        self.table.customContextMenuRequested.connect(self._open_row_menu)
        self.table.doubleClicked.connect(lambda: self.pane.when_open(self._edit))
        self.setAcceptDrops(True)
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        self.browser.refresh()
        self.pane.refresh()
        self._pane_actions.read_tag_suggestions()

    def changed(self, events: list[Event]) -> None:
        events = [each for each in events if each.project_id in (None, self.context.project_id)]
        if any(event.kind in _CHANGES_EVERY_ROW for event in events):
            self.refresh()
        elif any(event.scratchpad_id for event in events):
            self.browser.refresh()
        if any("tags" in each.changes or each.kind == "scratchpad_created" for each in events):
            self._pane_actions.read_tag_suggestions()
        self.pane.follow(events)

    def open(self, place: Place) -> None:
        def arrived(pad: Scratchpad) -> None:
            self._reveal(pad)
            self.pane.setFocus()
            if place.section:
                self.pane.show_section(place.section, place.occurrence)

        if place.record_id is not None:
            self.pane.open(place.record_id)
            self.pane.when_open(arrived)

    def leave(self) -> None:
        self.pane.drafting.flush()

    def quit_question(self) -> str | None:
        return self.pane.drafting.quit_question()

    def shut_down(self) -> None:
        self.pane.drafting.flush()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths = _dropped_paths(event.mimeData())
        if len(paths) == 1 and paths[0].is_dir():
            from solo_desktop.ui.exchange.importing import start_import

            start_import(self.context, self, paths[0])
        else:
            self._commands.import_files(paths, self._show_new)

    def _bind_actions(self) -> None:
        browser, commands, pane = self.browser, self._commands, self.pane
        self._new = self.bind(actions.NEW, partial(self._create, None))
        self._import = self.bind(actions.IMPORT, partial(commands.choose_import, self._show_new))
        self._new_note = self.bind(actions.NEW_NOTE, partial(commands.create_note, self._edit))
        for template, action in actions.NEW_FROM.items():
            self.bind(action, partial(self._create, template))
        self.bind(actions.SEARCH, browser.start_searching)
        self.bind(actions.FILTER, browser.pick_tag)
        self.bind(actions.SWITCH_TAB, lambda: browser.want(archived=not browser.wanted.archived))
        self.bind(actions.NEXT, partial(self.table.step, 1))
        self.bind(actions.PREVIOUS, partial(self.table.step, -1))
        self.bind(actions.OPEN, pane.setFocus, lambda: pane.pad, within=self.table)
        self.bind(actions.BACK, self.table.setFocus, within=pane)

    def _lay_out(self) -> None:
        browser = self.browser
        self.empty = NothingOpen(browser, self._new.run, self._import.run)
        self.new_button = Button("New", self._new.run, "primary")
        self.template_button = IconButton("chevron-down", "More ways to start", self._open_new_menu)
        right = [browser.search, browser.tag_button, self.new_button, self.template_button]
        listing = column(self.browser.near_note, (self.table, 1), spacing=0)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        body = ListAndDetail(listing, self._pages, LIST_WIDTH)
        self._list = body.list_frame
        header = ViewHeader("Scratchpads", [browser.tabs], right)
        self.setLayout(column(header, (body, 1), spacing=0))
        # Added last, because Qt restyles a widget each time that an ancestor gets a parent.
        self._pages.addWidget(self.pane)
        self._arrange()

    def _open_new_menu(self) -> None:
        menu = Menu(self)
        for template in actions.NEW_FROM:
            menu.add(f"{template.capitalize()} template", partial(self._create, template))
        menu.addSeparator()
        menu.add_bound(self._new_note, self._import)
        menu.show_below(self.template_button)

    def _open_row_menu(self, point: QPoint) -> None:
        if self.table.indexAt(point).isValid():
            position = self.table.viewport().mapToGlobal(point)
            self.pane.when_open(lambda _: self._pane_actions.menu().popup(position))

    def _create(self, template: str | None) -> None:
        def name_it(pad: Scratchpad) -> None:
            self._edit(pad)
            self.pane.rename()

        self._commands.create(template, self.browser.wanted.tags, name_it)

    def _edit(self, pad: Scratchpad) -> None:
        self._show_new(pad)
        self.pane.set_mode("edit")

    def _show_new(self, pad: Scratchpad) -> None:
        self.pane.take(pad)
        self._reveal(pad)

    def _reveal(self, pad: Scratchpad) -> None:
        """Change the list, if need be, to one that holds the scratchpad."""
        if self.table.rows.row_of(pad.id) is None:
            tags = self.browser.wanted.tags
            self.browser.want(pad.archived, "", tags if set(tags) & set(pad.tags) else ())
            self.browser.refresh()
        self.browser.select(pad.id, reveal=True)

    def _listed(self, is_other_list: bool) -> None:
        """An agent's write never changes which scratchpad is open."""
        rows, wanted = self.browser.rows, self.pane.wanted_id
        is_loading = wanted is not None and (self.pane.pad is None or self.pane.pad.id != wanted)
        is_listed = self.table.rows.row_of(wanted) is not None
        if wanted is None and self._gone_id and rows and not is_other_list:
            self._open_row(self.table.rows.row_of(self._gone_id))
        elif wanted is None or (is_other_list and not is_listed and not is_loading):
            self._gone_id = None
            self._open_row(0 if rows else None)
        self.browser.select(self.pane.wanted_id, reveal=is_other_list)
        self._arrange()

    def _mark_drafts(self) -> None:
        is_unsaved = not self.pane.drafting.bar.isHidden()
        if is_unsaved != self._was_unsaved:
            self._was_unsaved = is_unsaved
            self.browser.refresh()

    def _open_row(self, index: int | None) -> None:
        if index is None:
            self.pane.put_away()
        else:
            self.pane.open(self.browser.rows[index].id)

    def _removed(self, pad: Scratchpad) -> None:
        """The person took it off the list: go on to its neighbour."""
        index, last = self.table.rows.row_of(pad.id), len(self.browser.rows) - 1
        if pad.id == self.pane.wanted_id and index is not None:
            self._open_row(index + 1 if index < last else index - 1 if index else None)
            self.browser.select(self.pane.wanted_id, reveal=True)
            self._arrange()

    def _gone(self, scratchpad_id: int) -> None:
        self._gone_id = scratchpad_id
        self.browser.select(None, reveal=False)
        self._arrange()

    def _arrange(self) -> None:
        is_open = self.pane.pad is not None
        self._list.setVisible(bool(self.browser.rows) or is_open)
        self._pages.setCurrentWidget(self.pane if is_open else self.empty)
        if not is_open:
            self.empty.explain(is_loading=self.pane.wanted_id is not None)


def _dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
