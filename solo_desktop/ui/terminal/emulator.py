"""The state of a terminal's screen. bittty does the emulation, and this adds the scrollback.

No other module imports bittty or handles its types, so replacing it means rewriting this one only.
"""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, cast

from bittty import BITTTY, Board, KeyEvent, KeyModifiers, TerminalCaps
from bittty.devices.modes import MouseProtocol
from bittty.present import (
    Bell,
    ClipboardChanged,
    Notification,
    PresentEvent,
    RowsScrolledOff,
    ScrollbackCleared,
)
from bittty.style import Style
from bittty.video import Cell

from solo_desktop.ui.terminal.scrollback import Row, Scrollback

Rgb = tuple[int, int, int]

_WHEEL_SENDS_ARROWS = 1007
# bittty's optional devices are left out: a stray sequence could send all output to its printer.
_MODEL = replace(
    BITTTY, options=frozenset(), power_on_modes=BITTTY.power_on_modes | {_WHEEL_SENDS_ARROWS}
)
# Removed from pasted text, which could otherwise end the paste early and go on as typed keys.
_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - set(b"\t\r\n"))
# After OSC 9, a number is one of ConEmu's commands, such as a progress bar, and no notification.
_CONEMU_COMMAND = re.compile(r"\d{1,2}(;|$)")
_PLAIN = Style()
_log = logging.getLogger(__name__)


class CellStyle(NamedTuple):
    text: Rgb | None = None
    background: Rgb | None = None
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    dim: bool = False
    reverse: bool = False
    conceal: bool = False
    link: str = ""


class KeyPress(NamedTuple):
    name: str
    """A lower-case character, or a word such as `enter` or `f5`."""
    modifiers: frozenset[str]
    """Any of `shift`, `alt` and `ctrl`."""
    text: str | None = None


class Emulator:
    # bittty reads this to decide whether to report the rows that scroll off.
    keeps_scrollback = True

    def __init__(
        self,
        send: Callable[[bytes], None],
        on_copy: Callable[[str], None],
        on_bell: Callable[[str], None],
    ) -> None:
        """`on_bell` gets a notification's text, or nothing for a plain bell."""
        self.scrollback = Scrollback()
        self.columns, self.rows = 80, 24
        self._on_copy, self._on_bell = on_copy, on_bell
        self._board = Board(width=self.columns, height=self.rows, model=_MODEL)
        self._board.host.attach(_ProgramInput(send))  # type: ignore[arg-type]
        self._board.display.attach(self)
        # Otherwise a combining accent takes a cell of its own.
        self._board.set_caps(TerminalCaps(grapheme_mode="permanently-set"))

    @property
    def top(self) -> int:
        """The number of the screen's first row."""
        return self.scrollback.end

    @property
    def first(self) -> int:
        """The number of the oldest row that can be scrolled to."""
        return self.top if self.is_full_screen else self.scrollback.first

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
            return _row(page.grid[y], page.wrapped_lines[y])
        return self.scrollback.row(number) if self.first <= number < self.top else Row()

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
            self.scrollback.rewrap(columns)
        self.columns, self.rows = columns, rows
        self._board.resize_from_frontend(columns, rows)

    def set_palette(self, colors: Mapping[int | str, Rgb]) -> None:
        """Programs ask for these, to choose a light or a dark look."""
        self._board.palette_overrides = dict(colors)
        self._board.palette.reset()

    def style(self, of_cell: object) -> CellStyle:
        """One of a row's `styles`, in the colours of the palette as it is now."""
        style, palette = cast(Style, of_cell), self._board.palette
        return CellStyle(
            text=palette.resolve(style.fg),
            background=palette.resolve(style.bg),
            bold=bool(style.bold),
            italic=bool(style.italic),
            underline=bool(style.underline),
            strike=bool(style.strike),
            dim=bool(style.dim),
            reverse=bool(style.reverse),
            conceal=bool(style.conceal),
            link=style.hyperlink or "",
        )

    def press(self, key: KeyPress) -> None:
        modifiers = KeyModifiers(sum(KeyModifiers[name.upper()] for name in key.modifiers))
        self._board.input_key_event(KeyEvent(key.name, modifiers, text=key.text))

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
                row = _row(line.cells, line.wrapped)
                self.scrollback.append(row if row.wraps else _without_blank_end(row))
        elif isinstance(event, ScrollbackCleared):
            self.scrollback.clear()
        elif isinstance(event, ClipboardChanged):
            self._on_copy(event.text)
        elif isinstance(event, Bell):
            self._on_bell("")
        elif isinstance(event, Notification) and not _CONEMU_COMMAND.match(event.text):
            self._on_bell(event.text)

    def _keep_cursor_within(self, rows: int) -> None:
        """Scroll before the screen shrinks, or bittty would cut off the rows with the prompt."""
        cursor, blitter = self._board.cursor, self._board.blitter
        excess = cursor.y + 1 - rows
        if excess > 0 and not self.is_full_screen:
            column, y = cursor.display_x, cursor.y
            blitter.set_scroll_region(0, self.rows - 1)
            blitter.scroll_up(excess)
            cursor.set_position(column, y - excess)


def _row(cells: Sequence[Cell], wraps: bool) -> Row:
    styles, characters = zip(*cells, strict=True)
    return Row(characters, styles, wraps)


def _without_blank_end(row: Row) -> Row:
    """The unstyled spaces that pad a row are no part of its line, and must not be wrapped."""
    text = "".join(row.characters)
    style, cells = next(groupby(reversed(row.styles)))
    spaces = min(len(text) - len(text.rstrip(" ")), len(list(cells))) if style == _PLAIN else 0
    return row.part(0, len(row.characters) - spaces)


class _ProgramInput:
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
