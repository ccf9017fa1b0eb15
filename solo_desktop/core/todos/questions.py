"""An agent's question for the person: a todo assigned to You, answered by its closing comment."""

from collections.abc import Sequence

from solo_desktop.core import limits
from solo_desktop.core.inbox.messages import mark_seen
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.todos.comments import find_comment
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import add_blocker
from solo_desktop.core.todos.loading import get_todo, load_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.todos.saving import insert_todo
from solo_desktop.errors import SoloError

_MOST_OPTIONS = 9
_TITLE_LENGTH = 200


def ask(
    scope: Scope, question: str, options: Sequence[str] = (), todo_id: int | None = None
) -> Todo:
    """`todo_id` waits on the question. What does not fit a title is kept whole in the body."""
    question = limits.clean_text(question, limits.BODY, "The question").strip()
    title = limits.clean_line(limits.shortened(question, _TITLE_LENGTH), "The question")
    offered = tuple(dict.fromkeys(limits.clean_line(each, "An option") for each in options))
    limits.within(len(offered), _MOST_OPTIONS, "The question", "options", "Offer fewer.")
    with scope.write() as db:
        body = "" if title == question else question
        asked = Todo(title, body=body, options=offered, assignee_ids=(PERSON_SESSION,))
        question_id = insert_todo(scope, db, asked, "todo_asked")
        if todo_id is not None:
            add_blocker(scope, todo_id, question_id)
        return get_todo(scope, question_id)


def answer(scope: Scope, question_id: int, text: str) -> Todo:
    scope.require_person("answer a question")
    if not text.strip():
        raise SoloError("invalid", "The answer is empty. Pick an option or type one.")
    with scope.write():
        question = load_todo(scope, question_id)
        if not question.is_question or question.status == "completed":
            raise SoloError("invalid", f"#{question_id} is not an open question. Comment instead.")
        return complete_todo(scope, question_id, comment=text, force=True).todo


def is_title_cut_from_body(todo: Todo) -> bool:
    """As it is for a question that did not fit a title."""
    start = limits.shortened(todo.body, len(todo.title) + 2)
    return todo.is_question and bool(todo.body) and start.startswith(todo.title.removesuffix("…"))


def option_or_text(question: Todo, typed: str) -> str:
    """A number picks that option, counted from 1, unless the options are numbers themselves."""
    options = question.options or ()
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    is_ambiguous = any(option.isdecimal() for option in options)
    return typed if is_ambiguous else numbered.get(typed.strip(), typed)


def answer_of(scope: Scope, question: Todo) -> str | None:
    """None until it is completed; empty if the person closed it without a word."""
    if not question.is_question or question.status != "completed":
        return None
    comment = find_comment(scope, question.closing_comment_id)
    return comment.body if comment else ""


def collect_answer(scope: Scope, question_id: int) -> str | None:
    """For the agent that waits on it, which then need not get it as a message too."""
    with scope.write():
        question = get_todo(scope, question_id)
        if question.closing_comment_id is not None:
            mark_seen(scope, [question.closing_comment_id])
        return answer_of(scope, question)
