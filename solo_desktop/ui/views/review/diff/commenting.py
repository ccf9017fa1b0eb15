"""The person's comments on lines: writing them, storing them and placing them in the diff."""

from collections import defaultdict
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.work.line_comments import LineComment, delete_line_comment, save_line_comment
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.review.diff import moving
from solo_desktop.ui.views.review.diff.canvas import DiffCanvas
from solo_desktop.ui.views.review.diff.comment_cards import CommentEditor, DiffCard, SavedComment
from solo_desktop.ui.views.review.diff.files import ShownFile, Spot, quoted, side_of
from solo_desktop.ui.views.review.diff.rows import row_of
from solo_desktop.ui.views.review.diff.selection import pieces_in, whole_rows
from solo_desktop.ui.views.review.diff.sheet import CardPlace


class Commenting(QObject):
    changed = Signal()
    """A comment has been stored or deleted."""

    def __init__(self, context: ViewContext, canvas: DiffCanvas) -> None:
        super().__init__(canvas)
        self._context, self._canvas = context, canvas
        self._todo_id = 0
        self.writing: CommentEditor | None = None
        self._cards: dict[tuple[LineComment, bool], SavedComment] = {}
        canvas.rows_changed.connect(self._place)

    def show_comments(self, todo_id: int, comments: list[LineComment]) -> None:
        self._todo_id = todo_id
        by_path = defaultdict(list)
        for comment in comments:
            by_path[comment.path].append(comment)
        files = self._canvas.column.files
        if outdated := [file for file in files if file.comments != by_path[file.changed.path]]:
            with self._canvas.changing(outdated):
                for file in outdated:
                    file.comments = by_path[file.changed.path]
                    file.reveal_comments()

    def start(self) -> None:
        """On the selected lines, or at the cursor. A line that has a comment edits that."""
        canvas, here = self._canvas, self._canvas.current
        file, span = canvas.current_file, canvas.selection or whole_rows(here, here)
        found = pieces_in(canvas.column, span, canvas.side)
        pieces = [piece for spot, piece in found if spot.file == here.file]
        comment = LineComment(file.changed.path, 0, False, "", "")
        if pieces and file.text:
            # Lines of both files cannot be named as one range, so the last line's file is taken.
            side, last = pieces[-1].side, pieces[-1].number
            first = next(piece.number for piece in pieces if piece.side == side)
            code = quoted(file.text.lines[side], first, last)
            comment = comment._replace(line=first + 1, is_removed_line=side == "old", code=code)
        there = (
            each for each in file.comments if _place_of(file, each) == _place_of(file, comment)
        )
        self.edit(next(there, comment))

    def edit(self, comment: LineComment) -> None:
        self.finish()
        self.writing = CommentEditor(self._context, comment, self.finish, self._close)
        self._adopt(self.writing)
        self.writing.editor.edited.connect(self._keep_editor_in_sight)
        self._place()
        self._keep_editor_in_sight()
        self.writing.show()
        self.writing.editor.setFocus()

    def finish(self) -> None:
        """Store what is being written. An emptied comment is deleted."""
        if self.writing is None:
            return
        comment = self.writing.comment._replace(body=self.writing.editor.text().strip())
        stored = self.writing.comment
        self._close()
        if comment.body and comment != stored:
            work = partial(save_line_comment, self._context.scope, self._todo_id, comment)
            refused = partial(self._refused, self._todo_id, comment)
            self._context.write(work, lambda _: self.changed.emit(), refused, owner=self)
        elif stored.id and not comment.body:
            self.delete(stored)

    def delete(self, comment: LineComment) -> None:
        context, todo_id = self._context, self._todo_id

        def restore() -> None:
            work = partial(save_line_comment, context.scope, todo_id, comment._replace(id=0))
            context.write(work, lambda _: self.changed.emit(), owner=self)

        def deleted(_: object) -> None:
            self.changed.emit()
            context.offer_undo("Deleted the comment", restore)

        context.write(
            partial(delete_line_comment, context.scope, todo_id, comment.id), deleted, owner=self
        )

    def spot_of(self, comment: LineComment) -> Spot | None:
        """Its file is unfolded. None if that is no part of the diff."""
        for index, file in enumerate(self._canvas.column.files):
            if file.changed.path == comment.path:
                moving.fold(self._canvas, file, False)
                _, side, line = _place_of(file, comment)
                return Spot(index, 0 if line is None else row_of(file.rows, side, line) or 0)
        return None

    def _refused(self, todo_id: int, comment: LineComment, error: SoloError) -> None:
        self._context.show_error(error)
        if todo_id == self._todo_id and self.writing is None:
            self.edit(comment._replace(body=""))
            assert self.writing is not None
            self.writing.editor.load(comment.body)

    def _close(self) -> None:
        card, self.writing = self.writing, None
        if card is not None:
            if card.isAncestorOf(card.window().focusWidget() or card):
                self._canvas.setFocus()
            _remove(card)
            self._canvas.selection = None
            self._place()

    def _keep_editor_in_sight(self) -> None:
        if self.writing and (spot := self.spot_of(self.writing.comment)):
            self._canvas.refit()
            self._canvas.reveal(spot)

    def _place(self) -> None:
        cards: dict[CardPlace, list[QWidget]] = defaultdict(list)
        unused, self._cards = self._cards, {}
        writing = self.writing
        for file in self._canvas.column.files:
            for comment in file.comments if not file.is_unread else ():
                if writing is None or comment.id != writing.comment.id:
                    place = _place_of(file, comment)
                    key = comment, bool(comment.line) and place.line is None
                    self._cards[key] = unused.pop(key) if key in unused else self._card(*key)
                    cards[place].append(self._cards[key])
            if writing and writing.comment.path == file.changed.path:
                cards[_place_of(file, writing.comment)].append(writing)
        for card in unused.values():
            _remove(card)
        if cards != self._canvas.cards:
            self._canvas.cards = dict(cards)
            self._canvas.refit()

    def _card(self, comment: LineComment, is_astray: bool) -> SavedComment:
        card = SavedComment(
            comment, is_astray, partial(self.edit, comment), partial(self.delete, comment)
        )
        self._adopt(card)
        return card

    def _adopt(self, card: DiffCard) -> None:
        card.setParent(self._canvas.viewport())
        card.ensurePolished()
        card.resized.connect(self._canvas.refit)


def _place_of(file: ShownFile, comment: LineComment) -> CardPlace:
    line = file.last_line_of(comment)
    return (
        CardPlace(comment.path) if line is None else CardPlace(comment.path, side_of(comment), line)
    )


def _remove(card: DiffCard) -> None:
    card.hide()
    card.deleteLater()
