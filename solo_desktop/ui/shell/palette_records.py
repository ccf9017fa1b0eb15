"""The todos, comments and scratchpads that the palette offers."""

from collections.abc import Sequence
from functools import partial

from solo_desktop.core.projects.summaries import recently_changed
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import scratchpad_rows
from solo_desktop.core.search.as_you_type import ProjectHit, quick_hits
from solo_desktop.core.search.hits import Hit
from solo_desktop.core.search.terms import terms_of
from solo_desktop.core.todos.browsing import todo_numbered
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.inputs.choices import PickerChoice

MOST_RECENT = 6
MOST_FOUND = 30


def find_records(scopes: Sequence[Scope], query: str) -> list[ProjectHit]:
    """An empty query gives the first project's latest records. A number also finds that todo."""
    if not terms_of(query):
        return _recent(scopes[0]) if scopes else []
    numbered = [_todo_hit(row) for scope in scopes for row in todo_numbered(scope, query)]
    return numbered + quick_hits(scopes, query, MOST_FOUND)


def _recent(scope: Scope) -> list[ProjectHit]:
    with scope.read():
        order = recently_changed(scope)[: MOST_RECENT * 3]
        pads = scratchpad_rows(scope, [each for kind, each in order if kind == "scratchpad"])
        todos = todo_rows(scope, [each for kind, each in order if kind == "todo"])
    found = [_todo_hit(row) for row in todos]
    found += [ProjectHit(pad.project_id, Hit("scratchpad", pad.id, pad.name)) for pad in pads]
    by_record = {(each.hit.kind, each.hit.id): each for each in found}
    return [by_record[record] for record in order if record in by_record][:MOST_RECENT]


def _todo_hit(row: TodoRow) -> ProjectHit:
    hit = Hit("todo", row.id, row.title, todo_id=row.id, status=row.status)
    return ProjectHit(row.project_id, hit)


def record_choice(context: ViewContext, found: ProjectHit, project_name: str = "") -> PickerChoice:
    project_id, hit = found
    if hit.todo_id is None:
        show = partial(context.open_scratchpad, hit.id, hit.section, project_id, hit.occurrence)
        detail, icon, color = hit.section or "Scratchpad", "scratchpad", None
    else:
        show, detail = partial(context.open_todo, hit.todo_id, project_id), f"#{hit.todo_id}"
        is_todo = hit.kind == "todo"
        icon, color = icons.status_icon(hit.status) if is_todo and hit.status else ("comment", None)
    detail = f"{project_name} · {detail}" if project_name else detail
    excerpt = hit.snippet or hit.outcome or ""
    return PickerChoice(show, hit.title, detail, icon, color, excerpt=excerpt)
