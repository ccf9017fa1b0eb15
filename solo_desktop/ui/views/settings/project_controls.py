"""Controls for a project's own settings. Their page shows them the stored values."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.work.settings import PROJECT_DESCRIPTIONS, PROJECT_RANGES, ProjectSettings
from solo_desktop.ui import theme
from solo_desktop.ui.document.visible_text import visible_text
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.inputs.fields import SpinBox
from solo_desktop.ui.widgets.inputs.switch import Switch
from solo_desktop.ui.widgets.labels import Label, WrappingLabel
from solo_desktop.ui.widgets.layout import Panel, clear, column, row
from solo_desktop.workers.proposals import Proposal

Save = Callable[[str, object], object]


class ProjectSwitch(Switch):
    def __init__(self, key: str, save: Save) -> None:
        super().__init__(PROJECT_DESCRIPTIONS[key])
        self.key = key
        self.clicked.connect(lambda is_on: save(key, is_on))

    def show_stored(self, settings: ProjectSettings) -> None:
        self.setChecked(getattr(settings, self.key))


class ProjectNumber(SpinBox):
    def __init__(self, key: str, save: Save, step: int = 1, suffix: str = "") -> None:
        super().__init__()
        self.key = key
        self.setAccessibleName(PROJECT_DESCRIPTIONS[key])
        self.setRange(*PROJECT_RANGES[key])
        self.setSingleStep(step)
        self.setSuffix(suffix)
        self.valueChanged.connect(partial(save, key))

    def show_stored(self, settings: ProjectSettings) -> None:
        if not self.hasFocus():
            with QSignalBlocker(self):
                self.setValue(getattr(settings, self.key))


class ProjectText(QLineEdit):
    """It is saved on Enter, and when it loses the focus."""

    def __init__(self, key: str, save: Save, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.key, self._save = key, save
        self.setAccessibleName(PROJECT_DESCRIPTIONS[key])
        self.setMinimumWidth(theme.px(200))
        self.editingFinished.connect(self.save)

    def save(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._save(self.key, self.text())

    def show_stored(self, settings: ProjectSettings) -> None:
        stored = getattr(settings, self.key)
        if not self.isModified() and stored != self.text():
            self.setText(stored)
            self.setCursorPosition(0)


class CommandField(QWidget):
    """A shell line, with what the repository's own files suggest for it. None is used unasked."""

    def __init__(self, key: str, save: Save, title: str) -> None:
        super().__init__()
        self.field, self._save = ProjectText(key, save, "None"), save
        self._proposals: Sequence[Proposal] = ()
        self._shown: list[Proposal] = []
        self._lines = column(spacing=4)
        words = column(
            Label(title), Label(PROJECT_DESCRIPTIONS[key], "small", wrap=True), spacing=2
        )
        self.setLayout(column(words, self.field, self._lines, spacing=6, margins=(0, 4)))
        self.field.textChanged.connect(self._offer)

    def propose(self, proposals: Sequence[Proposal]) -> None:
        self._proposals = [each for each in proposals if each.key == self.field.key]
        self._offer()

    def _offer(self) -> None:
        wanted = [] if self.field.text() else list(self._proposals)
        if wanted != self._shown:
            self._shown = wanted
            clear(self._lines)
            for each in wanted:
                use = Button("Use", partial(self._save, each.key, each.value), small=True)
                use.setAccessibleName(f"Use {shortened(each.value, 80)}")
                text = WrappingLabel(
                    f"{each.source} suggests:  {visible_text(each.value).text}", "muted"
                )
                self._lines.addWidget(Panel(row((text, 1), use)))
