"""What shows while no scratchpad is open."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from solo_desktop.ui.views.scratchpads.browser import ScratchpadBrowser
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState
from solo_desktop.ui.widgets.layout import column

_NOTHING_YET = (
    "Plans, research and handoffs live here, where you and your agents can read and change them. "
    "You can also drop a Markdown file on this window."
)


class NothingOpen(QWidget):
    def __init__(
        self,
        browser: ScratchpadBrowser,
        on_new: Callable[[], object],
        on_import: Callable[[], object],
    ) -> None:
        super().__init__()
        self._browser, self._on_new, self._on_import = browser, on_new, on_import
        self.state = EmptyState()
        self.setLayout(column(self.state))

    def explain(self, *, is_loading: bool) -> None:
        browser, listing, present = self._browser, self._browser.listing, self.state.present
        self.state.setVisible(listing is not None and not is_loading)
        if listing is None or is_loading:
            return
        other = "active" if listing.wanted.archived else "archived"
        switch = Button(f"Show {other}", lambda: browser.want(archived=other == "archived"))
        others = [switch] if listing.elsewhere else []
        if listing.rows:
            text = "It was deleted or moved to another project. Deleted ones are in the Trash."
            present("trash", "That scratchpad is gone", text)
        elif listing.wanted.is_filtered:
            clear = Button("Clear the search and tags", lambda: browser.want(query="", tags=()))
            text = f"But {listing.elsewhere:,} of the {other} ones do." if others else ""
            present("search", "No scratchpads match", text or "Try fewer words.", clear, *others)
        elif listing.wanted.archived:
            text = "Archive a scratchpad to put it away. Agents can still read it."
            present("archive", "Nothing is archived", text, switch)
        else:
            new = Button("New scratchpad", self._on_new, "primary")
            title = "No active scratchpads" if others else "No scratchpads yet"
            present(
                "scratchpad", title, _NOTHING_YET, new, Button("Import a file…", self._on_import)
            )
