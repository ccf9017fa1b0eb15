"""`solo-desktop search`"""

import argparse

from solo_desktop.cli import values
from solo_desktop.cli.output import show, show_json, show_rows
from solo_desktop.cli.project import add_common_options, explain_list, project_scope
from solo_desktop.core.limits import PAGE
from solo_desktop.core.search.hits import Hit
from solo_desktop.core.search.searching import search
from solo_desktop.core.search.wording import text_of
from solo_desktop.core.times import iso, span
from solo_desktop.store.index.entries import KINDS

_WHOLE_PASSAGES = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", type=values.text, help="a question, or words")
    parser.add_argument("--kind", choices=KINDS)
    parser.add_argument("--limit", type=values.number, default=PAGE, help=f"default: {PAGE}")
    add_common_options(parser)


def run(options: argparse.Namespace) -> int:
    with project_scope(options) as scope:
        hits, total, related = search(
            scope, " ".join(options.query), options.kind, limit=options.limit
        )
    if options.json:
        show_json({"results": _json(hits), "total": total, "related": _json(related)})
        return 0
    _show(hits, scope.store.now())
    if related:
        show("\nRelated:" if hits else "Nothing holds every word. Related:")
        _show(related, scope.store.now())
    else:
        explain_list(scope, len(hits), total, "matches")
    return 0


def _json(hits: list[Hit]) -> list[dict[str, object]]:
    return [hit._asdict() | {"changed_at": iso(hit.changed_at)} for hit in hits]


def _show(hits: list[Hit], now: float) -> None:
    rows = []
    for at, hit in enumerate(hits):
        # A comment is shown under its todo's id, which is what `todo show` takes.
        place = f"comment on #{hit.todo_id}" if hit.kind == "comment" else f"{hit.kind} #{hit.id}"
        title = f"{hit.title} › {hit.section}" if hit.section else hit.title
        rows.append((place, title))
        if hit.status:
            holder = f", held by {hit.holder}" if hit.holder else ""
            rows.append(("", f"({hit.state}{holder}, {span(now - hit.changed_at)} ago)"))
        text = text_of(hit) if at < _WHOLE_PASSAGES else hit.snippet
        rows += [("", line) for line in text.split("\n") if line.strip()]
    show_rows(rows)
