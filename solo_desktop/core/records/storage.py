"""Between described records and their rows."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from solo_desktop.core.history.events import Changes, differences
from solo_desktop.core.records.fields import MemberTable, fields_of
from solo_desktop.store.sqlite import Db, each


def read_fields(
    db: Db, record_type: type, table: str, ids: Iterable[int], condition: str
) -> dict[int, dict[str, Any]]:
    """The fields of each record that meets `condition`, by id and in the order of `ids`."""
    described = fields_of(record_type)
    columns = (
        f"{each.sql or name} AS {name}" for name, each in described.items() if not each.table
    )
    # Starting from the list keeps its order. `id IN` would first sort it into a table.
    rows = db.records(
        f"SELECT {', '.join(columns)} FROM (SELECT value AS wanted FROM json_each(?)) "
        f"CROSS JOIN {table} ON id = wanted WHERE {condition}",
        (each(ids),),
    )
    found = {row["id"]: row for row in rows}
    for name, field in described.items() if found else ():
        if field.table:
            members = _read_members(db, field.table, found)
            for record_id, row in found.items():
                row[name] = tuple(members.get(record_id, ()))
        elif convert := field.type.from_column:
            for row in rows:
                if row[name] is not None:
                    row[name] = convert(row[name])
    return found


def changes_between(before: object, after: object) -> dict[str, list[Any]]:
    """What an event records of a change, apart from the long text."""
    described = fields_of(type(before))
    recorded = [name for name, each in described.items() if each.role not in ("text", "automatic")]
    sets = [name for name in recorded if described[name].role == "set"]
    return differences(before, {name: getattr(after, name) for name in recorded}, sets)


def columns_of(record: object, only: Container[str] | None = None) -> dict[str, object]:
    """The stored fields as column values: all of them, or `only` those of these names."""
    columns = {}
    for name, field in fields_of(type(record)).items():
        if field.is_written_to_a_column and (only is None or name in only):
            value = getattr(record, name)
            columns[name] = None if value is None else field.type.to_column(value)
    return columns


def remove_members(db: Db, record_type: type, record_id: int, changes: Changes) -> None:
    for table, (removed, _) in _changed_tables(record_type, changes):
        same = " AND ".join(f"{column} IS ?" for column in (table.owner, *table.columns))
        db.executemany(f"DELETE FROM {table.name} WHERE {same}", _rows(record_id, removed))


def add_members(db: Db, record_type: type, record_id: int, changes: Changes) -> None:
    for table, (_, added) in _changed_tables(record_type, changes):
        columns = (table.owner, *table.columns)
        marks = ", ".join("?" for _ in columns)
        sql = f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES ({marks})"
        db.executemany(sql, _rows(record_id, added))


def _read_members(db: Db, table: MemberTable, ids: Iterable[int]) -> Mapping[int, list[object]]:
    by_owner: dict[int, list[object]] = {}
    for owner_id, *values in db.execute(
        f"SELECT {table.owner}, {', '.join(table.columns)} "
        f"FROM json_each(?) CROSS JOIN {table.name} ON {table.owner} = value "
        f"WHERE {table.visible} ORDER BY {table.name}.{table.order}",
        (each(ids),),
    ):
        by_owner.setdefault(owner_id, []).append(table.make(*values))
    return by_owner


def _changed_tables(record_type: type, changes: Changes) -> list[tuple[MemberTable, Sequence[Any]]]:
    described = fields_of(record_type).items()
    return [
        (each.table, changes[name]) for name, each in described if each.table and name in changes
    ]


def _rows(record_id: int, members: Iterable[object]) -> list[tuple[object, ...]]:
    return [(record_id, *(each if isinstance(each, tuple) else [each])) for each in members]
