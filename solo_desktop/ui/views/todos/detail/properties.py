"""The open todo's fields below its notes. Each opens the same picker as its key does."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from solo_desktop.core.todos.model import Link, Todo, TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.detail.loading import TodoDetails
from solo_desktop.ui.views.todos.detail.values import (
    HEIGHT,
    PADDING,
    ListedValue,
    Value,
    ValueList,
    ValueLook,
    below,
    todo_look,
)
from solo_desktop.ui.views.todos.pickers import Pickers, review_label
from solo_desktop.ui.widgets.chips import Chip
from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.widgets.inputs.tag_editor import TagEditor
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.wording import full_time


class _Name(Label):
    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), theme.px(HEIGHT))

    minimumSizeHint = sizeHint


class Properties(QWidget):
    more_asked = Signal()

    def __init__(
        self, parent: QWidget, context: ViewContext, commands: TodoCommands, pickers: Pickers
    ) -> None:
        super().__init__(parent)
        self._context, self._commands = context, commands
        self._ids: list[int] = []
        self.tags, self.review, self.snooze = TagEditor(), Value("Review"), Value("Snoozed")
        self.part_of = ValueList("Part of", "Choose a parent")
        self.blockers = ValueList("Waiting on", "Add a blocker")
        self.blocked = ValueList("Blocks", "Add a todo")
        self.links = ValueList("Links", "Add a link")
        self.original, self.origin = ValueList("Duplicate of"), ValueList("Found in")
        self._names: dict[QWidget, Label] = {}
        self._filled: set[QWidget] = set()
        self._shows_empty = False
        self.unfold_button = Value("Properties")
        self._lay_out()
        self._connect(pickers)

    def restart(self) -> None:
        self._shows_empty = False

    def present(self, details: TodoDetails) -> None:
        todo, commands = details.todo, self._commands
        self._ids = ids = [todo.id]
        self.tags.set_tags(todo.tags)
        review = review_label(self._context, todo.review)
        self.review.set_look(ValueLook(review, tone="muted" if todo.review is None else "text"))
        self.snooze.set_look(_snooze_look(todo))
        # A blocker that it has from an ancestor can be removed only there.
        unblock = {each: partial(commands.stop_waiting, ids, [each]) for each in todo.blocker_ids}
        blockers = [self._related(row, unblock.get(row.id)) for row in details.blockers]
        self.blockers.present(blockers, len({*todo.blocker_ids, *todo.waiting_on}))
        blocked = [
            self._related(row, partial(commands.stop_waiting, [row.id], ids))
            for row in details.blocked
        ]
        self.blocked.present(blocked, len(todo.blocking_ids))
        self.links.present([self._link(*pair) for pair in details.links], len(todo.links))
        self._present_references(details)
        filled: dict[QWidget, bool] = {
            **{part: bool(part.lines) for part in self._lists()},
            self.tags: bool(todo.tags),
            self.review: todo.review is not None,
            self.snooze: bool(todo.snoozed_until),
        }
        self._filled = {field for field, has_value in filled.items() if has_value}
        self._fold()

    def in_tab_order(self) -> list[QWidget]:
        chips = self.tags.findChildren(Chip)
        tag_buttons = [each for chip in chips for each in chip.findChildren(QAbstractButton)]
        return [
            *(*tag_buttons, self.tags.add_button),
            *(each for part in self._lists() for each in part.in_tab_order()),
            *(self.snooze, self.review, self.unfold_button),
        ]

    def _lists(self) -> tuple[ValueList, ...]:
        return self.part_of, self.blockers, self.blocked, self.links, self.original, self.origin

    def _present_references(self, details: TodoDetails) -> None:
        todo, leave = details.todo, partial(self._commands.set_parent, self._ids, None)
        for part, field, applies, remove in (
            (self.part_of, "parent_id", True, leave),
            (self.original, "duplicate_of_id", todo.resolution == "duplicate", None),
            (self.origin, "discovered_from_id", todo.discovered_from_id != todo.parent_id, None),
        ):
            other = details.referred_to.get(field) if applies else None
            values = [self._related(other, remove)] if other else []
            part.present(values, len(values))

    def _fold(self) -> None:
        """An empty property is out of sight until it is asked for, unless it has the focus."""
        any_hidden = False
        for field, name in self._names.items():
            can_be_set = field not in (self.original, self.origin)
            is_wanted = can_be_set and (self._shows_empty or has_focus_within(field))
            is_shown = field in self._filled or is_wanted
            any_hidden |= can_be_set and not is_shown
            name.setVisible(is_shown)
            field.setVisible(is_shown)
        icon, text = ("chevron-down", "More") if any_hidden else ("chevron-up", "Fewer")
        self.unfold_button.set_look(ValueLook(f"{text} properties", icon, "faint", "muted"))
        self.unfold_button.setVisible(any_hidden or self._shows_empty)

    def _toggle_empty(self) -> None:
        self._shows_empty = not self._shows_empty
        self._fold()

    def _lay_out(self) -> None:
        self.tags.setContentsMargins(PADDING, theme.px(3), 0, theme.px(3))
        fields: dict[str, QWidget] = {
            "Tags": self.tags,
            **{part.name: part for part in self._lists()},
            "Snoozed": self.snooze,
            "Review": self.review,
        }
        grid = QGridLayout(self)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(12)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for line, (name, field) in enumerate(fields.items()):
            self._names[field] = _Name(name, "muted")
            grid.addWidget(self._names[field], line, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(field, line, 1)
        grid.addWidget(self.unfold_button, len(fields), 0, 1, 2)

    def _connect(self, pickers: Pickers) -> None:
        self.tags.add_button.clicked.disconnect()
        opens: dict[QAbstractButton, Callable[[Ids, QPoint], None]] = {
            self.tags.add_button: pickers.tags,
            self.snooze: pickers.snooze,
            self.review: pickers.review,
            self.part_of.add_button: pickers.parent,
            self.blockers.add_button: pickers.blockers,
            self.blocked.add_button: pickers.blocked,
            self.links.add_button: pickers.link,
        }
        for button, picker in opens.items():
            button.clicked.connect(partial(self._pick, picker, button))
        for part in self._lists():
            part.more_button.clicked.connect(self.more_asked)
        self.tags.removed.connect(lambda tag: self._commands.untag(self._ids, tag))
        self.unfold_button.clicked.connect(self._toggle_empty)

    def _pick(
        self, picker: Callable[[Ids, QPoint], None], button: QWidget, _checked: bool = False
    ) -> None:
        picker(self._ids, below(button))

    def _related(self, other: TodoRow, remove: Callable[[], None] | None) -> ListedValue:
        show = partial(self._context.open_todo, other.id)
        return ListedValue((*self._ids, other.id, remove is None), todo_look(other), show, remove)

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


def _snooze_look(todo: Todo) -> ValueLook:
    if todo.snoozed_until is None:
        return ValueLook("No", tone="muted")
    with_parent = "" if todo.snoozed_until == todo.not_before else ", with its parent"
    return ValueLook(f"Until {full_time(todo.snoozed_until)}{with_parent}", "snooze")
