"""Every field, record and file is mapped, kept in a body, or reported."""

import itertools
import json
import shutil

import pytest

from solo_desktop.core import limits
from solo_desktop.core.bundles.dumping import dump_project
from solo_desktop.exchange.export_file import FILE_NAME
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.formats import read_bundle
from tests.exchange.sample_files import (
    BACKLOG,
    BEADS,
    TASK_MASTER,
    backlog_task,
    beads_file,
    issue,
    run_import,
    task,
    task_master_file,
    write,
)


class Marks:
    """Adds a new field to every object, and finds those that an import gave no account of."""

    def __init__(self):
        self._numbers = itertools.count()
        self.added = {}

    def field(self):
        number = next(self._numbers)
        self.added[f"odd{number}x"] = f"value{number}x"
        return f"odd{number}x", f"value{number}x"

    def everywhere(self, value):
        """An object that is kept or reported as a whole accounts for what is inside it."""
        if isinstance(value, list):
            return [self.everywhere(item) for item in value]
        if not isinstance(value, dict):
            return value
        whole = ("metadata", "files")
        inner = {n: item if n in whole else self.everywhere(item) for n, item in value.items()}
        return inner | dict([self.field()])

    def lost(self, person, path):
        report = str(run_import(person, path).skipped)
        stored = dump_project(person)
        texts = str([t.body for t in stored.todos] + [pad.content for pad in stored.scratchpads])
        return [n for n, value in self.added.items() if value not in texts and n not in report]


def test_an_unknown_field_anywhere_in_a_beads_file_is_accounted_for(person, tmp_path):
    marks, lines = Marks(), BEADS.read_text(encoding="utf-8").splitlines()
    path = beads_file(tmp_path, *(marks.everywhere(json.loads(line)) for line in lines))
    assert (len(marks.added), marks.lost(person, path)) == (21, [])


def test_an_unknown_field_anywhere_in_a_task_master_file_is_accounted_for(person, tmp_path):
    marks = Marks()
    document = marks.everywhere(json.loads(TASK_MASTER.read_text(encoding="utf-8")))
    path = write(tmp_path / "tasks.json", json.dumps(document))
    assert (len(marks.added), marks.lost(person, path)) == (16, [])


def test_an_unknown_field_anywhere_in_our_own_export_is_reported(person, other_project, tmp_path):
    run_import(other_project, BACKLOG)
    marks, path = Marks(), export_project(other_project, tmp_path / "out").path / FILE_NAME
    write(path, json.dumps(marks.everywhere(json.loads(path.read_text(encoding="utf-8")))))
    assert (len(marks.added), marks.lost(person, path)) == (16, [])


def test_an_unknown_field_or_file_anywhere_in_a_backlog_is_accounted_for(person, tmp_path):
    marks, folder = Marks(), shutil.copytree(BACKLOG, tmp_path / "backlog")
    for file in [each for each in folder.rglob("*.*") if "archive" not in each.parts]:
        first, rest = file.read_text(encoding="utf-8").split("\n", 1)
        write(file, "\n".join([first, ": ".join(marks.field()), rest]))
    for place in ("{}.md", "tasks/{}.png", "tasks/{}.md", "assets/{}.md", "docs/{}.txt"):
        write(folder / place.format(marks.field()[0]), "text")
    assert (len(marks.added), marks.lost(person, folder)) == (19, [])


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        ("Totals match", "Task Master: 1.1 · Acceptance criteria: Totals match"),
        ("One\nTwo", "## Acceptance criteria\n\nOne\nTwo\n\nTask Master: 1.1"),
        (["One", "Two"], "## Acceptance criteria\n\n- One\n- Two\n\nTask Master: 1.1"),
        (False, "Task Master: 1.1 · Acceptance criteria: false"),
        ({"é": 0}, '## Acceptance criteria\n\n```json\n{\n  "é": 0\n}\n```\n\nTask Master: 1.1'),
    ],
    ids=range(5),
)
def test_a_task_s_own_unknown_field_is_kept_in_its_body(tmp_path, value, kept):
    path = task_master_file(tmp_path, task(1, subtasks=[task(1, acceptanceCriteria=value)]))
    bundle = read_bundle(path)
    assert (bundle.todos[1].body, bundle.skipped) == (kept, [])


def test_a_field_that_the_body_has_no_room_for_is_reported_and_the_todo_comes_in(person, tmp_path):
    huge = issue("a", log="x" * limits.BODY, owner="ann")
    plan = run_import(person, beads_file(tmp_path, huge))
    assert plan.skipped == [("Fields of Beads' records", "These have no place here: log.")]
    assert plan.todos[0].body == "Beads: a · Owner: ann"


def test_yaml_aliases_cannot_blow_a_small_file_up(tmp_path):
    fields = [f"n{n}: &n{n} [{', '.join([f'*n{n - 1}' if n else 'x'] * 9)}]" for n in range(12)]
    bundle = read_bundle(backlog_task(tmp_path, "task-1", *fields))
    assert bundle.skipped[0].why.endswith("n10, n11.")


def test_what_a_backlog_has_twice_or_has_no_use_for_is_reported(tmp_path):
    backlog_task(tmp_path, "m-1", at="backlog/milestones")
    backlog_task(tmp_path, "m-2", body="Ship by May", at="backlog/milestones")
    bundle = read_bundle(backlog_task(tmp_path, "task-1", "milestone: m-1", "milestone: m-2"))
    assert [each.what for each in bundle.skipped] == [
        "An earlier milestone in tasks/task-1 - 0.md",
        "milestones/m-1 - 0.md",
        "The text of milestones/m-2 - 1.md",
    ]
