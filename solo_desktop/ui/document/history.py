"""A record's earlier revisions: who, when, what changed, and a button to restore one."""

from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.document.diff_view import DiffView
from solo_desktop.ui.document.records import Step, TextRecord, as_one_text
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.dialogs import Dialog
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import ago, full_time

PAGE = 200
_ROW_HEIGHT = 30
_MOST_ROWS = 6
_ROOMY_FROM = 520


def _describe(step: Step) -> str:
    return f"Revision {step.revision}, {step.author} {step.summary}, {full_time(step.at)}"


class HistoryPanel(QWidget):
    restoring = Signal()
    """Sent before a restore, so that a draft can first be saved into the history."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._record: TextRecord | None = None
        self._limit = PAGE
        self._compared: tuple[object, ...] = ()
        self.steps: RowModel[Step] = RowModel(lambda step: step.revision, _describe)
        self.table, self.diff = RowTable(_ROW_HEIGHT), DiffView(context)
        self.table.setModel(self.steps)
        self.table.setItemDelegate(_Delegate(self.steps, self))
        self.table.setAccessibleName("Revisions")
        self.views = Segmented({"step": "Changes", "now": "Against now", "whole": "Text"})
        self.restore_button = Button("Restore", self._restore, icon="history")
        self.table.selectionModel().selectionChanged.connect(self._compare)
        self.table.verticalScrollBar().valueChanged.connect(self._load_more)
        self.views.chosen.connect(self._compare)
        context.live.ticked.connect(self.table.viewport().update)
        listed, compared = (
            Panel(column(each, margins=4), "card") for each in (self.table, self.diff)
        )
        tools = row(self.views, STRETCH, self.restore_button)
        self.setLayout(column(listed, tools, (compared, 1), spacing=10))
        self.setFocusProxy(self.table)

    @property
    def selected(self) -> Step | None:
        index = self.table.current_row()
        return None if index is None else self.steps.rows[index]

    def open(self, record: TextRecord) -> None:
        if self._record is None or record.key != self._record.key:
            self._record, self._limit = record, PAGE
            self.steps.set_rows([])
            self.diff.clear()
        self.refresh()

    def refresh(self) -> None:
        if record := self._record:
            work, then = partial(record.steps, self._limit), partial(self._take, record)
            self._context.read(self, work, then, failed=lambda _: then([]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_table()

    def _fit_table(self) -> None:
        height = theme.px(_ROW_HEIGHT)
        rows = min(len(self.steps.rows), _MOST_ROWS, self.height() // 3 // height)
        self.table.setFixedHeight(max(rows, 1) * height)

    def _take(self, record: TextRecord, steps: list[Step]) -> None:
        if record is self._record:
            self.steps.set_rows(steps)
            self._fit_table()
            if self.selected is None and steps:
                self.table.select_row(0)
            self._compare()

    def _load_more(self, position: int) -> None:
        is_at_end = position == self.table.verticalScrollBar().maximum()
        if is_at_end and len(self.steps.rows) == self._limit:
            self._limit += PAGE
            self.refresh()

    def _compare(self) -> None:
        record, step, view = self._record, self.selected, self.views.value
        self.restore_button.setEnabled(bool(self.table.current_row()))
        if record is None or step is None:
            return
        # An agent's next write must not reset a diff that it does not alter.
        asked = record.key, step.revision, view, view == "now" and self.steps.rows[0].revision
        if asked != self._compared:
            self._compared = asked
            work, then = partial(_sides, record, step, view), partial(self._show, asked)
            self._context.read(self, work, then, key="diff", failed=lambda _: self.refresh())

    def _show(self, asked: tuple[object, ...], sides: tuple[str, str]) -> None:
        if asked == self._compared:
            self.diff.compare(*sides, whole=self.views.value == "whole")

    def _restore(self) -> None:
        if self._record is not None and (step := self.selected):
            self.restoring.emit()
            work, done = (
                partial(self._record.restore, step.revision),
                f"Restored revision {step.revision}",
            )
            self._context.write(work, lambda _: self._show_newest(), undo=done, owner=self)

    def _show_newest(self) -> None:
        self.steps.set_rows([])
        self.refresh()


def _sides(record: TextRecord, step: Step, view: str) -> tuple[str, str]:
    with record.scope.read():
        text = as_one_text(record.texts_at(step.revision))
        if view == "now":
            return as_one_text(record.load().texts), text
        if view == "whole":
            return text, text
        return (as_one_text(record.texts_at(step.previous)) if step.previous else ""), text


def show_history(context: ViewContext, parent: QWidget, record: TextRecord, title: str) -> Dialog:
    dialog, panel = Dialog(parent, title), HistoryPanel(context)
    dialog.body.addWidget(panel)
    dialog.add_button("Close", dialog.accept, "primary")
    context.live.changed.connect(panel.refresh)
    panel.open(record)
    window = parent.window()
    dialog.resize(min(theme.px(760), window.width() - 80), window.height() * 5 // 6)
    dialog.open()
    panel.setFocus()
    return dialog


class _Delegate(RowDelegate):
    def __init__(self, steps: RowModel[Step], parent: QWidget) -> None:
        super().__init__(parent)
        self._steps = steps

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        step, colors, small = self._steps.rows[index.row()], theme.colors(), theme.font(12)
        area = rect.adjusted(10, 0, -10, 0)
        draw_text(painter, area, str(step.revision), colors.muted, small)
        area.setLeft(area.left() + theme.px(12 + 8 * len(str(self._steps.rows[0].revision))))
        when = full_time(step.at) if rect.width() >= theme.px(_ROOMY_FROM) else ago(step.at)
        used = draw_text(painter, area, when, colors.muted, small, Qt.AlignmentFlag.AlignRight)
        area.setRight(area.right() - used - 12)
        used = draw_text(painter, area, step.author, colors.text, theme.font(13, theme.MEDIUM))
        area.setLeft(area.left() + used + 6)
        draw_text(painter, area, step.summary, colors.muted, theme.font())
