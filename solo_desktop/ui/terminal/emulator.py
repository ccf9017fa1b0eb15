"""The state of a terminal's screen. bittty does the emulation; this adds the scrollback."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace

from bittty import BITTTY, Board, KeyEvent, TerminalCaps
from bittty.devices.modes import MouseProtocol
from bittty.present import ClipboardChanged, PresentEvent, RowsScrolledOff, ScrollbackCleared
from bittty.style import Color

from solo_desktop.ui.terminal.history import History, Row

Rgb = tuple[int, int, int]

_WHEEL_SENDS_ARROWS = 1007
# Without its options, such as a printer port, to which a stray sequence would divert all output.
_MODEL = replace(
    BITTTY, options=frozenset(), power_on_modes=BITTTY.power_on_modes | {_WHEEL_SENDS_ARROWS}
)
# Without its controls, pasted text cannot close the paste's brackets and go on as typed keys.
_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - set(b"\t\r\n"))
_log = logging.getLogger(__name__)


class Emulator:
    keeps_scrollback = True

    def __init__(self, send: Callable[[bytes], None], on_copy: Callable[[str], None]) -> None:
        self.history = History()
        self.columns, self.rows = 80, 24
        self._on_copy = on_copy
        self._board = Board(width=self.columns, height=self.rows, model=_MODEL)
        self._board.host.attach(_Cable(send))  # type: ignore[arg-type]
        self._board.display.attach(self)
        # Otherwise a combining accent takes a cell of its own.
        self._board.set_caps(TerminalCaps(grapheme_mode="permanently-set"))

    @property
    def top(self) -> int:
        """The number of the screen's first row."""
        return self.history.end

    @property
    def first(self) -> int:
        """The number of the oldest row that can be scrolled to."""
        return self.top if self.is_full_screen else self.history.first

    @property
    def is_full_screen(self) -> bool:
        return bool(self._board.blitter.in_alt_screen)

    @property
    def is_mid_frame(self) -> bool:
        """The program has asked us not to paint until it has finished drawing."""
        return bool(getattr(self._board.modes, "synchronized_output", False))

    @property
    def wants_mouse(self) -> bool:
        return self._board.mouse.protocol is not MouseProtocol.OFF

    @property
    def cursor(self) -> tuple[int, int]:
        """Its row number and column."""
        return self.top + self._board.cursor.y, self._board.cursor.display_x

    @property
    def cursor_shape(self) -> str | None:
        """block, underline or bar; None while it is hidden."""
        return str(self._board.cursor.shape) if self._board.display.cursor else None

    def row(self, number: int) -> Row:
        page, y = self._board.display.page, number - self.top
        if 0 <= y < page.height:
            return Row(page.grid[y], page.wrapped_lines[y])
        return self.history.row(number) if self.first <= number < self.top else Row((), False)

    def feed(self, data: bytes) -> None:
        try:
            self._board.feed_host_data(data)
        except Exception as error:
            # Programs print anything at all, and a garbled screen is better than a lost agent.
            # The error's text could quote the output, which is never stored.
            _log.warning("The terminal emulator raised %s", type(error).__name__)
        if (self._board.width, self._board.height) != (self.columns, self.rows):
            self._board.resize(self.columns, self.rows)

    def resize(self, columns: int, rows: int) -> None:
        self._keep_cursor_within(rows)
        if columns != self.columns:
            self.history.rewrap(columns)
        self.columns, self.rows = columns, rows
        self._board.resize_from_frontend(columns, rows)

    def set_palette(self, colors: Mapping[int | str, Rgb]) -> None:
        """Programs ask for these, to choose a light or a dark look."""
        self._board.palette_overrides = dict(colors)
        self._board.palette.reset()

    def rgb(self, color: Color | None) -> Rgb | None:
        resolved: Rgb | None = self._board.palette.resolve(color)
        return resolved

    def press(self, key: KeyEvent) -> None:
        self._board.input_key_event(key)

    def type_text(self, text: str) -> None:
        self._board.input_text("".join(filter(str.isprintable, text)))

    def paste(self, text: str) -> None:
        lines = text.translate(_CONTROLS).replace("\r\n", "\n")
        self._board.input_paste(lines.replace("\n", "\r"))

    def point(self, row: int, column: int, button: int, kind: str, modifiers: set[str]) -> None:
        self._board.input_mouse(column + 1, max(row - self.top, 0) + 1, button, kind, modifiers)

    def set_focused(self, focused: bool) -> None:
        self._board.set_focus(focused)

    def present(self, event: PresentEvent) -> None:
        """Called by bittty."""
        if isinstance(event, RowsScrolledOff):
            for line in event.lines:
                self.history.append(line.cells, line.wrapped)
        elif isinstance(event, ScrollbackCleared):
            self.history.clear()
        elif isinstance(event, ClipboardChanged):
            self._on_copy(event.text)

    def _keep_cursor_within(self, rows: int) -> None:
        """bittty shrinks a screen from the bottom, which is where the prompt is."""
        cursor, blitter = self._board.cursor, self._board.blitter
        excess = cursor.y + 1 - rows
        if excess > 0 and not self.is_full_screen:
            column, y = cursor.display_x, cursor.y
            blitter.set_scroll_region(0, self.rows - 1)
            blitter.scroll_up(excess)
            cursor.set_position(column, y - excess)


class _Cable:
    """The sending half of bittty's `Connection`."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.write_bytes = send

    def write(self, text: str) -> None:
        self.write_bytes(text.encode(errors="replace"))

    def flush(self) -> None:
        """Nothing is held back."""

    def configure_line(self, line: object) -> None:
        """A pseudo-terminal has no speed or parity."""

    def resize(self, rows: int, columns: int) -> None:
        """The window decides the size, and tells the program itself."""
