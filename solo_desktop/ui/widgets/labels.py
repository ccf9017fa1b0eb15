"""Labels and tooltips. Qt would read their text as HTML if left to guess."""

import html
import re

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons

TOOLTIP_LIMIT = 1000
_ZERO_WIDTH_SPACE = "\u200b"


def tooltip(text: str) -> str:
    """Markup that shows `text` as it is, for anything that Qt treats as a tooltip."""
    shown = html.escape(text[:TOOLTIP_LIMIT] + ("…" if len(text) > TOOLTIP_LIMIT else ""))
    wrapping = "pre-wrap" if len(text) > 60 else "pre"
    return f'<qt><p style="white-space:{wrapping}">{shown}</p></qt>' if text else ""


def set_tooltip(widget: QWidget, text: str) -> None:
    widget.setToolTip(tooltip(text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def literal(text: str) -> str:
    """Text for a menu or button, where `&` marks a mnemonic and a tab starts the key column."""
    return one_line(text).replace("&", "&&")


class Label(QLabel):
    def __init__(
        self, text: str = "", role: str = "", wrap: bool = False, selectable: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        theme.set_role(self, role)
        if wrap:
            # Otherwise one long word, such as a path, would widen the window.
            self.setMinimumWidth(1)
        if selectable:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)


class ElidedLabel(Label):
    """One line that shrinks with an ellipsis, and then shows the whole text as its tooltip."""

    def __init__(
        self, text: str = "", role: str = "", mode: Qt.TextElideMode = Qt.TextElideMode.ElideRight
    ) -> None:
        super().__init__(text, role)
        self._mode = mode

    def setText(self, text: str) -> None:
        super().setText(one_line(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def shown_text(self) -> str:
        # One pixel more, as advances are fractional and the size hint is rounded.
        width = self.contentsRect().width() + 1
        return self.fontMetrics().elidedText(self.text(), self._mode, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), self.alignment(), self.shown_text())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip():
            cut = self.shown_text() != self.text()
            QToolTip.showText(event.globalPos(), tooltip(self.text() if cut else ""), self)
            return True
        return super().event(event)


class WrappingLabel(Label):
    """For agents' text. It wraps inside long paths and URLs, which Qt would cut off."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role, wrap=True)

    def setText(self, text: str) -> None:
        super().setText(re.sub(r"[!-~]{25,}", lambda word: _ZERO_WIDTH_SPACE.join(word[0]), text))


class IconLabel(QWidget):
    """An icon in one of the theme's colours, named by `tone`."""

    def __init__(self, name: str, tone: str = "muted", size: int = icons.SIZE) -> None:
        super().__init__()
        self._name, self._tone, self._size = name, tone, size
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_icon(self, name: str, tone: str = "muted") -> None:
        self._name, self._tone = name, tone
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._size), theme.px(self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            icons.paint(painter, self.rect(), self._name, getattr(theme.colors(), self._tone))
