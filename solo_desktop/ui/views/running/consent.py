"""The first start of workers in a project: what will happen to the repository, and the yes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from solo_desktop.ui.widgets.cards import setting_row
from solo_desktop.ui.widgets.dialogs import Dialog
from solo_desktop.ui.widgets.inputs.switch import Switch
from solo_desktop.ui.widgets.labels import Label, WrappingLabel
from solo_desktop.ui.widgets.layout import Divider, row

_REVIEW = "Review the work before it is merged"
_REVIEW_HELP = "Without this, a worker's code is merged with nobody having read it."


class ConsentDialog(Dialog):
    """`agree` is told whether review is to be on."""

    def __init__(
        self,
        parent: QWidget,
        project_name: str,
        sentences: list[str],
        agree: Callable[[bool], object],
        open_settings: Callable[[], object],
    ) -> None:
        super().__init__(parent, f"Start workers in {project_name}?", 540)
        for sentence in sentences:
            bullet, words = Label("•", "muted"), WrappingLabel(sentence)
            for label in (bullet, words):
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
            self.body.addLayout(row(bullet, (words, 1)))
        self.review = Switch(_REVIEW)
        self.review.setChecked(True)
        self.body.addSpacing(4)
        self.body.addWidget(Divider())
        self.body.addLayout(setting_row(_REVIEW, _REVIEW_HELP, self.review))

        def to_settings() -> None:
            self.reject()
            open_settings()

        self.add_button("Set-up and check…", to_settings, "ghost")
        self.add_button("Cancel", self.reject)
        self.add_button("Start", self.accept, "primary").setFocus()
        self.accepted.connect(lambda: agree(self.review.isChecked()))
