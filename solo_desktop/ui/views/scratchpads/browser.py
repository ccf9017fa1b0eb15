"""The left side of the view: which scratchpads are listed, and which of them is selected."""

from functools import partial

from PySide6.QtCore import QModelIndex, QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.scratchpads.model import ScratchpadRow
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.scratchpads import pickers
from solo_desktop.ui.views.scratchpads.listing import ListFilter, Listing, read_listing
from solo_desktop.ui.views.scratchpads.table import ScratchpadTable
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import near_matches_note
from solo_desktop.ui.widgets.inputs.fields import SearchField
from solo_desktop.ui.widgets.inputs.segmented import Segmented


class ScratchpadBrowser(QObject):
    chosen = Signal(object)
    """The person moved to a row."""
    listed = Signal(bool)
    """The list was read. The argument is true if its tab, search or tags changed."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self.wanted = ListFilter()
        self.listing: Listing | None = None
        self.table, self.search = ScratchpadTable(), SearchField()
        self.tabs = Segmented({"active": "Active", "archived": "Archived"})
        self.tag_button = Button("Tags", self.pick_tag, icon="tag")
        self.near_note = near_matches_note()
        self._is_updating = False
        self.tabs.chosen.connect(lambda tab: self.want(archived=tab == "archived"))
        self.search.searched.connect(lambda query: self.want(query=query))
        self.search.left.connect(self.table.setFocus)
        self.table.selectionModel().selectionChanged.connect(self._selection_changed)
        context.live.ticked.connect(self.table.viewport().update)

    @property
    def rows(self) -> list[ScratchpadRow]:
        return self.table.rows.rows

    def want(
        self,
        archived: bool | None = None,
        query: str | None = None,
        tags: tuple[str, ...] | None = None,
    ) -> None:
        old = self.wanted
        self.wanted = new = ListFilter(
            old.archived if archived is None else archived,
            old.query if query is None else query,
            old.tags if tags is None else tags,
        )
        self.tabs.set_value("archived" if new.archived else "active")
        self.tag_button.setText(shortened(", ".join(new.tags), 16) or "Tags")
        if self.search.text().strip() != new.query and query is not None:
            self.search.setText(new.query)
        if new != old:
            self.refresh()

    def start_searching(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def pick_tag(self) -> None:
        def toggle(tag: str) -> None:
            self.want(tags=tuple(sorted({tag} ^ set(self.wanted.tags))) if tag else ())

        pickers.pick_tag(self._context, self.tag_button, self.wanted.tags, toggle)

    def refresh(self) -> None:
        work = partial(read_listing, self._context.scope, self.wanted)
        self._context.read(self, work, self._take)

    def select(self, scratchpad_id: int | None, *, reveal: bool) -> None:
        row = self.table.rows.row_of(scratchpad_id)
        self._is_updating = True
        self.table.setAutoScroll(reveal)
        self.table.setCurrentIndex(QModelIndex() if row is None else self.table.rows.index(row))
        self.table.setAutoScroll(True)
        self._is_updating = False

    def _take(self, listing: Listing) -> None:
        if listing.wanted != self.wanted:
            return
        is_other = self.listing is None or self.listing.wanted != listing.wanted
        self.listing, self.table.with_drafts = listing, listing.with_drafts
        self._is_updating = True
        self.table.setAutoScroll(False)
        if is_other:
            self.table.rows.set_rows([])
        self.table.rows.set_rows(listing.rows)
        self.table.setAutoScroll(True)
        self._is_updating = False
        counts = len(listing.rows), listing.elsewhere
        active, archived = reversed(counts) if listing.wanted.archived else counts
        self.tabs.set_label("active", f"Active {active:,}")
        self.tabs.set_label("archived", f"Archived {archived:,}")
        self.near_note.setVisible(listing.is_near)
        self.listed.emit(is_other)

    def _selection_changed(self) -> None:
        selected = self.table.selectionModel().selectedRows()
        if selected and not self._is_updating:
            self.chosen.emit(self.rows[selected[0].row()].id)
