"""In the open todo: why its worker waits, and which other todos have changed the same files."""

from functools import partial

from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.work.overlaps import FileOverlap
from solo_desktop.ui.document.visible_text import visible_name
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.detail.loading import TodoDetails
from solo_desktop.ui.views.todos.detail.values import ListedValue, ValueList, ValueLook
from solo_desktop.ui.widgets.labels import WrappingLabel
from solo_desktop.ui.widgets.layout import column

_MOST_OVERLAPS, _MOST_PATHS = 5, 20


class AgentNotes(QWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self.holdup, self.overlaps = WrappingLabel(role="muted"), ValueList("Overlap")
        self.setLayout(column(self.holdup, self.overlaps, spacing=4))
        self.hide()

    def present(self, details: TodoDetails) -> None:
        self.holdup.setText(f"It {shortened(details.holdup, 240).rstrip('.')}.")
        self.holdup.setVisible(bool(details.holdup))
        shown = [self._line(each) for each in details.overlaps[:_MOST_OVERLAPS]]
        self.overlaps.present(shown, len(shown))
        self.overlaps.setVisible(bool(shown))
        self.setVisible(bool(details.holdup or shown))

    def _line(self, overlap: FileOverlap) -> ListedValue:
        paths = [visible_name(path) for path in overlap.paths[:_MOST_PATHS]]
        text = f"#{overlap.other_id} has also changed {', '.join(paths)}"
        look = ValueLook(text, "overlap", "warning", "warning", hint="\n".join(paths))
        show = partial(self._context.open_todo, overlap.other_id)
        return ListedValue(overlap.other_id, look, show, None)
