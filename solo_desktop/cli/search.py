"""`solo-desktop search`"""

import argparse

from solo_desktop.cli import values
from solo_desktop.cli.output import show_json, show_rows
from solo_desktop.cli.project import add_common_options, explain_list, project_scope
from solo_desktop.core.limits import PAGE
from solo_desktop.core.search.searching import KINDS, Hit, search


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", type=values.text, help="words that must all occur")
    parser.add_argument("--kind", choices=KINDS)
    parser.add_argument("--limit", type=values.number, default=PAGE, help=f"default: {PAGE}")
    add_common_options(parser)


def run(options: argparse.Namespace) -> int:
    with project_scope(options) as scope:
        hits, total = search(scope, " ".join(options.query), options.kind, limit=options.limit)
    if options.json:
        show_json({"results": [hit._asdict() for hit in hits], "total": total})
    else:
        show_rows([row for hit in hits for row in _rows(hit)])
        explain_list(scope, len(hits), total, "matches")
    return 0


def _rows(hit: Hit) -> list[tuple[str, str]]:
    """A comment is shown under its todo's id, which is what `todo show` takes."""
    place = f"comment on #{hit.todo_id}" if hit.kind == "comment" else f"{hit.kind} #{hit.id}"
    title = f"{hit.title} › {hit.section}" if hit.section else hit.title
    return [(place, title), ("", hit.snippet)] if hit.snippet else [(place, title)]
