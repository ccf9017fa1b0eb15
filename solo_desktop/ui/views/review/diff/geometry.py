"""Where the parts of a row are. Lengths are those at the usual text size."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics

from solo_desktop.ui import theme
from solo_desktop.ui.views.review.diff.files import ShownFile
from solo_desktop.ui.views.review.diff.rows import Side

LINE_HEIGHT, TITLE_HEIGHT, GAP_HEIGHT, NOTICE_HEIGHT, END_HEIGHT = 20, 36, 26, 44, 14
SIGN_WIDTH = 20
_MARGIN = 8


class CodeArea(NamedTuple):
    """The width of the diff, or one half of it: line numbers, a sign, and then the code."""

    # The files whose line numbers it shows.
    sides: tuple[Side, ...]
    left: int
    width: int
    number_width: int

    @property
    def gutter_width(self) -> int:
        return len(self.sides) * self.number_width

    @property
    def code_left(self) -> int:
        return self.left + self.gutter_width + theme.px(SIGN_WIDTH)

    @property
    def code_width(self) -> int:
        return max(self.left + self.width - self.code_left - _MARGIN, theme.px(40))


class TitleParts(NamedTuple):
    chevron: QRect
    words: QRect
    editor: QRect
    viewed: QRect


def code_font() -> QFont:
    return theme.font(12, mono=True)


def code_areas(file: ShownFile, width: int, is_split: bool) -> list[CodeArea]:
    longest = max(map(len, file.text.lines.values())) if file.text else 0
    digits = "0" * max(len(str(longest)), 3)
    numbers = QFontMetrics(code_font()).horizontalAdvance(digits) + 2 * _MARGIN
    if not file.splits(is_split):
        return [CodeArea(("old", "new"), 0, width, numbers)]
    half = width // 2
    return [CodeArea(("old",), 0, half, numbers), CodeArea(("new",), half, width - half, numbers)]


def title_parts(title: QRect) -> TitleParts:
    def part(left: int, width: int) -> QRect:
        return QRect(left, title.y(), width, title.height())

    chevron = part(10, theme.px(16))
    viewed = part(title.width() - theme.px(78), theme.px(78))
    editor = part(viewed.x() - theme.px(32), theme.px(24))
    left = chevron.right() + _MARGIN
    return TitleParts(chevron, part(left, editor.x() - left - _MARGIN), editor, viewed)
