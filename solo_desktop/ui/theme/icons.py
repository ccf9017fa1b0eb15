"""The app's own line icons, drawn in any colour."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRect, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from solo_desktop import resources
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme

SIZE = 16
STATUS_TONES = {
    "backlog": "muted",
    "open": "muted",
    "in_progress": "warning",
    "completed": "success",
}


def pixmap(name: str, color: QColor, size: int = SIZE, ratio: float = 1.0) -> QPixmap:
    return _render(f"icons/{name}.svg", color.name(), size, ratio)


def paint(painter: QPainter, rect: QRect, name: str, color: QColor) -> None:
    """Draw an icon in the middle of `rect`, as large as its shorter side."""
    size = min(rect.width(), rect.height())
    left, top = rect.x() + (rect.width() - size) // 2, rect.y() + (rect.height() - size) // 2
    painter.drawPixmap(left, top, pixmap(name, color, size, painter.device().devicePixelRatioF()))


def paint_at_left(painter: QPainter, line: QRect, name: str, tone: str, size: int = SIZE) -> None:
    """Draw an icon at the start of a line of text. `tone` names one of the theme's colours."""
    spot = QRect(line.x(), line.y(), theme.px(size), line.height())
    paint(painter, spot, name, getattr(theme.colors(), tone))


def icon(name: str, color: QColor | None = None) -> QIcon:
    result = QIcon()
    for ratio in (1.0, 2.0):
        result.addPixmap(pixmap(name, color or theme.colors().muted, theme.px(SIZE), ratio))
    return result


def status_icon(status: str) -> tuple[str, QColor]:
    return f"status-{status}", getattr(theme.colors(), STATUS_TONES[status])


def status_icon_of(todo: TodoRow) -> tuple[str, str]:
    """The name of its icon, and of that icon's colour."""
    if todo.resolution and todo.status == "completed":
        return "status-dropped", "muted"
    return f"status-{todo.status}", STATUS_TONES[todo.status]


def app_pixmap(size: int, ratio: float = 1.0) -> QPixmap:
    return _render("app.svg", "", size, ratio)


def app_icon() -> QIcon:
    result = QIcon()
    for size in (16, 32, 64, 128):
        result.addPixmap(app_pixmap(size))
    return result


@lru_cache(maxsize=512)
def _render(file: str, color: str, size: int, ratio: float) -> QPixmap:
    source = (resources.FOLDER / file).read_bytes().replace(b"currentColor", color.encode())
    result = QPixmap(round(size * ratio), round(size * ratio))
    result.fill(Qt.GlobalColor.transparent)
    with QPainter(result) as painter:
        QSvgRenderer(QByteArray(source)).render(painter)
    result.setDevicePixelRatio(ratio)
    return result
