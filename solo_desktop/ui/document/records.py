"""Todos and scratchpads as one kind of thing: a title and a long text, under a revision.

Their methods use the store, so call them off the GUI thread.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from solo_desktop.core.history import versions as history
from solo_desktop.core.history.describing import describe
from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.scratchpads.editing import update_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.markdown.word_merge import merge_words

Texts = Mapping[str, str]
"""By field: a title and a body, or a name and content."""


class Stored(NamedTuple):
    revision: int
    texts: Texts


class Step(NamedTuple):
    """A revision in the history. The person's autosaves merge, so numbers can be skipped."""

    revision: int
    previous: int | None
    author: str
    at: float
    summary: str


@dataclass(frozen=True)
class TextRecord(ABC):
    kind: ClassVar[RecordKind]
    fields: ClassVar[tuple[str, str]]
    scope: Scope
    id: int

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.id}"

    @abstractmethod
    def load(self) -> Stored: ...

    @abstractmethod
    def save(self, changed: Texts, revision: int) -> Stored: ...

    def last_author(self) -> str:
        """Who last changed the title or the text. Failing that, who last changed anything."""
        events = history.list_revisions(self.scope, self.kind, self.id, limit=50).items
        wrote = [each for each in events if each.text_changed or self.fields[0] in each.changes]
        return next((each.author for each in wrote + events), "Someone")

    def steps(self, limit: int) -> list[Step]:
        events = history.list_revisions(self.scope, self.kind, self.id, limit=limit + 1).items
        steps = []
        for event, earlier in zip(events[:limit], [*events[1:], None], strict=False):
            summary = describe(event, "it")
            if earlier and event.size is not None and earlier.size not in (None, event.size):
                summary += f" ({event.size - (earlier.size or 0):+,} characters)".replace("-", "−")
            previous = earlier.revision if earlier else None
            steps.append(Step(event.revision or 0, previous, event.author, event.at, summary))
        return steps

    def texts_at(self, revision: int) -> Texts:
        _, *texts = history.version_at(self.scope, self.kind, self.id, revision)
        return dict(zip(self.fields, map(str, texts), strict=True))

    def restore(self, revision: int) -> None:
        history.restore_version(self.scope, self.kind, self.id, revision)


class TodoRecord(TextRecord):
    kind = "todo"
    fields = ("title", "body")

    @staticmethod
    def stored(todo: Todo) -> Stored:
        return Stored(todo.revision, {"title": todo.title, "body": todo.body})

    def load(self) -> Stored:
        return self.stored(get_todo(self.scope, self.id))

    def save(self, changed: Texts, revision: int) -> Stored:
        title, body = map(changed.get, self.fields)
        todo = update_todo(
            self.scope, self.id, title=title, body=body, expected_revision=revision, autosave=True
        )
        return self.stored(todo)


class ScratchpadRecord(TextRecord):
    kind = "scratchpad"
    fields = ("name", "content")

    @staticmethod
    def stored(pad: Scratchpad) -> Stored:
        return Stored(pad.revision, {"name": pad.name, "content": pad.content})

    def load(self) -> Stored:
        return self.stored(get_scratchpad(self.scope, self.id))

    def save(self, changed: Texts, revision: int) -> Stored:
        name, text = map(changed.get, self.fields)
        pad = update_scratchpad(
            self.scope, self.id, name=name, content=text, expected_revision=revision, autosave=True
        )
        return self.stored(pad)


class MergedTexts(NamedTuple):
    texts: Texts
    """With our lines where the changes conflict."""
    conflicts: Mapping[str, list[range]]
    """Those lines, for each field that has any."""


def merged(base: Texts, ours: Texts, theirs: Texts) -> MergedTexts:
    merges = {name: merge_words(base[name], text, theirs[name]) for name, text in ours.items()}
    return MergedTexts(
        {name: each.text for name, each in merges.items()},
        {name: each.conflicts for name, each in merges.items() if each.conflicts},
    )


def as_one_text(texts: Texts) -> str:
    return "\n\n".join(texts.values())
