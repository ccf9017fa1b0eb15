"""The bar over a draft that could not be saved."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.document.saving import Overlap
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import column, row

_ONE_ROW_FROM = 760
_TITLES = {"too_large": "Too long to save", "not_found": "Deleted or moved"}
_GONE = "It is no longer in this project. Restore it and retry, or copy your draft."
_WHAT_IS_KEPT = (
    "Retry save keeps your lines there, and their other changes. Reload latest keeps only their "
    "text. Compare and Copy draft change nothing."
)


class DraftBar(QFrame):
    def __init__(self, handlers: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self.title, self.text = Label(), Label(wrap=True)
        self.buttons = {
            text: Button(text, handler, small=True) for text, handler in handlers.items()
        }
        flow = FlowLayout(6)
        for button in self.buttons.values():
            flow.addWidget(button)
        self._box = row((column(self.title, self.text, spacing=2), 1), flow, margins=(16, 9))
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()

    def present(self, problem: Overlap | SoloError | None) -> None:
        if isinstance(problem, Overlap):
            who = "An undo, restore or command" if problem.author == "You" else problem.author
            text = f"{who} also changed the highlighted lines. {_WHAT_IS_KEPT}"
            self._say(
                "warning",
                "Revision conflict",
                text,
            )
        elif problem is not None:
            message = _GONE if problem.code == "not_found" else problem.message
            self._say("danger", _TITLES.get(problem.code, "Not saved"), message)
        self.setVisible(problem is not None)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide, directions = self.width() >= theme.px(_ONE_ROW_FROM), QBoxLayout.Direction
        self._box.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)

    def _say(self, tone: str, title: str, text: str) -> None:
        theme.set_role(self, f"ground-{tone}")
        theme.set_role(self.title, f"banner-{tone}")
        self.title.setText(title)
        self.text.setText(text)
