"""What loading a bundle would add and leave out. A preview and the import itself share this."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from solo_desktop.core.bundles.dumping import own_sources
from solo_desktop.core.bundles.fitting import fit_scratchpad, fit_todo
from solo_desktop.core.bundles.model import Bundle, BundleScratchpad, BundleTodo, Skipped
from solo_desktop.core.bundles.namesakes import told_apart
from solo_desktop.core.bundles.ties import Node, Tie, plan_ties
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.scratchpads.saving import clean_key
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

Imported = TypeVar("Imported", BundleTodo, BundleScratchpad)


class Plan(NamedTuple):
    origin: str
    todos: list[BundleTodo]
    scratchpads: list[BundleScratchpad]
    ties: list[Tie]
    # The ids of the bundle's records that are in the project already, by source.
    present: dict[str, int]
    skipped: list[Skipped]

    @property
    def adds_anything(self) -> bool:
        return bool(self.todos or self.scratchpads)


class _Earlier(NamedTuple):
    """The sources that the project has met: those still in it, and those that have left."""

    present: dict[str, int]
    gone: set[str]


def plan_import(scope: Scope, bundle: Bundle) -> Plan:
    skipped = list(bundle.skipped)
    with scope.read() as db:
        earlier = _earlier(db, scope.project_id)
        bundle = told_apart(db, bundle, earlier.present, earlier.present.keys() | earlier.gone)
        sources = [each.source for each in bundle.todos] + [s.source for s in bundle.scratchpads]
        plan = Plan(
            origin=bundle.origin,
            todos=list(_new(bundle.todos, fit_todo, earlier, skipped)),
            scratchpads=list(_new(bundle.scratchpads, fit_scratchpad, earlier, skipped)),
            ties=[],
            present={s: earlier.present[s] for s in sources if s in earlier.present},
            skipped=skipped,
        )
        return plan._replace(
            todos=list(_with_sound_links(plan)),
            scratchpads=list(_with_free_keys(db, scope.project_id, plan)),
            ties=_ties(db, scope.project_id, bundle, plan, earlier),
        )


def _earlier(db: Db, project_id: int) -> _Earlier:
    earlier = _Earlier({}, set())
    kinds: tuple[RecordKind, ...] = ("todo", "scratchpad")
    for kind in kinds:
        live = own_sources(db, project_id, kind)
        earlier.present.update((source, record_id) for record_id, source in live.items())
        sql = f"SELECT source, {kind}_id FROM imports WHERE project_id = ? AND {kind}_id"
        for source, record_id in db.rows(sql, (project_id,)):
            if record_id in live:
                earlier.present[source] = record_id
            else:
                earlier.gone.add(source)
    return earlier


def _new(
    records: Sequence[Imported],
    fit: Callable[[Imported, list[Skipped]], Imported],
    earlier: _Earlier,
    skipped: list[Skipped],
) -> Iterator[Imported]:
    newest: dict[str, Imported] = {}
    for record in records:
        if rival := newest.get(record.source):
            older, record = sorted([rival, record], key=lambda each: each.updated_at or 0)
            skipped.append(Skipped(older.label, "It occurs twice; the newer one is taken."))
        newest[record.source] = record
    for source, record in newest.items():
        if source in earlier.gone:
            why = "It was imported before, and is now in the Trash or in another project."
            skipped.append(Skipped(record.label, why))
        elif source not in earlier.present:
            try:
                yield fit(record, skipped)
            except SoloError as error:
                skipped.append(Skipped(record.label, error.message))


def _with_sound_links(plan: Plan) -> Iterator[BundleTodo]:
    targets = {*plan.present, *(each.source for each in plan.scratchpads)}
    for todo in plan.todos:
        sound = tuple(link for link in todo.links if link.url or link.scratchpad in targets)
        lost = Skipped(f"A link of {todo.label}", "Its scratchpad is not in the import.")
        plan.skipped.extend(lost for link in todo.links if link not in sound)
        yield todo if sound == todo.links else replace(todo, links=sound)


def _with_free_keys(db: Db, project_id: int, plan: Plan) -> Iterator[BundleScratchpad]:
    sql = "SELECT key FROM scratchpads WHERE project_id = ? AND key NOTNULL AND deleted_at ISNULL"
    taken = set(db.column(sql, (project_id,)))
    for scratchpad in plan.scratchpads:
        try:
            key = scratchpad.key and clean_key(scratchpad.key)
            if key in taken:
                raise SoloError("in_use", "Another note has it.")
        except SoloError as error:
            why = f"{error.message} The text comes in as a scratchpad."
            plan.skipped.append(Skipped(f"The key of {scratchpad.label}", why))
            key = ""
        taken |= {key} - {""}
        yield replace(scratchpad, key=key, name=key or scratchpad.name)


def _ties(db: Db, project_id: int, bundle: Bundle, plan: Plan, earlier: _Earlier) -> list[Tie]:
    nodes: dict[str, Node] = {**earlier.present, **{t.source: t.source for t in plan.todos}}
    todos = [*plan.todos, *(todo for todo in bundle.todos if todo.source in plan.present)]
    labels = {todo.source: todo.label for todo in bundle.todos}
    return plan_ties(db, project_id, todos, nodes, labels, plan.skipped)
