"""One comment, with who wrote it and when."""

from solo_desktop.core.todos.comments import Comment
from solo_desktop.store.index.entries import Record
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.labels import ElidedLabel, Label, set_tooltip
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row
from solo_desktop.ui.wording import ago, author_on, full_time


class CommentCard(Panel):
    def __init__(self, context: ViewContext) -> None:
        author, note = ElidedLabel(role="strong"), Label(role="small")
        reader = MarkdownReader(context, fit=True, size=14)
        super().__init__(column(row(author, note, STRETCH), reader, spacing=4, margins=12), "card")
        self.author, self.note, self.reader = author, note, reader
        self._comment_id = 0
        self.hide()

    def show_comment(self, comment: Comment | None) -> None:
        self.setVisible(comment is not None)
        if comment is not None:
            self.author.setText(author_on(comment.todo_id, comment.author))
            receipt = "Seen" if comment.seen_at else "Not seen yet"
            age = ago(comment.created_at)
            self.note.setText(f"{age} · {receipt}" if comment.recipient else age)
            set_tooltip(self.note, full_time(comment.created_at))
            self.reader.set_holder(Record("comment", comment.id))
            show = self.reader.set_text if comment.id == self._comment_id else self.reader.load
            show(comment.body)
            self._comment_id = comment.id
