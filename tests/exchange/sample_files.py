"""Made-up projects, as Backlog.md 1.52 and Task Master 0.43 wrote them, and one in Beads' form."""

import json
from pathlib import Path

from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.bundles.model import id_in
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.exchange.formats import read_bundle

SAMPLES = Path(__file__).parent / "samples"
BACKLOG, BEADS, TASK_MASTER = SAMPLES / "backlog", SAMPLES / "issues.jsonl", SAMPLES / "tasks.json"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def issue(name, *blockers, parent=None, **fields):
    edges = [{"depends_on_id": other, "type": "blocks"} for other in blockers]
    edges += [{"depends_on_id": parent, "type": "parent-child"}] if parent else []
    return {"id": name, "title": name, "dependencies": edges, **fields}


def beads_file(folder, *issues):
    return write(folder / "issues.jsonl", "".join(json.dumps(each) + "\n" for each in issues))


def task(number, *dependencies, **fields):
    return {"id": number, "title": f"t{number}", "dependencies": dependencies, **fields}


def task_master_file(folder, *tasks):
    return write(folder / "tasks.json", json.dumps({"master": {"tasks": tasks}}))


def backlog_task(folder, label, *fields, title=None, body="", at="backlog/tasks"):
    """Its title is its id unless one is given. Returns Backlog.md's folder."""
    lines = ["---", f"id: {label}", f"title: {title or label}", *fields, "---", body]
    name = f"{label.lower()} - {len(list((folder / at).glob('*')))}.md"
    return write(folder / at / name, "\n".join(lines)).parents[1]


def by_label(bundle):
    return {todo.label: todo for todo in bundle.todos}


def waits(bundle):
    return {f"{id_in(t.source)}>{id_in(other)}" for t in bundle.todos for other in t.blockers}


def run_import(person, path, **options):
    return load_bundle(person, read_bundle(path, **options))


def todos(person, **wanted):
    return {row.title: row for row in list_todos(person, TodoFilter(**wanted), limit=None).items}
