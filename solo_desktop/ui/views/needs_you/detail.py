"""One thing that needs the person, with what it takes to decide."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from solo_desktop.core.inbox.alerts import Alert
from solo_desktop.core.inbox.needs_you import Need, Reason, reason_for
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.times import span
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.model import Todo, TodoRow
from solo_desktop.errors import SoloError
from solo_desktop.store.index.entries import Record
from solo_desktop.ui import theme
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.alert_panel import AlertPanel
from solo_desktop.ui.views.needs_you.answer_panel import AnswerPanel
from solo_desktop.ui.views.needs_you.review_panel import ReviewPanel
from solo_desktop.ui.views.needs_you.rows import LOOKS
from solo_desktop.ui.views.needs_you.settle_panel import SettlePanel
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, WrappingLabel
from solo_desktop.ui.widgets.layout import Divider, Panel, ScrollColumn, column, row

_PANELS: dict[str, type[TodoPanel]] = {"question": AnswerPanel, "review": ReviewPanel}
_MOST_NAMED = 3
_LONG = 100
_SITUATIONS = {
    "question": "{agent} asked {age} ago.",
    "review": "{agent} finished this {age} ago.",
    "stalled": "{agent} is still connected, but was last heard {age} ago. It may be in a long job.",
    "abandoned": "{agent} is gone. It was last heard {age} ago.",
    "idle": "Its worker stopped {age} ago with this unfinished. A comment wakes it.",
    "stuck": "Its worker could not finish it. The latest comment says why.",
    "held": "It is merged once nothing is in the way. The latest comment says what is.",
    "not_started": "{agent} left without starting this, so any agent may take it.",
    "bypass": "#{todo_id} was waiting for you. Since {age} ago, it no longer holds work up.",
    "flood": "That was {age} ago. The agent has been warned, but it may be in a loop.",
    "assigned": "This is assigned to you, and nothing holds it up.",
}


class NeedDetail(ScrollColumn):
    acted = Signal()
    shown = Signal()
    """The todo has loaded, and its panel shows."""
    typing_ended = Signal()
    left = Signal()
    """The person is done with the reply box."""

    def __init__(self, context: ViewContext, open_todo: Callable[[], object]) -> None:
        super().__init__(680, margins=(24, 14, 24, 24))
        self._context = context
        self.item: Need | None = None
        self._icon, self._crumb = IconLabel("inbox"), ElidedLabel(role="small")
        self.title = WrappingLabel(role="heading")
        self.situation = WrappingLabel(role="muted")
        self.notes = MarkdownReader(context, fit=True, size=14)
        self._question = MarkdownReader(context, fit=True, size=14)
        self._notes_box = Panel(column(Divider(), self.notes, spacing=12))
        self.panel: TodoPanel | None = None
        self._panels: dict[type[TodoPanel], TodoPanel] = {}
        self.alert = AlertPanel(context)
        self.alert.acted.connect(self.acted)
        self._opener = Button("Open the todo", open_todo, "ghost", small=True)
        self.body.addLayout(row(self._icon, (self._crumb, 1), self._opener, spacing=6))
        self.body.addLayout(column(self.title, self.situation, 4, spacing=6))
        self.body.addWidget(self.alert)
        self.body.addWidget(self._question)
        self.body.addWidget(self._notes_box)

    def show_item(self, item: Need | None) -> None:
        """While another todo loads there is no panel, so no key can act on the previous todo."""
        is_another = not (item and self.item and item.key == self.item.key)
        self.item = item
        if is_another:
            self._clear()
        if item is None:
            return
        look, about = LOOKS[item.reason], item.about
        self._icon.set_icon(look.icon, look.tone)
        number = f" · #{item.todo_id}" if item.todo_id else ""
        self._crumb.setText(f"{look.label} · {item.project.name}{number}")
        self._opener.setVisible(item.todo_id is not None)
        self.title.setText(about.title)
        theme.set_role(self.title, "title" if len(about.title) > _LONG else "heading")
        if isinstance(about, Alert):
            self.situation.setText(self._situation(item))
            self.alert.show_alert(about)
            self.shown.emit()
        else:
            work = partial(_load, Scope(self._context.store, item.project.id), about.id)
            self._context.read(self, work, partial(self._show, item), failed=self._failed)

    def turn_page(self, direction: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 3 // 4)

    def _clear(self) -> None:
        self._use(None)
        self.alert.show_alert(None)
        for reader in (self._question, self.notes):
            reader.load("")
        self.title.show()
        self._question.hide()
        self._notes_box.hide()
        self.situation.clear()
        self.verticalScrollBar().setValue(0)

    def _show(self, item: Need, found: tuple[Todo, list[TodoRow], Reason | None]) -> None:
        if self.item is None or self.item.key != item.key:
            return
        todo, held_up, reason = found
        self.situation.setText(self._situation(item) + _holds_up(held_up))
        # A long question has to be read before its options; a todo's notes are for reference.
        reader = self._question if todo.is_question else self.notes
        reader.set_project(todo.project_id)
        reader.set_holder(Record("todo", todo.id))
        reader.set_text(todo.body)
        self._question.setVisible(todo.is_question and bool(todo.body))
        self.title.setVisible(not (todo.is_question and _is_whole_of(todo.title, todo.body)))
        self._notes_box.setVisible(not todo.is_question and bool(todo.body))
        panel = self._panel_of(_PANELS.get(item.reason, SettlePanel))
        if isinstance(panel, SettlePanel):
            panel.reason = reason
        panel.show_todo(todo)
        self._use(panel if panel.todo else None)
        self.shown.emit()

    def _situation(self, item: Need) -> str:
        age = span(self._context.store.now() - item.since)
        agent = item.agent or "An agent"
        return _SITUATIONS[item.reason].format(agent=agent, age=age, todo_id=item.todo_id)

    def _use(self, panel: TodoPanel | None) -> None:
        if self.panel is not None and self.panel is not panel:
            self.panel.show_todo(None)
        self.panel = panel

    def _panel_of(self, kind: type[TodoPanel]) -> TodoPanel:
        if kind not in self._panels:
            panel = self._panels[kind] = kind(self._context)
            panel.acted.connect(self.acted)
            panel.reply.left.connect(self.left)
            panel.reply.editor.focus_lost.connect(self.typing_ended)
            self.body.insertWidget(self.body.indexOf(self._notes_box), panel)
        return self._panels[kind]

    def _failed(self, error: SoloError) -> None:
        # The list is about to drop a todo that has gone.
        if error.code != "not_found":
            self._context.show_error(error)


def _load(scope: Scope, todo_id: int) -> tuple[Todo, list[TodoRow], Reason | None]:
    with scope.read():
        todo = load_todo(scope, todo_id)
        waiting = todo_rows(scope, todo.blocking_ids)
        return (
            todo,
            [each for each in waiting if each.status != "completed"],
            reason_for(scope, todo),
        )


def _is_whole_of(title: str, body: str) -> bool:
    """Whether the title only repeats the start of the body, as it does for a long question."""
    return shortened(body, len(title) + 2).startswith(title.removesuffix("…"))


def _holds_up(todos: list[TodoRow]) -> str:
    names = [f"#{todo.id} {shortened(todo.title, 60)}" for todo in todos[:_MOST_NAMED]]
    more = f" and {len(todos) - len(names):,} more" if len(todos) > len(names) else ""
    return f"\nIt holds up {', '.join(names)}{more}." if names else ""
