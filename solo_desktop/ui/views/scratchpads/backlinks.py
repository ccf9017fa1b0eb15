"""The todos and scratchpads that link to the open scratchpad."""

from functools import partial

from PySide6.QtCore import QModelIndex

from solo_desktop.core.history.events import Event
from solo_desktop.core.limits import Listed
from solo_desktop.core.links.backlinks import Backlink, backlinks
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.inputs.choices import ChoiceTable, PickerChoice
from solo_desktop.ui.widgets.inputs.picker import Picker
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column
from solo_desktop.ui.wording import counted

_MOST_READ, _MOST_ROWS, _ROW_HEIGHT = 500, 8, 26
_MAY_CHANGE_LINKS = ("created", "deleted", "restored", "moved_in", "moved_out")


class Backlinks(Panel):
    """A list for beside the text, and a `button` that offers the same where there is no room."""

    def __init__(self, context: ViewContext) -> None:
        title, table = Label("Linked from", "section"), ChoiceTable(_ROW_HEIGHT, text_size=12)
        super().__init__(column(title, table))
        self.table, self._context = table, context
        self.button = Button("", kind="link", small=True)
        self._scratchpad_id: int | None = None
        title.setIndent(8)
        table.setAccessibleName("Linked from")
        table.clicked.connect(self._open_row)
        self._show(None, Listed([], 0))

    @property
    def choices(self) -> list[PickerChoice]:
        return self.table.choices.rows

    def open(self, scratchpad_id: int) -> None:
        self._scratchpad_id = scratchpad_id
        self._show(scratchpad_id, Listed([], 0))
        self.refresh()

    def follow(self, events: list[Event]) -> None:
        if any(map(_may_change_links, events)):
            self.refresh()

    def refresh(self) -> None:
        if (shown := self._scratchpad_id) is not None:
            work = partial(backlinks, self._context.scope, shown, _MOST_READ)
            self._context.read(self, work, partial(self._show, shown))

    def pick(self) -> None:
        Picker(self.button, "Open what links here", self.choices, self._open).open()

    def _show(self, scratchpad_id: int | None, found: Listed[Backlink]) -> None:
        is_same = found.items and found.items == [choice.value for choice in self.choices]
        if scratchpad_id != self._scratchpad_id or is_same:
            return
        self.table.choices.set_rows([_choice(each) for each in found.items])
        self.table.setFixedHeight(min(found.total, _MOST_ROWS) * theme.px(_ROW_HEIGHT))
        self.button.setText(counted(found.total, "backlink"))
        self.setVisible(bool(found.total))
        self.button.setVisible(bool(found.total))

    def _open_row(self, index: QModelIndex) -> None:
        self.table.clearSelection()
        self._open(self.choices[index.row()].value)

    def _open(self, link: Backlink) -> None:
        if link.kind == "todo":
            self._context.open_todo(link.id)
        else:
            self._context.open_scratchpad(link.id)


def _choice(link: Backlink) -> PickerChoice:
    if link.kind == "todo":
        return PickerChoice(link, f"#{link.id} {link.name}", icon="todos")
    return PickerChoice(link, link.name, icon="scratchpad")


def _may_change_links(event: Event) -> bool:
    is_renamed = "name" in event.changes or "title" in event.changes
    is_worded = event.text_changed or event.comment_id is not None
    return is_worded or is_renamed or event.kind.endswith(_MAY_CHANGE_LINKS)
