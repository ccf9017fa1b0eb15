"""A todo made of selected text, linked to the section that the text is in."""

import re

from solo_desktop.core import limits
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.markdown.inline import plain
from solo_desktop.markdown.sections import section_at, section_name

_MARKERS = re.compile(r"^(?:(?:>|[-+*]|\d{1,9}[.)]|#{1,6}|\[[ xX]\])\s+)*")
_LONGEST_TITLE = 120


def make_todo(scope: Scope, scratchpad_id: int, text: str, line: int, selection: str) -> Todo:
    """The first line is the title and the rest the notes. A long first line stays in both."""
    first, _, rest = selection.strip().partition("\n")
    words = plain(_MARKERS.sub("", first)) or first
    body = selection.strip() if len(words) > _LONGEST_TITLE else rest.strip("\n")
    heading = section_at(text, line)
    section, occurrence = section_name(text, heading) if heading else ("", None)
    title = limits.shortened(words, _LONGEST_TITLE)
    new = NewTodo(title, body, scratchpad_id=scratchpad_id, section=section, occurrence=occurrence)
    return create_todo(scope, new)
