"""What an agent should read before it starts on a todo."""

from collections.abc import Sequence
from contextlib import suppress

from solo_desktop.core.leases.handover import left_unfinished, sent_back_attempts
from solo_desktop.core.limits import numbered, shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.checklists import tied_steps, with_remarks
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.search.for_brief import related_parts
from solo_desktop.core.todos.comments import Comment, find_comment, latest_comments
from solo_desktop.core.todos.families.tree import ancestors_of
from solo_desktop.core.todos.links import labelled_links
from solo_desktop.core.todos.loading import load_todos, todo_rows
from solo_desktop.core.todos.model import Link, Todo
from solo_desktop.core.work import briefing
from solo_desktop.errors import SoloError
from solo_desktop.markdown.lines import json_size, page
from solo_desktop.markdown.sections import read_section, resolve

_COMMENTS, _FINISHED, _SOURCES, _ATTEMPTS = 5, 10, 5, 5


class Brief:
    """It reads what belongs to the todo at once, in the transaction that claims it."""

    def __init__(self, scope: Scope, todo: Todo) -> None:
        self._scope, self._todo = scope, todo
        with scope.read() as db:
            self._ancestors = load_todos(scope, ancestors_of(db, todo.id))
            self._parts = _own_parts(scope, todo, self._ancestors)

    def text(self, max_bytes: int) -> tuple[str, bool]:
        """Markdown within `max_bytes` of JSON, and whether anything was cut. Each cut says so.

        It searches the project for related passages, so call it without the write lock.
        """
        parts = list(self._parts)
        # The todo is claimed by now, and the agent must hear so whatever goes wrong here.
        with suppress(SoloError):
            parts += related_parts(self._scope, self._todo, self._ancestors)
        # A parent and its subtask often have a source or a blocker in common.
        return _fitted(list(dict.fromkeys(parts)), max_bytes)


def _own_parts(scope: Scope, todo: Todo, ancestors: list[Todo]) -> list[tuple[str, str, str]]:
    inherited = [blocker for each in reversed(ancestors) for blocker in each.blocker_ids]
    return [
        *_part("Why you were started again", briefing.why_started_again(scope, todo), todo),
        *_sent_back(scope, todo),
        *(part for ancestor in ancestors for part in _part_of(scope, ancestor)),
        *_part("You are a worker", briefing.how_to_work(scope, todo), todo),
        *_left_unfinished(scope, todo),
        *_sources(scope, todo),
        *_comments(scope, todo),
        *_finished(scope, "Subtask", todo.child_ids, "child_ids"),
        *_finished(scope, "Waited on", [*inherited, *todo.blocker_ids], "blocker_ids"),
    ]


def _fitted(parts: list[tuple[str, str, str]], max_bytes: int) -> tuple[str, bool]:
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


def _part(heading: str, text: str, todo: Todo) -> list[tuple[str, str, str]]:
    return [(heading, text, f"see the comments on #{todo.id}.")] if text else []


def _sent_back(scope: Scope, todo: Todo) -> list[tuple[str, str, str]]:
    """The latest request first."""
    parts = []
    for request, work in reversed(sent_back_attempts(scope, todo)[-_ATTEMPTS:]):
        heading = "Sent back" if request.id == todo.returned_comment_id else "Sent back earlier"
        where = f"\nThe earlier attempt is in {work.describe()}." if work and not todo.stage else ""
        parts.append((f"{heading} by {_author(request)}", request.body + where, _rest_of(request)))
    return parts


def _left_unfinished(scope: Scope, todo: Todo) -> list[tuple[str, str, str]]:
    if todo.stage or (left := left_unfinished(scope, todo)) is None:
        return []
    lines = [f"Look for its edits in {left.work.describe()}."] if any(left.work) else []
    if left.state:
        lines.append(f"Its state note ({left.state.key}):\n{left.state.content}")
    rest = f"note_read {left.state.key} has the rest." if left.state else ""
    return [(f"Left unfinished by {left.agent}", "\n".join(lines), rest)] if lines else []


def _part_of(scope: Scope, ancestor: Todo) -> list[tuple[str, str, str]]:
    heading = f"Part of #{ancestor.id}: {shortened(ancestor.title, 100)}"
    objective = (heading, ancestor.body, f"todo_get {ancestor.id} has the rest.")
    return [objective, *_sources(scope, ancestor)]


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
    try:
        if link.section:
            content = read_section(content, resolve(content, link.section, link.occurrence))
    except SoloError as error:
        return f"The linked section cannot be told any more. {error.message}"
    return with_remarks(content, tied_steps(scope, content))


def _comments(scope: Scope, todo: Todo) -> list[tuple[str, str, str]]:
    requests = [attempt.request for attempt in sent_back_attempts(scope, todo)]
    return [
        (f"Comment by {_author(comment)}", comment.body, _rest_of(comment))
        for comment in latest_comments(scope, todo.id, _COMMENTS)
        if comment not in requests
    ]


def _finished(
    scope: Scope, role: str, todo_ids: Sequence[int], key: str
) -> list[tuple[str, str, str]]:
    """How each of its blockers or subtasks ended. `key` is the key that lists them in a reply."""
    parts = []
    for other in load_todos(scope, todo_ids[-_FINISHED:]):
        lines = []
        if other.not_done:
            lines.append(f"It was not done: {other.not_done}. Check what you needed from it.")
        elif other.work:
            lines.append(briefing.where_it_is(scope, other))
        closing = find_comment(scope, other.closing_comment_id)
        for comment in dict.fromkeys([closing, *latest_comments(scope, other.id, 1)]):
            if comment is not None:
                answered = other.is_question and comment == closing and comment.by_person
                lines.append(f"{'Answer' if answered else _author(comment)}: {comment.body}")
        heading = f"{role} #{other.id}: {shortened(other.title, 100)}"
        parts.append((heading, "\n".join(lines), f"todo_comment_list {other.id} has the rest."))
    if earlier := todo_ids[:-_FINISHED]:
        not_done = [row.id for row in todo_rows(scope, earlier) if row.not_done]
        text = numbered(earlier) + (f". Not done: {numbered(not_done)}." if not_done else "")
        parts.append((f"Also {role.lower()}", text, f"see {key}."))
    return parts


def _author(comment: Comment) -> str:
    return "the person" if comment.by_person else comment.author


def _rest_of(comment: Comment) -> str:
    return f"todo_comment_list {comment.todo_id} has the rest."
