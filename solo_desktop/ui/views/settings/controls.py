"""Controls that each show and change one setting, and follow changes made elsewhere."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit

from solo_desktop.core.settings import DESCRIPTIONS, RANGES
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.inputs.fields import SpinBox
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.inputs.switch import Switch


class SettingSwitch(Switch):
    def __init__(self, context: ViewContext, key: str) -> None:
        super().__init__(DESCRIPTIONS[key])
        self._context, self.key = context, key
        self._follow()
        context.live.settings_changed.connect(self._follow)
        self.clicked.connect(lambda on: context.change_settings(**{key: on}))

    def _follow(self) -> None:
        self.setChecked(getattr(self._context.settings, self.key))


class SettingChoice(Segmented):
    def __init__(self, context: ViewContext, key: str, labels: Mapping[str, str]) -> None:
        super().__init__(labels)
        self.setAccessibleName(DESCRIPTIONS[key])
        self._context, self.key = context, key
        self._follow()
        context.live.settings_changed.connect(self._follow)
        self.chosen.connect(lambda value: context.change_settings(**{key: value}))

    def _follow(self) -> None:
        self.set_value(getattr(self._context.settings, self.key))


class SettingNumber(SpinBox):
    def __init__(self, context: ViewContext, key: str, step: int = 1, suffix: str = "") -> None:
        super().__init__()
        self.setAccessibleName(DESCRIPTIONS[key])
        self._context, self.key = context, key
        self.setRange(*RANGES[key])
        self.setSingleStep(step)
        self.setSuffix(suffix)
        self._follow()
        context.live.settings_changed.connect(self._follow)
        self.valueChanged.connect(lambda value: context.change_settings(**{key: value}))

    def _follow(self) -> None:
        stored = getattr(self._context.settings, self.key)
        if stored != self.value():
            with QSignalBlocker(self):
                self.setValue(stored)


class SettingText(QLineEdit):
    """It is saved on Enter, and when it loses the focus."""

    def __init__(self, context: ViewContext, key: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(DESCRIPTIONS[key])
        self.setMinimumWidth(theme.px(280))
        self._context, self.key = context, key
        self._follow()
        context.live.settings_changed.connect(self._follow)
        self.editingFinished.connect(self.save)

    def save(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._context.change_settings(**{self.key: self.text().strip()})

    def _follow(self) -> None:
        if not self.hasFocus():
            self.setText(getattr(self._context.settings, self.key))
