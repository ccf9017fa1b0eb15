"""The parts that the session context sidebar is built from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.buttons import IconButton, PaintedButton
from solo_desktop.ui.widgets.labels import Label, set_tooltip
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, replace_widgets, row
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded

_ROW_HEIGHT = 28


class SectionEntry(NamedTuple):
    value: Any
    icon: str
    text: str
    detail: str = ""
    tip: str = ""
    # The name of the icon's colour in the theme.
    tone: str = "muted"
    removable: bool = True
    # An image, shown in place of the icon.
    picture: QIcon | None = None


class SidebarSection(QWidget):
    """A heading with an optional control, above whatever is added to `body`."""

    def __init__(self, title: str, control: QWidget | None = None) -> None:
        super().__init__()
        heading = Label(title, "section")
        heading.setMinimumHeight(theme.px(24))
        top = row(heading, STRETCH, margins=(8, 0, 0, 0))
        if control is not None:
            top.addWidget(control)
        self.body = column(top, spacing=0)
        self.setLayout(self.body)

    def add_note(self, text: str = "") -> Label:
        note = Label(text, "small", wrap=True)
        note.setContentsMargins(8, 2, 8, 2)
        self.body.addWidget(note)
        return note


class ListSection(SidebarSection):
    """Rows that open something, each with a button that takes it off the session."""

    def __init__(
        self,
        title: str,
        control: QWidget | None,
        on_open: Callable[[Any], object],
        removal: tuple[str, Callable[[Any], object]] | None = None,
    ) -> None:
        super().__init__(title, control)
        self.entries: list[SectionEntry] = []
        self._on_open, self._removal = on_open, removal
        self._made: dict[SectionEntry, QWidget] = {}
        self._list = column(spacing=0)
        self.body.addLayout(self._list)
        self._note = self.add_note()

    def show_entries(self, entries: Sequence[SectionEntry], note: str = "") -> None:
        """Unchanged rows are kept, and with them the person's focus."""
        self.entries = list(entries)
        earlier = self._made
        self._made = {entry: earlier.get(entry) or self._make_row(entry) for entry in entries}
        replace_widgets(self._list, list(earlier.values()), list(self._made.values()))
        self._note.setText(note)
        self._note.setVisible(bool(note))

    def _make_row(self, entry: SectionEntry) -> QWidget:
        button = EntryButton(entry)
        button.clicked.connect(lambda: self._on_open(entry.value))
        layout = row((button, 1), spacing=0)
        if self._removal and entry.removable:
            verb, remove = self._removal
            label = f"{verb} {entry.text}"
            layout.addWidget(IconButton("close", label, partial(remove, entry.value), small=True))
        return Panel(layout)


class EntryButton(PaintedButton):
    def __init__(self, entry: SectionEntry) -> None:
        super().__init__()
        self.entry = entry
        self.setAccessibleName(f"{entry.text} {entry.detail}".strip())
        set_tooltip(self, entry.tip or entry.text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(_ROW_HEIGHT + (16 if self.entry.picture else 0)))

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.updateGeometry()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        entry, colors, area = self.entry, theme.colors(), self.rect().adjusted(8, 0, -4, 0)
        spot = QRect(area.x(), 0, theme.px(48 if entry.picture else icons.SIZE), area.height())
        with QPainter(self) as painter:
            if self.hasFocus() or self.underMouse():
                ground = colors.selection if self.hasFocus() else colors.hover
                fill_rounded(painter, self.rect(), ground)
            if entry.picture:
                entry.picture.paint(painter, spot.adjusted(0, 4, 0, -4))
            else:
                icons.paint(painter, spot, entry.icon, getattr(colors, entry.tone))
            area.setLeft(spot.right() + 9)
            half, right = area.adjusted(area.width() // 2, 0, 0, 0), Qt.AlignmentFlag.AlignRight
            taken = draw_text(painter, half, entry.detail, colors.muted, theme.font(12), right)
            area.setRight(area.right() - taken - 8)
            draw_text(painter, area, entry.text, colors.text, theme.font())
