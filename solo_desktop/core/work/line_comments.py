"""The person's notes on a diff: comments on lines, and which files they have viewed."""

import re
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.errors import SoloError

_CODE_CHARACTERS = 1000


class LineComment(NamedTuple):
    path: str
    # In the old file for a removed line, and otherwise in the new one. 0 is the whole file.
    line: int
    is_removed_line: bool
    # The line, or lines, that it is about.
    code: str
    body: str
    id: int = 0


def list_line_comments(scope: Scope, todo_id: int) -> list[LineComment]:
    """By file and line."""
    with scope.read() as db:
        load_todo(scope, todo_id)
        sql = f"SELECT {', '.join(LineComment._fields)} FROM line_comments WHERE todo_id = ?"
        rows = db.records(f"{sql} ORDER BY path, line, id", (todo_id,))
    return [
        LineComment(**row)._replace(is_removed_line=bool(row["is_removed_line"])) for row in rows
    ]


def save_line_comment(scope: Scope, todo_id: int, comment: LineComment) -> LineComment:
    """Add it, or replace the one with its id. No agent sees it before Send back."""
    scope.require_person("comment on a line")
    if not comment.body.strip():
        raise SoloError("invalid", "The comment is empty. Give it some text.")
    body = limits.clean_text(comment.body, limits.BODY, "The comment")
    comment = comment._replace(body=body, code=comment.code[:_CODE_CHARACTERS])
    with scope.write() as db:
        delete_line_comment(scope, todo_id, comment.id)
        columns = comment._asdict() | {"id": None}
        saved = comment._replace(id=db.insert("line_comments", todo_id=todo_id, **columns))
        size = len(_as_markdown(list_line_comments(scope, todo_id)))
        limits.within(size, limits.BODY, "This review", advice="Send back what you have first.")
        return saved


def delete_line_comment(scope: Scope, todo_id: int, comment_id: int) -> None:
    scope.require_person("delete a comment on a line")
    with scope.write() as db:
        load_todo(scope, todo_id)
        db.execute("DELETE FROM line_comments WHERE todo_id = ? AND id = ?", (todo_id, comment_id))


def with_line_comments(scope: Scope, todo_id: int, text: str) -> str:
    """`text` followed by the todo's line comments, which are then no longer kept apart."""
    with scope.write() as db:
        comments = _as_markdown(list_line_comments(scope, todo_id))
        db.execute("DELETE FROM line_comments WHERE todo_id = ?", (todo_id,))
    return f"{text.strip()}\n\n{comments}".strip() if comments else text


def viewed_files(scope: Scope, todo_id: int) -> dict[str, str]:
    """By path, the version of each file that was marked as viewed."""
    with scope.read() as db:
        load_todo(scope, todo_id)
        return dict(db.rows("SELECT path, version FROM viewed_files WHERE todo_id = ?", (todo_id,)))


def mark_viewed(scope: Scope, todo_id: int, path: str, version: str | None) -> None:
    """None takes the mark away."""
    scope.require_person("mark a file as viewed")
    with scope.write() as db:
        load_todo(scope, todo_id)
        db.execute("DELETE FROM viewed_files WHERE todo_id = ? AND path = ?", (todo_id, path))
        if version is not None:
            db.insert("viewed_files", todo_id=todo_id, path=path, version=version)


def fenced(text: str) -> str:
    """As a block of code, whatever backticks it holds."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _as_markdown(comments: list[LineComment]) -> str:
    return "\n\n".join(f"{_subject(each)}\n{each.body.strip()}" for each in comments)


def _subject(comment: LineComment) -> str:
    if not comment.line:
        return f"{comment.path}:"
    line = f"{'removed line' if comment.is_removed_line else 'line'} {comment.line}"
    return f"{comment.path}, {line}:\n{fenced(comment.code)}"
