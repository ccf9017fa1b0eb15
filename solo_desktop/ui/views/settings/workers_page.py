"""The current project's review and workers, and what workers share across projects."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from solo_desktop.core.work.choosing import set_worker_count
from solo_desktop.core.work.settings import (
    COMMAND_WARNING,
    ProjectSettings,
    change_project_settings,
    project_settings,
)
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.controls import SettingText
from solo_desktop.ui.views.settings.project_controls import (
    CommandField,
    ProjectNumber,
    ProjectSwitch,
    ProjectText,
)
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.labels import IconLabel, Label
from solo_desktop.ui.widgets.layout import ScrollColumn, column, row
from solo_desktop.workers.proposals import Proposal, propose_settings

_EXTRA_ARGUMENTS = {
    "claude_arguments": ("Claude Code", "--model opus"),
    "codex_arguments": ("Codex", "--profile work"),
    "gemini_arguments": ("Gemini CLI", "--sandbox"),
}


class WorkersPage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        save = self._save
        self.setup = CommandField("setup_command", save, "Set-up")
        self.check = CommandField("check_command", save, "Check")
        controls: list[ProjectSwitch | ProjectNumber | ProjectText] = [
            *(ProjectSwitch(key, save) for key in ("review", "leads_may_dispatch")),
            *(ProjectNumber(key, save) for key in ("review_limit", "workers")),
            ProjectNumber("command_seconds", save, 60, " s"),
            ProjectText("target_branch", save, "The folder's current branch"),
            self.setup.field,
            self.check.field,
        ]
        self.controls = {each.key: each for each in controls}
        self._project_cards = (self._review_card(), self._workers_card(), self._commands_card())
        page = ScrollColumn()
        for card in (*self._project_cards, self._shared_card()):
            page.body.addWidget(card)
        self.setLayout(column(page))
        context.live.projects_changed.connect(self.refresh)

    def refresh(self) -> None:
        project = self.context.project
        for card in self._project_cards:
            card.setEnabled(project is not None)
            card.description.setText(f"In {project.name}" if project else "Add a project first")
        if project:
            self.context.read(self, partial(project_settings, self.context.scope), self._show)

    def leave(self) -> None:
        for field in self.findChildren(QLineEdit):
            if isinstance(field, ProjectText | SettingText):
                field.save()

    def shut_down(self) -> None:
        self.leave()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if project := self.context.project:
            work = partial(propose_settings, Path(project.path))
            self.context.read(self, work, self._propose, key="proposals")

    def _review_card(self) -> Card:
        return self._card(
            "Review",
            review=(
                "Review what agents complete",
                "It waits in Needs you until you approve it. A worker's code is merged only then.",
            ),
            review_limit=("Most todos in review", "No new worker starts while this many wait."),
        )

    def _workers_card(self) -> Card:
        return self._card(
            "Workers",
            workers=("Workers at once", "Each has a worktree and a branch of its own."),
            target_branch=("Target branch", "Work starts from it, and is merged to it."),
            leads_may_dispatch=(
                "Agents may start workers",
                "A lead can then queue todos, and a run takes the todos that agents add.",
            ),
        )

    def _commands_card(self) -> Card:
        card = Card("Set-up and check")
        self.warning = Label(COMMAND_WARNING, "warning", wrap=True)
        card.body.addLayout(row(IconLabel("warning", "warning"), (self.warning, 1)))
        card.body.addWidget(self.setup)
        card.body.addWidget(self.check)
        limit = self.controls["command_seconds"]
        card.body.addLayout(setting_row("Time limit", "For each of the two.", limit))
        return card

    def _shared_card(self) -> Card:
        card = Card("Worktrees and arguments", "In every project")
        folder = SettingText(self.context, "worktree_folder", "In the data folder")
        card.body.addLayout(setting_row("Worktree folder", "Outside any repository.", folder))
        for key, (title, example) in _EXTRA_ARGUMENTS.items():
            field = SettingText(self.context, key, f"Such as {example}")
            card.body.addLayout(setting_row(f"Arguments for {title}", "", field))
        return card

    def _card(self, title: str, **rows: tuple[str, str]) -> Card:
        card = Card(title)
        for key, words in rows.items():
            card.body.addLayout(setting_row(*words, self.controls[key]))
        return card

    def _show(self, settings: ProjectSettings) -> None:
        for control in self.controls.values():
            control.show_stored(settings)

    def _propose(self, proposals: list[Proposal]) -> None:
        self.setup.propose(proposals)
        self.check.propose(proposals)

    def _save(self, key: str, value: object) -> None:
        scope = self.context.scope

        def work() -> None:
            if key == "workers" and isinstance(value, int):
                set_worker_count(scope, value)
            else:
                change_project_settings(scope, **{key: value})

        def refused(error: SoloError) -> None:
            self.context.show_error(error)
            self.refresh()

        self.context.write(work, failed=refused, owner=self)
