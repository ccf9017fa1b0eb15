"""What a view shows in place of an empty list: why it is empty, and the next step."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.widgets.labels import IconLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, centred, column, replace_widgets, row


class EmptyState(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._icon = IconLabel("inbox", "faint", 32)
        self.title = Label(role="title", wrap=True)
        self.text = Label(role="muted", wrap=True)
        self.buttons: list[QWidget] = []
        self._button_row = row()
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        icon, buttons = (row(STRETCH, each, STRETCH) for each in (self._icon, self._button_row))
        parts = column(STRETCH, icon, 4, self.title, self.text, 8, buttons, STRETCH, 40)
        self.setLayout(centred(parts, 380, margins=16))

    def present(self, icon: str, title: str, text: str, *buttons: QWidget) -> None:
        """Buttons from an earlier call are deleted, unless they are given again."""
        self._icon.set_icon(icon, "faint")
        self.title.setText(title)
        self.text.setText(text)
        replace_widgets(self._button_row, self.buttons, buttons)


class ListOrEmpty(QStackedWidget):
    """Shows a list or its empty state, and moves the focus to whichever shows.

    Left alone, Qt would give the focus to some button, which the next Space would press.
    """

    def __init__(self, listing: QWidget, empty: QWidget) -> None:
        super().__init__()
        self._listing, self._empty = listing, empty
        self.addWidget(listing)
        self.addWidget(empty)
        self.setFocusProxy(listing)

    def show_list(self, has_items: bool) -> None:
        page = self._listing if has_items else self._empty
        if page is not self.currentWidget():
            had_focus = has_focus_within(self)
            self.setCurrentWidget(page)
            self.setFocusProxy(page)
            if had_focus:
                page.setFocus()


def near_matches_note() -> Label:
    """For the top of a list. It is hidden until the list has only near matches to show."""
    note = Label("Nothing holds every word. These are the nearest.", "muted", wrap=True)
    note.setContentsMargins(16, 6, 16, 6)
    note.hide()
    return note
