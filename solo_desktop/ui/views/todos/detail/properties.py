"""The open todo's fields. Each opens the same picker as its key does."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from solo_desktop.core.todos.model import STATUS_LABELS, Link, Todo, TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.detail.claim import ClaimLine
from solo_desktop.ui.views.todos.detail.loading import TodoDetails
from solo_desktop.ui.views.todos.detail.values import (
    HEIGHT,
    PADDING,
    ListedValue,
    Value,
    ValueList,
    ValueLook,
    below,
    status_look,
)
from solo_desktop.ui.views.todos.pickers import Pickers, review_label
from solo_desktop.ui.widgets.chips import Chip
from solo_desktop.ui.widgets.inputs.tag_editor import TagEditor
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, row


class _Name(Label):
    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), theme.px(HEIGHT))

    minimumSizeHint = sizeHint


class Properties(QWidget):
    more_asked = Signal()
    agent_asked = Signal(int)

    def __init__(
        self, parent: QWidget, context: ViewContext, commands: TodoCommands, pickers: Pickers
    ) -> None:
        super().__init__(parent)
        self._context, self._commands = context, commands
        self._ids: list[int] = []
        self.status, self.priority = Value("Status"), Value("Priority")
        self.assignees, self.review = Value("Assignees"), Value("Review")
        self.tags, self.claim = TagEditor(), ClaimLine(context)
        self.blockers = ValueList("Waiting on", "Add a blocker")
        self.blocked = ValueList("Blocks", "Add a todo")
        self.links = ValueList("Links", "Add a link")
        self._lay_out()
        self._connect(pickers)

    def present(self, details: TodoDetails) -> None:
        todo, stop_waiting = details.todo, self._commands.stop_waiting
        self._ids = ids = [todo.id]
        self.status.set_look(status_look(todo.status, _status_text(todo)))
        tone = "danger" if todo.priority == "high" else "muted"
        self.priority.set_look(
            ValueLook(todo.priority.capitalize(), f"priority-{todo.priority}", tone)
        )
        names = ", ".join(each.name for each in todo.assignees)
        self.assignees.set_look(
            ValueLook(names, hint=names) if names else ValueLook("Nobody", tone="muted")
        )
        self.tags.set_tags(todo.tags)
        self.claim.present(todo)
        review = review_label(self._context, todo.review)
        self.review.set_look(ValueLook(review, tone="muted" if todo.review is None else "text"))
        blockers = [self._related(r, partial(stop_waiting, ids, [r.id])) for r in details.blockers]
        blocked = [self._related(r, partial(stop_waiting, [r.id], ids)) for r in details.blocked]
        self.blockers.present(blockers, len(todo.blocker_ids))
        self.blocked.present(blocked, len(todo.blocking_ids))
        self.links.present([self._link(*pair) for pair in details.links], len(todo.links))

    def in_tab_order(self) -> list[QWidget]:
        claim, chips = self.claim, self.tags.findChildren(Chip)
        tag_buttons = [each for chip in chips for each in chip.findChildren(QAbstractButton)]
        return [
            *(self.status, self.priority, self.assignees, *tag_buttons, self.tags.add_button),
            *(claim.holder, claim.release_button, claim.start_button, self.review),
            *(each for part in self._lists() for each in part.in_tab_order()),
        ]

    def _lists(self) -> tuple[ValueList, ...]:
        return self.blockers, self.blocked, self.links

    def _lay_out(self) -> None:
        self.tags.setContentsMargins(PADDING, theme.px(3), 0, theme.px(3))
        fields: dict[str, QWidget] = {
            "Status": self.status,
            "Priority": self.priority,
            "Assignees": self.assignees,
            "Tags": self.tags,
            "Claimed by": self.claim,
            "Review": self.review,
            "Waiting on": self.blockers,
            "Blocks": self.blocked,
            "Links": self.links,
        }
        grid = QGridLayout(self)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(12)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for line, (name, field) in enumerate(fields.items()):
            grid.addWidget(_Name(name, "muted"), line, 0, Qt.AlignmentFlag.AlignTop)
            if isinstance(field, Value):
                grid.addLayout(row(field, STRETCH), line, 1)
            else:
                grid.addWidget(field, line, 1)

    def _connect(self, pickers: Pickers) -> None:
        self.tags.add_button.clicked.disconnect()
        opens: dict[QAbstractButton, Callable[[Ids, QPoint], None]] = {
            self.status: pickers.status,
            self.priority: pickers.priority,
            self.assignees: pickers.assignees,
            self.tags.add_button: pickers.tags,
            self.review: pickers.review,
            self.blockers.add_button: pickers.blockers,
            self.blocked.add_button: pickers.blocked,
            self.links.add_button: pickers.link,
        }
        for button, picker in opens.items():
            button.clicked.connect(partial(self._pick, picker, button))
        for part in self._lists():
            part.more_button.clicked.connect(self.more_asked)
        self.tags.removed.connect(lambda tag: self._commands.untag(self._ids, tag))
        self.claim.release_asked.connect(lambda: self._commands.release(self._ids))
        self.claim.agent_asked.connect(lambda: self.agent_asked.emit(self._ids[0]))

    def _pick(
        self, picker: Callable[[Ids, QPoint], None], button: QWidget, _checked: bool = False
    ) -> None:
        picker(self._ids, below(button))

    def _related(self, other: TodoRow, remove: Callable[[], None]) -> ListedValue:
        hint = f"{STATUS_LABELS[other.status]}: {other.title}"
        look = status_look(other.status, f"#{other.id} {other.title}")._replace(hint=hint)
        return ListedValue(
            (*self._ids, other.id), look, partial(self._context.open_todo, other.id), remove
        )

    def _link(self, link: Link, label: str) -> ListedValue:
        context, remove = self._context, partial(self._commands.unlink, self._ids, link)
        if link.scratchpad_id is None:
            look = ValueLook(
                link.title or short_url(link.url), "external", tone="accent", hint=link.url
            )
            return ListedValue(
                (*self._ids, link), look, partial(context.open_link, link.url), remove
            )
        show = partial(
            context.open_scratchpad, link.scratchpad_id, link.section, occurrence=link.occurrence
        )
        look = ValueLook(label, "scratchpad", tone="accent", hint=label)
        return ListedValue((*self._ids, link), look, show, remove)


def short_url(url: str) -> str:
    """An issue or a pull request on GitHub reads `shop#482`."""
    parts = urlsplit(url)
    match parts.hostname, parts.path.strip("/").split("/"):
        case "github.com", [_, repository, "issues" | "pull", number]:
            return f"{repository}#{number}"
    return f"{parts.hostname or ''}{parts.path}".rstrip("/")


def _status_text(todo: Todo) -> str:
    blocked = todo.is_blocked and todo.status != "completed"
    flags = ["in review" if todo.in_review else "", "blocked" if blocked else ""]
    return ", ".join(filter(None, [STATUS_LABELS[todo.status], *flags]))
