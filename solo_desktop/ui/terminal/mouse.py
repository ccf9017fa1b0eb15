"""What the mouse does over a terminal: select, scroll and follow links, or talk to the program."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QClipboard, QGuiApplication, QMouseEvent, QSinglePointEvent, QWheelEvent

from solo_desktop.ui.terminal.emulator import Emulator
from solo_desktop.ui.terminal.keys import CONTROL
from solo_desktop.ui.terminal.screen import Screen
from solo_desktop.ui.terminal.selection import CellRange, Spot, line_at, link_at, word_at

_Button, _Modifier = Qt.MouseButton, Qt.KeyboardModifier
_BUTTON_CODES = {_Button.LeftButton: 0, _Button.MiddleButton: 1}
_WHEEL_UP, _WHEEL_DOWN = 64, 65
_WHEEL_NOTCH, _ROWS_A_NOTCH = 120, 3
_EDGE_SCROLL_MS = 40


def _point(_: Emulator, spot: Spot) -> CellRange:
    return CellRange(spot, spot)


class Mouse(QObject):
    """If the program has asked for mouse events it gets them, except while Shift is held."""

    link_clicked = Signal(str)

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._screen, self._emulator = screen, screen.emulator
        self._anchor: CellRange | None = None
        self._unit: Callable[[Emulator, Spot], CellRange] = _point
        self._position = QPoint()
        self._reported: Spot | None = None
        self._wheel_turn = 0
        self._after_double_click = QTimer(self, singleShot=True)
        self._edge_scroll = QTimer(self, interval=_EDGE_SCROLL_MS)
        self._edge_scroll.timeout.connect(self._scroll_past_edge)
        screen.viewport().setMouseTracking(True)
        screen.viewport().setCursor(Qt.CursorShape.IBeamCursor)

    def handle(self, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            return self._wheel(event)
        if not isinstance(event, QMouseEvent):
            return False
        self._position = event.position().toPoint()
        if event.type() == QEvent.Type.MouseMove:
            self._move(event)
        elif event.button() in _BUTTON_CODES:
            is_release = event.type() == QEvent.Type.MouseButtonRelease
            (self._release if is_release else self._press)(event)
        return True

    def _press(self, event: QMouseEvent) -> None:
        spot = self._screen.spot_at(self._position)
        is_left = event.button() == _Button.LeftButton
        wants_link = is_left and event.modifiers() & _Modifier.ControlModifier
        if wants_link and (link := link_at(self._emulator, spot)):
            self.link_clicked.emit(link)
        elif self._goes_to_program(event):
            self._screen.select(None)
            self._report(event, _BUTTON_CODES[event.button()], "press")
        elif is_left:
            self._start_selecting(event)
        elif (clipboard := QGuiApplication.clipboard()).supportsSelection():
            self._emulator.paste(clipboard.text(QClipboard.Mode.Selection))

    def _start_selecting(self, event: QMouseEvent) -> None:
        self._unit = line_at if self._after_double_click.isActive() else _point
        if event.type() == QEvent.Type.MouseButtonDblClick:
            self._unit = word_at
            self._after_double_click.start(QGuiApplication.styleHints().mouseDoubleClickInterval())
        self._anchor = self._span_at_pointer()
        self._edge_scroll.start()
        self._extend()

    def _move(self, event: QMouseEvent) -> None:
        if self._anchor:
            self._extend()
        elif (
            self._goes_to_program(event) and self._screen.spot_at(self._position) != self._reported
        ):
            self._report(event, 0, "move")

    def _release(self, event: QMouseEvent) -> None:
        if self._anchor is None:
            self._report(event, _BUTTON_CODES[event.button()], "release")
            return
        self._anchor = None
        self._edge_scroll.stop()
        clipboard = QGuiApplication.clipboard()
        if self._screen.selected_text and clipboard.supportsSelection():
            clipboard.setText(self._screen.selected_text, QClipboard.Mode.Selection)

    def _wheel(self, event: QWheelEvent) -> bool:
        if not (self._goes_to_program(event) or self._emulator.is_full_screen):
            return False
        # A program that reads the wheel scrolls several rows for each report by itself.
        step = _WHEEL_NOTCH if self._emulator.wants_mouse else _WHEEL_NOTCH // _ROWS_A_NOTCH
        self._wheel_turn += event.angleDelta().y()
        steps = int(self._wheel_turn / step)
        self._wheel_turn -= steps * step
        for _ in range(abs(steps)):
            self._report(event, _WHEEL_UP if steps > 0 else _WHEEL_DOWN, "press")
        return True

    def _extend(self) -> None:
        if self._anchor:
            span = self._anchor.joined(self._span_at_pointer())
            self._screen.select(span if span.start != span.end else None)

    def _span_at_pointer(self) -> CellRange:
        row, column = self._screen.spot_at(self._position)
        if (
            self._unit is _point
            and self._position.x() > self._screen.grid.area(0, column).center().x()
        ):
            column += 1
        return self._unit(self._emulator, (row, column))

    def _scroll_past_edge(self) -> None:
        y, bar = self._position.y(), self._screen.verticalScrollBar()
        beyond = y if y < 0 else max(y - self._screen.viewport().height(), 0)
        if beyond:
            rows = beyond // self._screen.grid.cell_height
            bar.setValue(bar.value() + (rows + 1 if beyond > 0 else rows))
            self._extend()

    def _goes_to_program(self, event: QSinglePointEvent) -> bool:
        return self._emulator.wants_mouse and not event.modifiers() & _Modifier.ShiftModifier

    def _report(self, event: QSinglePointEvent, button: int, kind: str) -> None:
        names = {"meta": _Modifier.AltModifier, "ctrl": CONTROL}
        held = {name for name, modifier in names.items() if event.modifiers() & modifier}
        self._reported = self._screen.spot_at(event.position().toPoint())
        self._emulator.point(*self._reported, button, kind, held)
