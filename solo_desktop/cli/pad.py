"""`solo-desktop pad list|show|create|append`"""

import argparse

from solo_desktop.cli import values
from solo_desktop.cli.output import show, show_json, show_rows
from solo_desktop.cli.project import add_common_options, explain_list, project_scope
from solo_desktop.core.limits import numbered
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import append_to_scratchpad, create_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad, list_scratchpads
from solo_desktop.core.scratchpads.model import TEMPLATES, ScratchpadRow
from solo_desktop.core.times import iso, span
from solo_desktop.errors import SoloError
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.sections import read_section, resolve

_TEXT_HELP = "the text (default: standard input)"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    listing = actions.add_parser("list", help="list scratchpads and working notes")
    listing.add_argument("query", nargs="*", type=values.text, help="words that must all occur")
    listing.add_argument("--all", action="store_true", help="archived ones too")
    listing.add_argument("--limit", type=values.number, help="at most this many")

    showing = actions.add_parser("show", help="print a scratchpad, a section, or its headings")
    _add_place_options(showing)
    showing.add_argument("--headings", action="store_true", help="only the headings")

    create = actions.add_parser("create", help="create a scratchpad")
    create.add_argument("name", nargs="?", type=values.text, help="default: its leading heading")
    create.add_argument("text", nargs="?", type=values.text, help=_TEXT_HELP)
    create.add_argument("--template", choices=TEMPLATES, help="start with these sections")

    append = actions.add_parser("append", help="add text to the end, or to a section's end")
    _add_place_options(append)
    append.add_argument("text", nargs="?", type=values.text, help=_TEXT_HELP)

    for each in (listing, create):
        each.add_argument(
            "--tag", action="extend", type=values.words, default=[], help="repeatable"
        )
    for each, action in ((listing, _list), (showing, _show), (create, _create), (append, _append)):
        add_common_options(each)
        each.set_defaults(action=action)


def _add_place_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pad", type=values.text, help="its id, or its name")
    parser.add_argument("--section", type=values.text, help="a heading, or 'Parent > Child'")
    parser.add_argument("--occurrence", type=values.number, help="which of several equal headings")


def run(options: argparse.Namespace) -> int:
    options.action(options)
    return 0


def _list(options: argparse.Namespace) -> None:
    with project_scope(options) as scope:
        rows, total = list_scratchpads(
            scope,
            archived=None if options.all else False,
            query=" ".join(options.query),
            tags=options.tag,
            limit=options.limit,
        )
    if options.json:
        show_json({"scratchpads": [_as_json(row) for row in rows], "total": total})
    else:
        now = scope.store.now()
        show_rows([(f"#{r.id}", f"{span(now - r.updated_at)} ago", _headline(r)) for r in rows])
        explain_list(scope, len(rows), total, "matching scratchpads")


def _show(options: argparse.Namespace) -> None:
    with project_scope(options) as scope:
        pad = get_scratchpad(scope, _id_of(scope, options.pad))
    content = pad.content
    if options.section:
        content = read_section(content, resolve(content, options.section, options.occurrence))
    if options.headings:
        content = "".join(f"{'#' * each.level} {each.title}\n" for each in outline(content))
    if options.json:
        show_json(_as_json(pad) | {"content": content})
    elif content:
        show(content.removesuffix("\n"))


def _create(options: argparse.Namespace) -> None:
    name, typed = options.name, options.text
    if name == values.STANDARD_INPUT and typed is None:
        name, typed = None, name
    content = values.given_or_piped(typed)
    if not (name or content or options.template):
        raise SoloError("invalid", "Give a name, some text, or both. Text can be piped in.")
    with project_scope(options, writing=True) as scope:
        pad = create_scratchpad(scope, name, content, tags=options.tag, template=options.template)
    if options.json:
        show_json(_as_json(pad))
    else:
        show(f"Created #{pad.id} {pad.name}")


def _append(options: argparse.Namespace) -> None:
    content = values.given_or_piped(options.text)
    with project_scope(options, writing=True) as scope:
        pad, created = append_to_scratchpad(
            scope,
            _id_of(scope, options.pad),
            content,
            section=options.section,
            occurrence=options.occurrence,
        )
    if options.json:
        show_json(_as_json(pad) | {"created_section": created})
    else:
        show(f"Appended to #{pad.id} {pad.name}{', in a new section' if created else ''}")


def _id_of(scope: Scope, typed: str) -> int:
    try:
        return values.number(typed)
    except argparse.ArgumentTypeError:
        rows = list_scratchpads(scope, archived=None, limit=None).items
    named = [row for row in rows if row.name.casefold() == typed.strip().casefold()]
    ids = [row.id for row in named if not row.archived] or [row.id for row in named]
    if not ids:
        raise SoloError("not_found", f"No scratchpad is called {typed!r}. `pad list` shows them.")
    if len(ids) > 1:
        raise SoloError(
            "ambiguous", f"{numbered(sorted(ids))} are all called {typed!r}. Give an id."
        )
    return ids[0]


def _headline(row: ScratchpadRow) -> str:
    states = {"note": row.key, "pinned": row.pinned, "archived": row.archived}
    marks = [name for name, holds in states.items() if holds]
    marks += [" ".join(f"+{tag}" for tag in row.tags)] if row.tags else []
    return f"{row.name}  ({'; '.join(marks)})" if marks else row.name


def _as_json(row: ScratchpadRow) -> dict[str, object]:
    plain = ("id", "project_id", "name", "key", "tags", "pinned", "archived", "size", "revision")
    times = {"created_at": iso(row.created_at), "updated_at": iso(row.updated_at)}
    return {name: getattr(row, name) for name in (*plain, "url")} | times
