"""A record's tags, with a picker to add one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.chips import Chip
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.widgets.layout import clear


class TagEditor(QWidget):
    """Reports what the person asks for. The chips change when `set_tags` says they did."""

    added = Signal(str)
    removed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.tags: list[str] = []
        self._suggestions: list[str] = []
        self.add_button = IconButton("plus", "Add a tag", small=True)
        self.add_button.clicked.connect(self.start_adding)
        self._flow = FlowLayout()
        self._flow.addWidget(self.add_button)
        self.setLayout(self._flow)

    def set_tags(self, tags: Sequence[str]) -> None:
        if list(tags) == self.tags:
            return
        self.tags = list(tags)
        self._flow.removeWidget(self.add_button)
        clear(self._flow)
        for tag in tags:
            chip = Chip(tag, removable=True)
            chip.removed.connect(partial(self.removed.emit, tag))
            self._flow.addWidget(chip)
        self._flow.addWidget(self.add_button)

    def set_suggestions(self, tags: Sequence[str]) -> None:
        self._suggestions = list(tags)

    def start_adding(self) -> None:
        known = dict.fromkeys([*self.tags, *self._suggestions])
        choices = [PickerChoice(tag, tag, icon="tag", checked=tag in self.tags) for tag in known]
        create = ("Add “{}”".format, self.added.emit)
        Picker(self.add_button, "Find or add a tag", choices, self._toggle, create).open()

    def _toggle(self, tag: str) -> None:
        (self.removed if tag in self.tags else self.added).emit(tag)
