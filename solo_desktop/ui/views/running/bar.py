"""A project's Run switch: what it works on, with how many workers, and why it waits."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.work.choosing import MOST_COUNTED, count_ready, set_worker_count
from solo_desktop.core.work.hosting import projects_with_runs
from solo_desktop.core.work.outlook import Outlook, outlook
from solo_desktop.core.work.runs import RunChoice
from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.running.scope_picker import pick_scope, scope_title
from solo_desktop.ui.views.running.starting import (
    WORKER_TITLES,
    WorkerStarter,
    pick_agent,
    usual_agent,
)
from solo_desktop.ui.widgets.buttons import Button, DropdownButton, MenuButton
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.widgets.inputs.switch import Switch
from solo_desktop.ui.widgets.labels import ElidedLabel, Label, set_tooltip
from solo_desktop.ui.widgets.layout import STRETCH, Panel, row
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.ui.wording import counted

_ONE_ROW_FROM = 960
_COUNTS = (1, 2, 3, 4, 6, 8, 12)


class _Facts(NamedTuple):
    outlook: Outlook
    # There is something to pause or stop.
    is_live: bool
    # How many todos the run would find ready. Counted only while it is off.
    ready: int


class RunBar(Panel):
    """Its view calls `refresh`. `selected` gives the todos that the person has selected."""

    def __init__(
        self,
        context: ViewContext,
        project_id: int,
        title: str = "Run",
        selected: Callable[[], Sequence[int]] = tuple,
    ) -> None:
        self._box = row(spacing=4, margins=(16, 6, 12, 6))
        super().__init__(self._box, "top-edge")
        self._context, self._scope = context, Scope(context.store, project_id)
        self._selected, self._choice = selected, RunChoice()
        self._facts: _Facts | None = None
        self.switch, self.title = (
            Switch(f"{title}: workers take ready todos"),
            Label(title, "strong"),
        )
        self.scope_button = DropdownButton(
            scope_title(self._choice), self._pick_scope, "ghost", small=True
        )
        self.count_button = MenuButton("", self._fill_counts, "ghost", small=True)
        self.agent_button = DropdownButton("", self._pick_agent, "ghost", small=True)
        self.summary = ElidedLabel(role="small")
        self.why_button = DropdownButton("", self._list_holdups, "ghost", small=True)
        self.pause_button = Button("", lambda: self._commands().pause_or_resume(), small=True)
        self.stop_button = Button("Stop", lambda: self._commands().stop(), small=True, icon="stop")
        self._lay_out()
        self.switch.clicked.connect(self.toggle)
        context.live.settings_changed.connect(self.refresh)

    def refresh(self) -> None:
        self._context.read(self, partial(_load, self._scope, self._choice), self._show)

    def toggle(self) -> None:
        """The switch moves when the store says so, since a start can be refused or cancelled."""
        is_on = self._facts is not None and self._facts.outlook.run.is_on
        self.switch.setChecked(is_on)
        if is_on:
            self._commands().switch_off()
        else:
            self._start()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide, directions = self.width() >= theme.px(_ONE_ROW_FROM), QBoxLayout.Direction
        self._box.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)

    def _lay_out(self) -> None:
        choices = (self.scope_button, self.count_button, self.agent_button)
        buttons = (self.why_button, self.pause_button, self.stop_button)
        self._box.addLayout(row(self.switch, 4, self.title, 4, *choices, STRETCH, spacing=2))
        self._box.addLayout(row((self.summary, 1), *buttons, spacing=6, margins=(2, 0, 0, 0)), 1)
        self.summary.setMinimumHeight(self.stop_button.sizeHint().height())
        set_tooltip(self.scope_button, "Which todos the run works on")
        set_tooltip(self.agent_button, "Which agent new workers are")
        set_tooltip(self.pause_button, app_actions.PAUSE_RUN.key_text)
        set_tooltip(self.stop_button, f"End every worker ({app_actions.STOP_RUN.key_text})")
        for button in buttons:
            button.hide()

    def _show(self, facts: _Facts) -> None:
        self._facts, found, run = facts, facts.outlook, facts.outlook.run
        self._choice = run.choice if run.is_on else self._choice._replace(workers=None)
        self.switch.setChecked(run.is_on)
        self.scope_button.setText(scope_title(self._choice))
        self.count_button.setText(counted(found.places, "worker"))
        self.agent_button.setText(WORKER_TITLES[self._choice.agent or usual_agent(self._context)])
        for button in (self.scope_button, self.agent_button):
            # A new choice would also end the pause.
            button.setEnabled(not (run.is_on and run.pause))
        self.summary.setText(found.summary or _readiness(facts))
        theme.set_role(self.summary, "warning" if run.pause or found.need_person else "small")
        self.why_button.setText(f"{len(found.unfinished):,} waiting")
        self.why_button.setVisible(bool(found.unfinished))
        self.pause_button.setText("Resume" if run.pause else "Pause")
        self.pause_button.set_icon("play" if run.pause else "pause")
        self.pause_button.setVisible(facts.is_live)
        self.stop_button.setVisible(facts.is_live)

    def _commands(self) -> RunCommands:
        return RunCommands(self._context, self._scope.project_id)

    def _start(self) -> None:
        WorkerStarter(self._context, self, self._scope.project_id).run(self._choice)

    def _choose(self, choice: RunChoice) -> None:
        self._choice = choice
        if self.switch.isChecked():
            self._start()
        else:
            self.refresh()

    def _pick_scope(self) -> None:
        def choose(picked: RunChoice) -> None:
            self._choose(picked._replace(agent=self._choice.agent, workers=self._choice.workers))

        pick_scope(self._context, self._scope, self.scope_button, self._selected(), choose)

    def _pick_agent(self) -> None:
        def choose(agent: str) -> None:
            self._choose(self._choice._replace(agent=agent))

        pick_agent(self._context, self.agent_button, choose)

    def _fill_counts(self, menu: Menu) -> None:
        places = self._facts.outlook.places if self._facts else 0
        for count in sorted({*_COUNTS, places} - {0}):
            write = partial(self._context.write, partial(set_worker_count, self._scope, count))
            menu.add(f"{counted(count, 'worker')} at once", write, checked=count == places)
        menu.addSeparator()
        settings = Place("settings", section="workers", project_id=self._scope.project_id)
        menu.add("Worker settings", partial(self._context.go, settings))

    def _list_holdups(self) -> None:
        choices = [
            PickerChoice(todo.id, f"#{todo.id} {why}", excerpt=shortened(todo.title, 100))
            for todo, why in (self._facts.outlook.unfinished if self._facts else ())
        ]
        show = partial(self._context.open_todo, project_id=self._scope.project_id)
        picker = Picker(self.why_button, "Why each todo waits", choices, show)
        picker.setFixedWidth(min(theme.px(560), self.width()))
        picker.open()


def _load(scope: Scope, choice: RunChoice) -> _Facts:
    with scope.read():
        found, is_live = outlook(scope), scope.project_id in projects_with_runs(scope.store)
        return _Facts(found, is_live, 0 if found.run.is_on else count_ready(scope, choice))


def _readiness(facts: _Facts) -> str:
    if facts.outlook.is_moving:
        return "A worker is starting."
    if facts.ready == MOST_COUNTED:
        return f"{MOST_COUNTED} or more todos are ready for workers."
    verb = "are" if facts.ready > 1 else "is"
    return (
        f"{counted(facts.ready, 'todo') if facts.ready else 'No todo'} {verb} ready for a worker."
    )
