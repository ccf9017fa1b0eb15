"""The todos, comments and scratchpads that the palette offers."""

from functools import partial
from typing import NamedTuple

from solo_desktop.core.projects.summaries import recently_changed
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import scratchpad_rows
from solo_desktop.core.search.search_index import terms_of
from solo_desktop.core.search.searching import Hit, search
from solo_desktop.core.todos.browsing import todo_numbered
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.inputs.choices import PickerChoice

MOST_RECENT = 6
MOST_FOUND = 30


class PaletteHit(NamedTuple):
    hit: Hit
    # Empty unless the hit is a todo.
    status: str = ""


def find_records(scope: Scope, query: str) -> list[PaletteHit]:
    """An empty query gives the records that changed last. A number also finds that todo."""
    with scope.read():
        if not terms_of(query):
            return _recent(scope)
        hits = search(scope, query, limit=MOST_FOUND).items
        rows = todo_rows(scope, [hit.id for hit in hits if hit.kind == "todo"])
        statuses = {row.id: row.status for row in rows}
        found = [PaletteHit(hit, statuses[hit.id] if hit.kind == "todo" else "") for hit in hits]
        return _todo_hits(todo_numbered(scope, query)) + found


def _recent(scope: Scope) -> list[PaletteHit]:
    order = recently_changed(scope)[: MOST_RECENT * 3]
    pads = scratchpad_rows(scope, [each for kind, each in order if kind == "scratchpad"])
    found = _todo_hits(todo_rows(scope, [each for kind, each in order if kind == "todo"]))
    found += [PaletteHit(Hit("scratchpad", pad.id, pad.name, "", None)) for pad in pads]
    by_record = {(each.hit.kind, each.hit.id): each for each in found}
    return [by_record[record] for record in order if record in by_record][:MOST_RECENT]


def _todo_hits(rows: list[TodoRow]) -> list[PaletteHit]:
    return [PaletteHit(Hit("todo", row.id, row.title, "", row.id), row.status) for row in rows]


def record_choice(context: ViewContext, found: PaletteHit) -> PickerChoice:
    hit = found.hit
    if hit.todo_id is None:
        show = partial(context.open_scratchpad, hit.id, hit.section, occurrence=hit.occurrence)
        detail = hit.section or "Scratchpad"
        return PickerChoice(show, hit.title, detail, "scratchpad", excerpt=hit.snippet)
    icon, color = icons.status_icon(found.status) if found.status else ("comment", None)
    show = partial(context.open_todo, hit.todo_id)
    return PickerChoice(show, hit.title, f"#{hit.todo_id}", icon, color, excerpt=hit.snippet)
