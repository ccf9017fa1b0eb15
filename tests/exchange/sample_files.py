"""Made-up projects, as Backlog.md 1.52 and Task Master 0.43 wrote them, and one in Beads' form."""

import json
from pathlib import Path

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
