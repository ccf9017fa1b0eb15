"""What a reader fetches in the background as it comes across it: lexers, and links' targets."""

from collections.abc import Iterable
from functools import partial

from pygments.lexer import Lexer
from PySide6.QtCore import QObject, QTimer, Signal

from solo_desktop.core.history.events import Event
from solo_desktop.core.links.files import FileLink, linked_file
from solo_desktop.core.links.targets import addressed_record, linked_scratchpad
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.scratchpads.model import ScratchpadRow
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.urls import parse_url
from solo_desktop.store.index.entries import Record
from solo_desktop.ui.document.reading.code_colors import find_lexer
from solo_desktop.ui.document.reading.spans import TextLink
from solo_desktop.ui.views.context import ViewContext

LinkTarget = TodoRow | ScratchpadRow | FileLink
LOOKED_UP = ("todo", "record", "name", "file")
_PLAIN_EDITS = ("scratchpad_updated", "scratchpad_appended", "scratchpad_replaced")


class Lookups(QObject):
    reshaped = Signal()
    """Blocks must be laid out again."""
    recolored = Signal()

    def __init__(self, context: ViewContext, parent: QObject) -> None:
        super().__init__(parent)
        self.project_id = context.project_id
        self.holder: Record | None = None
        """The record whose text is shown. Its links are tied to their scratchpads."""
        self._context = context
        self._lexers: dict[str, Lexer | None] = {}
        self._targets: dict[TextLink, LinkTarget | None] = {}
        self._fresh: set[TextLink] = set()
        self._wanted: set[TextLink] = set()
        self._asking = QTimer(self, singleShot=True, interval=0)
        self._asking.timeout.connect(self._ask)
        context.live.changed.connect(self._store_changed)

    def scope(self) -> Scope:
        return Scope(self._context.store, self.project_id or UNREGISTERED)

    def forget(self) -> None:
        self._targets, self._fresh, self._wanted = {}, set(), set()

    def lexer(self, language: str) -> Lexer | None:
        if language not in self._lexers:
            self._lexers[language] = None
            work, then = partial(find_lexer, language), partial(self._take_lexer, language)
            self._context.read(self, work, then, key=f"lexer {language}")
        return self._lexers[language]

    def target(self, link: TextLink) -> LinkTarget | None:
        """None until it has been looked up, and if it leads nowhere."""
        if link not in self._fresh and link.kind in LOOKED_UP:
            self._want([link])
        return self._targets.get(link)

    def leads_nowhere(self, link: TextLink) -> bool:
        return self.target(link) is None and link in self._targets

    def todo(self, todo_id: int) -> TodoRow | None:
        found = self.target(TextLink("todo", str(todo_id)))
        return found if isinstance(found, TodoRow) else None

    def _take_lexer(self, language: str, lexer: Lexer | None) -> None:
        if lexer is not None:
            self._lexers[language] = lexer
            self.reshaped.emit()

    def _want(self, links: Iterable[TextLink]) -> None:
        self._wanted.update(links)
        self._fresh.update(links)
        self._asking.start()

    def _ask(self) -> None:
        # A new read cancels one that is still queued, so each asks for every link not yet answered.
        work = partial(_look_up, self.scope(), self.holder, frozenset(self._wanted))
        self._context.read(self, work, partial(self._take, self._targets))

    def _take(
        self, known: dict[TextLink, LinkTarget | None], found: dict[TextLink, LinkTarget | None]
    ) -> None:
        if known is not self._targets:
            return
        before = [self._look_of(link) for link in found]
        self._targets.update(found)
        if not self._asking.isActive():
            self._wanted -= found.keys()
        is_same = before == [self._look_of(link) for link in found]
        (self.recolored if is_same else self.reshaped).emit()

    def _look_of(self, link: TextLink) -> object:
        """What the layout of a link depends on. Until it is known, only a path is not a link."""
        target = self._targets.get(link)
        if link.kind == "file":
            return target is not None
        if link.kind == "todo" or target is None:
            return self.leads_nowhere(link)
        return title_of(target)

    def _store_changed(self, events: list[Event]) -> None:
        todos = {str(event.todo_id) for event in events if event.todo_id}
        is_restore = any(event.kind == "database_restored" for event in events)
        may_rename = any(map(_may_change_names, events))

        def is_stale(link: TextLink) -> bool:
            if link.kind == "todo":
                return link.address in todos
            if link.kind == "record" and parse_url(link.address).kind == "todo":
                return str(parse_url(link.address).record_id) in todos
            return may_rename and link.kind != "file"

        if stale := [link for link in self._fresh if is_restore or is_stale(link)]:
            self._want(stale)


def title_of(target: LinkTarget) -> str:
    if isinstance(target, TodoRow):
        return f"#{target.id} {target.title}"
    return target.name if isinstance(target, ScratchpadRow) else target.path.name


def _may_change_names(event: Event) -> bool:
    is_plain_edit = event.kind in _PLAIN_EDITS and "name" not in event.changes
    return event.scratchpad_id is not None and not is_plain_edit


def _look_up(
    scope: Scope, holder: Record | None, links: frozenset[TextLink]
) -> dict[TextLink, LinkTarget | None]:
    found: dict[TextLink, LinkTarget | None] = {}
    numbers = [int(link.address) for link in links if link.kind == "todo"]
    todos = {str(row.id): row for row in todo_rows(scope, numbers)}
    for link in links:
        if link.kind == "todo":
            found[link] = todos.get(link.address)
        elif link.kind == "record":
            found[link] = addressed_record(scope, parse_url(link.address))
        elif link.kind == "name":
            found[link] = linked_scratchpad(scope, holder, link.address)
        else:
            found[link] = linked_file(scope, link.address) if scope.project_id else None
    return found
