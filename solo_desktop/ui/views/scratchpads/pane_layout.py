"""The widgets of one open scratchpad, and how they share the room."""

from functools import cached_property

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.document.drafting import Drafting
from solo_desktop.ui.document.finding import FindBar
from solo_desktop.ui.document.history import HistoryPanel
from solo_desktop.ui.document.marks.change_marks import ChangeMarks
from solo_desktop.ui.document.note_editor import NoteEditor
from solo_desktop.ui.document.pictures.dropping import ImageDrop
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.document.title_edit import TitleEdit
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.scratchpads.backlinks import Backlinks
from solo_desktop.ui.views.scratchpads.outline import OutlineList
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.inputs.tag_editor import TagEditor
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row

# About 80 characters of 15 px text.
WIDEST_TEXT = 640
OUTLINE_WIDTH = 196
OUTLINE_FROM = 720
_ROOMY_FROM = 560


class PaneLayout(QWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self.context = context
        self.title, self.editor = TitleEdit("Untitled"), NoteEditor(context)
        self.reader = MarkdownReader(context)
        self.drafting = Drafting(context, self, {"name": self.title, "content": self.editor})
        self.tabs = Segmented({"read": "Read", "edit": "Edit", "history": "History"})
        self.more_button = IconButton("more", "More actions")
        self.facts, self.status = Label(role="small"), Label(role="small")
        self.tags = TagEditor()
        self.todos_button = Button("", kind="link", small=True)
        self.backlinks = Backlinks(context)
        self.marks = ChangeMarks(context, self, [self.reader, self.editor])
        self.marks.summary = self.changes_button = Button("", kind="link", small=True)
        # Its room is kept, so that an agent's write does not push the text down.
        policy = self.changes_button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.changes_button.setSizePolicy(policy)
        self.changes_button.hide()
        self.drafting.highlight_also("content", self.reader)
        ImageDrop(self.reader, self.editor)
        self.find_bar, self.outline = FindBar(self.reader), OutlineList()
        self.wants_outline = str(context.state.value("scratchpads/outline")) != "hidden"
        self.reader.tickable = True
        self.reader.placeholder = "Nothing here yet. Click to write."
        self.reader.setAccessibleName("Rendered text")
        self.editor.setPlaceholderText("Write in Markdown")
        self.editor.setAccessibleName("Markdown source")
        self._lay_out()

    @cached_property
    def history(self) -> HistoryPanel:
        panel = HistoryPanel(self.context)
        panel.restoring.connect(self.drafting.flush)
        self._history_column.addWidget(panel)
        return panel

    @property
    def mode(self) -> str:
        return self.tabs.value

    @property
    def text_view(self) -> MarkdownReader | NoteEditor:
        return self.editor if self.mode == "edit" else self.reader

    def show_page(self, mode: str) -> None:
        page = {"read": self.reader, "edit": self.editor, "history": self._history_page}[mode]
        self.tabs.set_value(mode)
        self._pages.setCurrentWidget(page)
        self.setFocusProxy(self.history if mode == "history" else page)
        self.share_room()

    def toggle_outline(self) -> None:
        self.wants_outline = not self.wants_outline
        self.context.state.set_value(
            "scratchpads/outline", "shown" if self.wants_outline else "hidden"
        )
        self.share_room()

    def share_room(self) -> None:
        """The outline's place is kept even while it is empty, so that the text never jumps."""
        has_outline = self.wants_outline and self.width() >= theme.px(OUTLINE_FROM)
        self._side.setVisible(has_outline and self.mode != "history")
        self._side.setFixedWidth(theme.px(OUTLINE_WIDTH))
        for part in (self._outline_title, self.outline):
            part.setVisible(bool(self.outline.outline.headings))
        room = self.width() - (theme.px(OUTLINE_WIDTH) if has_outline else 0)
        margin = 40 if room >= _ROOMY_FROM else 20
        width = min(theme.px(WIDEST_TEXT), room - margin - 20)
        left = max(margin, (room - width) // 2)
        # The history also takes the outline's place, while the tabs stay where they are.
        right = (self.width() if self.mode == "history" else room) - left - width
        self._head.setContentsMargins(left, 20 if margin > 20 else 12, right, 6)
        self._history_page.setContentsMargins(left, 0, min(left, right), 16)
        self.reader.set_column(left, width)
        if not self.title.hasFocus():
            self._place_title(width)
        self.editor.set_column(left, width, room)

    def _place_title(self, width: int) -> None:
        """A title that would need more than two lines beside the tabs goes below them."""
        beside = width - self.tabs.sizeHint().width() - self.more_button.sizeHint().width()
        is_long = self.title.fontMetrics().horizontalAdvance(self.title.text()) > 1.7 * beside
        directions = QBoxLayout.Direction
        self._top.setDirection(directions.BottomToTop if is_long else directions.LeftToRight)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.share_room()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.share_room()
        super().changeEvent(event)

    def _lay_out(self) -> None:
        tools = row(STRETCH, self.tabs, self.more_button, spacing=6)
        self._top = top = row((self.title, 1), tools, spacing=6)
        top.setAlignment(tools, Qt.AlignmentFlag.AlignTop)
        facts = row(
            self.facts,
            self.todos_button,
            self.backlinks.button,
            (self.tags, 1),
            self.status,
            margins=(1, 0, 0, 0),
        )
        self._head = column(top, facts, self.find_bar, self.changes_button, spacing=4)
        self._history_column = column()
        self._history_page = Panel(self._history_column)
        self._pages = QStackedWidget()
        for page in (self.reader, self.editor, self._history_page):
            self._pages.addWidget(page)
        self._outline_title = Label("Outline", "section")
        self._outline_title.setIndent(8)
        side = column(
            self._outline_title,
            (self.outline, 1000),
            STRETCH,
            self.backlinks,
            margins=(8, 28, 12, 12),
        )
        self._side = Panel(side)
        main = column(self._head, (self._pages, 1), spacing=0)
        body = row((main, 1), self._side, spacing=0)
        self.setLayout(column(self.drafting.bar, (body, 1), spacing=0))
        # Qt would work out a minimum from the margins, which grow with the width, and the pane
        # could then never shrink.
        self.setMinimumWidth(340)
        self.show_page("read")
