"""What an agent should read before it starts on a todo."""

from solo_desktop.core.limits import numbered, shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.todos.comments import Comment, find_comment, latest_comments
from solo_desktop.core.todos.links import labelled_links
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Link, Todo
from solo_desktop.errors import SoloError
from solo_desktop.markdown.lines import json_size, page
from solo_desktop.markdown.sections import read_section, resolve

_COMMENTS, _BLOCKERS, _SOURCES = 5, 10, 5


def brief_for(scope: Scope, todo: Todo, max_bytes: int) -> tuple[str, bool]:
    """Markdown within `max_bytes` of JSON, and whether anything was cut. Each cut says so."""
    with scope.read():
        parts = [
            *_sent_back(scope, todo),
            *_sources(scope, todo),
            *_comments(scope, todo),
            *_blockers(scope, todo),
        ]
    left = max_bytes - sum(json_size(heading + rest) + 40 for heading, _, rest in parts)
    shown: dict[int, str] = {}
    # Shortest first, so that what a short part does not need goes to the long ones.
    for at in sorted(range(len(parts)), key=lambda at: len(parts[at][1])):
        share = max(left // (len(parts) - len(shown)), 16)
        shown[at] = page(parts[at][1], max_bytes=share).content
        left -= json_size(shown[at])
    cut = {at for at, (_, text, _) in enumerate(parts) if shown[at] != text}
    sections = (
        f"## {heading}\n{shown[at].rstrip()}" + (f"\n[Cut short: {rest}]" if at in cut else "")
        for at, (heading, _, rest) in enumerate(parts)
    )
    return "\n\n".join(sections), bool(cut)


def _sent_back(scope: Scope, todo: Todo) -> list[tuple[str, str, str]]:
    comment = find_comment(scope, todo.returned_comment_id)
    if comment is None:
        return []
    earlier = f"\nThe earlier attempt is in {todo.work.describe()}." if todo.work else ""
    return [("Sent back by the person", comment.body + earlier, _rest_of(comment))]


def _sources(scope: Scope, todo: Todo) -> list[tuple[str, str, str]]:
    sources = [(link, label) for link, label in labelled_links(scope, todo) if link.scratchpad_id]
    return [
        (
            f"Source: {shortened(label, 100)} (scratchpad {link.scratchpad_id})",
            _source_text(scope, link),
            f"scratchpad_get {link.scratchpad_id} has the rest.",
        )
        for link, label in sources[:_SOURCES]
    ]


def _source_text(scope: Scope, link: Link) -> str:
    content = get_scratchpad(scope, link.scratchpad_id or 0).content
    if not link.section:
        return content
    try:
        return read_section(content, resolve(content, link.section, link.occurrence))
    except SoloError as error:
        return f"The linked section cannot be told any more. {error.message}"


def _comments(scope: Scope, todo: Todo) -> list[tuple[str, str, str]]:
    return [
        (f"Comment by {_author(comment)}", comment.body, _rest_of(comment))
        for comment in latest_comments(scope, todo.id, _COMMENTS)
        if comment.id != todo.returned_comment_id
    ]


def _blockers(scope: Scope, todo: Todo) -> list[tuple[str, str, str]]:
    parts = []
    for blocker in (load_todo(scope, each) for each in todo.blocker_ids[-_BLOCKERS:]):
        lines = []
        if blocker.work:
            lines.append(f"Done in {blocker.work.describe()}. It may not be merged into yours.")
        closing = find_comment(scope, blocker.closing_comment_id)
        for comment in dict.fromkeys([closing, *latest_comments(scope, blocker.id, 1)]):
            if comment is not None:
                answered = blocker.is_question and comment == closing
                lines.append(f"{'Answer' if answered else _author(comment)}: {comment.body}")
        heading = f"Waited on #{blocker.id}: {shortened(blocker.title, 100)}"
        parts.append((heading, "\n".join(lines), f"todo_comment_list {blocker.id} has the rest."))
    if earlier := todo.blocker_ids[:-_BLOCKERS]:
        parts.append(("Also waited on", numbered(earlier), "see blocker_ids."))
    return parts


def _author(comment: Comment) -> str:
    return "the person" if comment.by_person else comment.author


def _rest_of(comment: Comment) -> str:
    return f"todo_comment_list {comment.todo_id} has the rest."
