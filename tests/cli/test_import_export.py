from solo_desktop.core.projects.registry import list_projects
from tests.exchange.sample_files import BACKLOG, beads_file, issue, write

ADDS = (
    "9 todos, 3 scratchpads, 3 comments and 6 blockers from Backlog.md. That includes 2 subtasks."
)


def test_a_dry_run_lists_everything_and_changes_nothing(solo, store):
    lines = solo("import", BACKLOG, "--dry-run").out.splitlines()
    assert lines[0] == "Todo: Choose the station file format (TASK-1)"
    assert "Skipped archive/tasks/task-7 - Try-a-Fortran-core.md: It is archived." in lines
    assert lines[-1] == f"Would import {ADDS}"
    assert list_projects(store) == []


def test_a_project_goes_out_and_into_another_once(solo, tmp_path):
    assert solo("import", BACKLOG).out.endswith(f"Imported {ADDS}\n")
    out, other = tmp_path / "out", tmp_path / "other"
    other.mkdir()
    assert solo("export", out).out == f"Exported 9 todos and 3 scratchpads to {out.resolve()}\n"
    first, second = (solo("import", out, "--project", other, "--json").json for _ in range(2))
    assert (first["added"]["blockers"], first["already_there"]) == (6, 0)
    assert (sum(second["added"].values()), second["already_there"]) == (0, 12)


def test_one_broken_record_stops_the_whole_import(solo, store, tmp_path):
    ran = solo("import", beads_file(tmp_path, issue("a"), issue("b", title=None)))
    assert (ran.code, "issues.jsonl: Line 2 has no title" in ran.err) == (1, True)
    assert list_projects(store) == []


def test_a_folder_that_is_no_project_exports_nothing(solo, tmp_path):
    assert solo("export", tmp_path / "out", "--json").json["error"] == "no_project"
    assert not (tmp_path / "out").exists()


def test_progress_is_shown_on_a_terminal_and_wiped(solo, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    err = solo("import", BACKLOG).err
    assert err.startswith("\rAdding 1 of 12")
    assert err.endswith(" \r")


def test_a_file_of_task_boxes_says_how_to_get_todos_and_then_gives_them(solo, tmp_path):
    path = write(tmp_path / "TODO.md", "- [ ] One\n  - [x] Two\n")
    assert "2 tasks with a box. To get a todo for each" in solo("import", path).out
    assert "--as-todos" in solo("import", path, "--json").json["hint"]
    said = solo("import", path, "--as-todos").out
    assert said.startswith("Imported 2 todos and 2 links from Markdown. That includes 1 subtask.")
    assert "Markdown only" in solo("import", beads_file(tmp_path, issue("a")), "--as-todos").err
    assert "no task boxes" in solo("import", write(path, "Text"), "--as-todos").err
