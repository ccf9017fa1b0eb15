"""One thing that needs the person, with what it takes to decide."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from solo_desktop.core.inbox.needs_you import Need, Reason, reason_for
from solo_desktop.core.inbox.prompts import AgentPrompt
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.times import span
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.model import Todo, TodoRow
from solo_desktop.core.todos.questions import is_title_cut_from_body
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.document.visible_text import visible_text
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.alert_panel import AlertPanel
from solo_desktop.ui.views.needs_you.answer_panel import AnswerPanel
from solo_desktop.ui.views.needs_you.offers import NoticePanel
from solo_desktop.ui.views.needs_you.prompt_panel import PromptPanel
from solo_desktop.ui.views.needs_you.review_panel import ReviewPanel
from solo_desktop.ui.views.needs_you.rows import LOOKS
from solo_desktop.ui.views.needs_you.settle_panel import SettlePanel
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel
from solo_desktop.ui.views.needs_you.worker_panel import WORKER_REASONS, WorkerPanel
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, WrappingLabel
from solo_desktop.ui.widgets.layout import Divider, Panel, ScrollColumn, column, row

_PANELS: dict[Reason, type[TodoPanel]] = {
    "question": AnswerPanel,
    "review": ReviewPanel,
    **dict.fromkeys(WORKER_REASONS, WorkerPanel),
}
_MOST_NAMED = 3
_LONG = 100
_SITUATIONS = {
    "permission": "{agent} asked {age} ago{about}.",
    "input": "{agent} has been waiting for {age}.",
    "paused": "That was {age} ago. Running workers carry on, and no other starts until you resume.",
    "question": "{agent} asked {age} ago.",
    "review": "{agent} finished this {age} ago.",
    "stalled": "{agent} is still connected, but was last heard {age} ago. It may be in a long job.",
    "abandoned": "{agent} is gone. It was last heard {age} ago.",
    "idle": "{agent} ended its turn {age} ago, with this unfinished. A reply wakes it.",
    "stuck": "{agent} could not finish this, and was stopped {age} ago. Its files are kept.",
    "held": "The work is done, and is merged by itself once nothing is in the way.",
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
        self._question = MarkdownReader(context, fit=True, size=15)
        self._notes_box = Panel(column(Divider(), self.notes, spacing=12))
        self.panel: TodoPanel | None = None
        self._panels: dict[type[TodoPanel], TodoPanel] = {}
        self.alert, self.prompt = AlertPanel(context), PromptPanel(context)
        self._notice: NoticePanel | None = None
        self.prompt.more_wanted.connect(partial(self.turn_page, 1))
        self._opener = Button("Open the todo", open_todo, "ghost", small=True)
        self.body.addLayout(row(self._icon, (self._crumb, 1), self._opener, spacing=6))
        self.body.addLayout(column(self.title, self.situation, 4, spacing=6))
        for notice in (self.alert, self.prompt):
            self.body.addWidget(notice)
            notice.acted.connect(self.acted)
            notice.hide()
        self.body.addWidget(self._question)
        self.body.addWidget(self._notes_box)

    @property
    def controls(self) -> TodoPanel | NoticePanel | None:
        """Whichever panel the keys act through."""
        return self.panel or self._notice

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
        title = _heading(item)
        self.title.setText(title)
        theme.set_role(self.title, "title" if len(title) > _LONG else "heading")
        if isinstance(about, TodoRow):
            self.title.setVisible(not _reads_as_text(about))
            work = partial(_load, Scope(self._context.store, item.project.id), about.id)
            self._context.read(self, work, partial(self._show, item), failed=self._failed)
        else:
            self.situation.setText(self._situation(item))
            self._notice = self.prompt if isinstance(about, AgentPrompt) else self.alert
            self._notice.show_need(item)
            self._notice.show()
            self.shown.emit()

    def _clear(self) -> None:
        self._use(None)
        if self._notice is not None:
            self._notice.hide()
            self._notice = None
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
        text = _question_text(todo) if todo.is_question else todo.body
        reader.set_project(todo.project_id)
        reader.set_text(text)
        self._question.setVisible(todo.is_question and bool(text))
        self.title.setVisible(not (is_title_cut_from_body(todo) or _reads_as_text(todo)))
        self._notes_box.setVisible(not todo.is_question and bool(todo.body))
        panel = self._panel_of(_PANELS.get(item.reason, SettlePanel))
        panel.reason = reason
        panel.show_todo(todo)
        self._use(panel if panel.todo else None)
        self.shown.emit()

    def _situation(self, item: Need) -> str:
        age = span(self._context.store.now() - item.since)
        agent = item.agent or "An agent"
        todo = item.about.agent.todo if isinstance(item.about, AgentPrompt) else None
        about = f", while working on #{todo.id} {shortened(todo.title, 80)}" if todo else ""
        facts = {"agent": agent, "age": age, "about": about, "todo_id": item.todo_id}
        return _SITUATIONS[item.reason].format_map(facts)

    def _use(self, panel: TodoPanel | None) -> None:
        if self.panel is not None and self.panel is not panel:
            self.panel.show_todo(None)
        self.panel = panel

    def _panel_of(self, kind: type[TodoPanel]) -> TodoPanel:
        if kind not in self._panels:
            panel = self._panels[kind] = kind(self._context)
            panel.acted.connect(self.acted)
            panel.keys_changed.connect(self.shown)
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


def _heading(item: Need) -> str:
    if not isinstance(item.about, AgentPrompt):
        return item.about.title
    request, session = item.about.request, item.about.agent.session
    return f"Allow {visible_text(request.use.tool).text}?" if request else session.name


def _reads_as_text(todo: TodoRow) -> bool:
    """A question that is long, or that has code in it, makes a poor heading."""
    return todo.is_question and (len(todo.title) > _LONG or "`" in todo.title)


def _question_text(todo: Todo) -> str:
    if is_title_cut_from_body(todo) or not _reads_as_text(todo):
        return todo.body
    return f"{todo.title}\n\n{todo.body}".strip()


def _holds_up(todos: list[TodoRow]) -> str:
    names = [f"#{todo.id} {shortened(todo.title, 60)}" for todo in todos[:_MOST_NAMED]]
    more = f" and {len(todos) - len(names):,} more" if len(todos) > len(names) else ""
    return f"\nIt holds up {', '.join(names)}{more}." if names else ""
