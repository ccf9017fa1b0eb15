"""Moving the cursor, folding files and showing more of them."""

from collections.abc import Callable
from functools import partial

from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.review import actions
from solo_desktop.ui.views.review.diff.canvas import DiffCanvas
from solo_desktop.ui.views.review.diff.files import FileColumn, ShownFile, Spot
from solo_desktop.ui.views.review.diff.geometry import TITLE_HEIGHT
from solo_desktop.ui.views.review.diff.rows import PIECE_LENGTH, CodeRow, GapRow, NoticeRow, Side
from solo_desktop.ui.views.review.diff.selection import whole_rows


def handlers(canvas: DiffCanvas) -> dict[Action, Callable[[], object]]:
    return {
        actions.NEXT_LINE: partial(step, canvas, 1),
        actions.PREVIOUS_LINE: partial(step, canvas, -1),
        actions.SELECT_DOWN: partial(step, canvas, 1, selects=True),
        actions.SELECT_UP: partial(step, canvas, -1, selects=True),
        actions.NEXT_CHANGE: partial(step_to_change, canvas, 1),
        actions.PREVIOUS_CHANGE: partial(step_to_change, canvas, -1),
        actions.NEXT_FILE: partial(step_to_file, canvas, 1),
        actions.PREVIOUS_FILE: partial(step_to_file, canvas, -1),
        actions.PAGE_DOWN: partial(canvas.turn_page, 1),
        actions.PAGE_UP: partial(canvas.turn_page, -1),
        actions.TOP: partial(go_to_file, canvas, 0),
        actions.BOTTOM: partial(go_to_end, canvas),
        actions.OLD_SIDE: partial(choose_side, canvas, "old"),
        actions.NEW_SIDE: partial(choose_side, canvas, "new"),
        actions.SELECT_FILE: partial(select_file, canvas),
        actions.FOLD: partial(toggle_fold, canvas),
        actions.MORE: partial(show_more, canvas),
        actions.WHOLE_FILE: partial(show_whole_file, canvas),
    }


def step(canvas: DiffCanvas, direction: int, selects: bool = False) -> None:
    column, here = canvas.column, canvas.current
    ahead = (each for each in column.spots_after(here, direction) if column.row(each) != "end")
    spot = next(ahead, here) if canvas.is_cursor_in_sight else here
    selection = None
    if selects:
        ends = [point.spot for point in canvas.selection or ()]
        selection = whole_rows(next((end for end in ends if end != here), here), spot)
    canvas.put_cursor(spot, selection)
    canvas.reveal(spot)


def step_to_change(canvas: DiffCanvas, direction: int) -> None:
    column = canvas.column
    for spot in column.spots_after(canvas.current, direction):
        if _starts_change(column, spot):
            go_to(canvas, spot)
            return


def step_to_file(canvas: DiffCanvas, direction: int) -> None:
    """Going back from inside a file leads to its own title first."""
    here = canvas.current
    index = here.file if direction < 0 and here.row else here.file + direction
    if 0 <= index < len(canvas.column.files):
        go_to_file(canvas, index)


def go_to_file(canvas: DiffCanvas, index: int) -> None:
    canvas.put_cursor(Spot(index, 0))
    canvas.scroll_to(Spot(index, 0))


def go_to_end(canvas: DiffCanvas) -> None:
    last = canvas.column.last
    canvas.put_cursor(last._replace(row=max(last.row - 1, 0)))
    canvas.scroll_to(last)


def go_to(canvas: DiffCanvas, spot: Spot) -> None:
    """Unless the row is well in sight, it comes to the upper part of the screen."""
    height = canvas.viewport().height()
    canvas.put_cursor(spot)
    tops = [row.top for row in canvas.placed_rows() if row.spot == spot]
    if not any(theme.px(TITLE_HEIGHT) <= top < height * 2 // 3 for top in tops):
        canvas.scroll_to(spot, -height // 4)


def choose_side(canvas: DiffCanvas, side: Side) -> None:
    canvas.side = side
    canvas.put_cursor(canvas.current)


def select_file(canvas: DiffCanvas) -> None:
    here = canvas.current
    last = len(canvas.current_file.rows) - 1
    canvas.put_cursor(here, whole_rows(here._replace(row=0), here._replace(row=last)))


def fold(canvas: DiffCanvas, file: ShownFile, is_folded: bool) -> None:
    if is_folded != file.is_folded:
        with canvas.changing([file]):
            file.is_folded = is_folded


def toggle_fold(canvas: DiffCanvas) -> None:
    fold(canvas, canvas.current_file, not canvas.current_file.is_folded)


def show_more(canvas: DiffCanvas) -> None:
    """Of the gap at the cursor. From any other row, of the gaps just above and below it."""
    file, spot = canvas.current_file, canvas.current
    above, below = reversed(file.rows[: spot.row + 1]), file.rows[spot.row :]
    nearest = (
        next((row for row in rows if isinstance(row, GapRow)), None) for rows in (above, below)
    )
    if file.text:
        with canvas.changing([file]):
            for gap in filter(None, set(nearest)):
                file.text.reveal_more(gap)


def show_whole_file(canvas: DiffCanvas) -> None:
    file = canvas.current_file
    if file.text:
        with canvas.changing([file]):
            file.is_folded = False
            file.text.reveal_all()


def _starts_change(column: FileColumn, spot: Spot) -> bool:
    """A file that shows no changed lines, such as a binary one, counts as one change."""
    row, file = column.row(spot), column.files[spot.file]
    if isinstance(row, NoticeRow) or row == "unread":
        return spot.row == 1
    if not (isinstance(row, CodeRow) and row.is_change):
        return False
    if (piece := row.nearest("new")).start:
        # Far into a very long line, a changed word would be hard to find by eye.
        return any(0 <= start < PIECE_LENGTH for start, _ in piece.changed_words())
    before = file.rows[spot.row - 1]
    return not (isinstance(before, CodeRow) and before.is_change)
