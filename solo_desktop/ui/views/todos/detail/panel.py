"""The open todo. Its title and notes save themselves."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.document.drafting import Drafting
from solo_desktop.ui.document.records import TodoRecord
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.commands import TodoCommands
from solo_desktop.ui.views.todos.detail.comment_box import CommentBox
from solo_desktop.ui.views.todos.detail.loading import TodoDetails, load_details
from solo_desktop.ui.views.todos.detail.page import DetailPage
from solo_desktop.ui.views.todos.detail.timeline import PAGE
from solo_desktop.ui.views.todos.lease import WindowLease
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.widgets.banner import Banner
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, column, row

_RELATED, _MORE_RELATED = 6, 20
# Long enough for a new comment to be read back and laid out.
_FOLLOW_MS = 600


class DetailPanel(QWidget):
    close_asked = Signal()
    left = Signal()
    menu_asked = Signal(int, QWidget)
    agent_asked = Signal(int)

    def __init__(
        self,
        parent: QWidget,
        context: ViewContext,
        commands: TodoCommands,
        pickers: Pickers,
        lease: WindowLease,
    ) -> None:
        super().__init__(parent)
        self._context, self._lease = context, lease
        self.todo_id: int | None = None
        self.details: TodoDetails | None = None
        self._related, self._entries = _RELATED, PAGE
        self._is_gone = False
        self._when_loaded: Callable[[], object] | None = None
        self.page, self.comment_box = (
            DetailPage(self, context, commands, pickers),
            CommentBox(context),
        )
        fields = {"title": self.page.title, "body": self.page.notes.editor}
        self.drafting = Drafting(context, self, fields)
        self.drafting.highlight_also("body", self.page.notes.reader)
        self.caption, self.gone = Label(role="small"), Banner()
        # It takes over from the title when that has scrolled out of sight.
        self.small_title = ElidedLabel(role="strong")
        self.menu_button = IconButton("more", "Todo actions", self._ask_for_menu)
        self.close_button = IconButton("close", "Close the todo", self.close_asked.emit)
        buttons = (self.menu_button, self.close_button)
        header = row(
            self.caption, 6, (self.small_title, 1), *buttons, spacing=2, margins=(20, 10, 12, 6)
        )
        banners = (self.drafting.bar, self.gone)
        self.setLayout(
            column(*banners, header, (self.page, 1000), STRETCH, self.comment_box, spacing=0)
        )
        self.setMinimumWidth(theme.px(330))
        self.setAccessibleName("The open todo")
        self._following = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self._connect()

    def open(self, todo_id: int) -> None:
        if todo_id != self.todo_id:
            self.todo_id, self._when_loaded = todo_id, None
            self._related, self._entries = _RELATED, PAGE
            self.page.withdraw_decision()
            self._lease.want(todo_id)
            self.refresh()

    def close_todo(self) -> None:
        self.todo_id = None
        self._lease.want(None)
        self._show_nothing()

    def refresh(self) -> None:
        if (todo_id := self.todo_id) is not None:
            work = partial(load_details, self._context.scope, todo_id, self._related, self._entries)
            self._context.read(self, work, self._take, failed=partial(self._failed, todo_id))

    def edit_title(self) -> None:
        self._once_loaded(self._select_title)

    def edit_notes(self) -> None:
        self._once_loaded(self.page.notes.edit)

    def add_subtask(self) -> None:
        self._once_loaded(self._focus_subtask_field)

    def start_comment(self) -> None:
        self._once_loaded(self.comment_box.editor.setFocus)

    def respond(self) -> None:
        self._once_loaded(lambda: self.page.decision and self.page.decision.reply.setFocus())

    def _connect(self) -> None:
        page = self.page
        self.drafting.changed.connect(self._draft_changed)
        self._lease.changed.connect(self.refresh)
        self.comment_box.editor.left.connect(self.left)
        self.comment_box.sent.connect(self._show_own_comment)
        page.left.connect(self.left)
        page.subtasks.more_asked.connect(self._show_more_related)
        page.verticalScrollBar().valueChanged.connect(self._keep_title_in_view)
        page.summary.agent_asked.connect(self.agent_asked)
        page.properties.more_asked.connect(self._show_more_related)
        page.timeline.earlier_asked.connect(self._show_earlier)
        page.verticalScrollBar().rangeChanged.connect(self._follow_own_comment)

    def _is_showing(self, todo_id: int | None) -> bool:
        return self.details is not None and self.details.todo.id == todo_id

    def _once_loaded(self, action: Callable[[], object]) -> None:
        if self._is_showing(self.todo_id):
            action()
        else:
            self._when_loaded = action

    def _take(self, details: TodoDetails) -> None:
        todo = details.todo
        if todo.id != self.todo_id:
            return
        is_another = not self._is_showing(todo.id)
        self.details = details
        self._set_gone(False)
        self.drafting.open(TodoRecord(self._context.scope, todo.id), TodoRecord.stored(todo))
        if is_another:
            self._following.stop()
            self.page.restart(todo.id)
            self._draft_changed()
        self.page.present(details)
        self.comment_box.present(todo)
        self.page.show()
        self.comment_box.show()
        self._lease.notice(todo)
        action, self._when_loaded = self._when_loaded, None
        if action is not None:
            action()

    def _failed(self, todo_id: int, error: SoloError) -> None:
        if error.code != "not_found":
            self._context.show_error(error)
        elif todo_id == self.todo_id:
            if not self._is_showing(todo_id):
                self._show_nothing()
                self.caption.setText(f"#{todo_id}")
            self._set_gone(True)

    def _show_nothing(self) -> None:
        self.details = None
        self.small_title.clear()
        self.drafting.close()
        self.page.withdraw_decision()
        for part in (self.page, self.comment_box, self.gone):
            part.hide()

    def _set_gone(self, is_gone: bool) -> None:
        """The text stays, so that what the person was typing can still be copied."""
        self._is_gone = is_gone
        if is_gone and self.gone.isHidden():
            trash = Button("Trash", partial(self._context.go, Place("trash")), small=True)
            self.gone.present("Not here", "It was deleted, or moved to another project.", [trash])
        if is_gone and self.page.decision is not None:
            self.page.decision.go_when_unused()
        # If there are unsaved edits, their bar already says that the todo is gone.
        self.gone.setVisible(is_gone and self.drafting.bar.isHidden())
        for part in (self.page.summary, self.page.subtasks, self.page.properties, self.menu_button):
            part.setEnabled(not is_gone)

    def _draft_changed(self) -> None:
        if self.details is not None:
            self.caption.setText(f"#{self.details.todo.id} · {self.drafting.status}")
            self.page.notes.follow_text()
            self._keep_title_in_view()
            self._set_gone(self._is_gone)

    def _keep_title_in_view(self) -> None:
        title = self.page.title
        is_hidden = self.page.verticalScrollBar().value() > title.geometry().center().y()
        self.small_title.setText(title.text() if is_hidden else "")

    def _focus_subtask_field(self) -> None:
        self.page.subtasks.field.setFocus()
        self.page.ensureWidgetVisible(self.page.subtasks.field)

    def _select_title(self) -> None:
        self.page.verticalScrollBar().setValue(0)
        self.page.title.show()
        self.page.title.setFocus()
        self.page.title.selectAll()

    def _ask_for_menu(self) -> None:
        self.menu_asked.emit(self.todo_id, self.menu_button)

    def _show_more_related(self) -> None:
        self._related += _MORE_RELATED
        self.refresh()

    def _show_earlier(self) -> None:
        self._entries = len(self.page.timeline.widgets) + PAGE
        self.refresh()

    def _show_own_comment(self) -> None:
        self._following.start()
        self._follow_own_comment()

    def _follow_own_comment(self) -> None:
        if self._following.isActive():
            self.page.scroll_to_end()
