import json
import shutil
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_desktop.core import limits
from solo_desktop.core.bundles.cycles import closing_cycles
from solo_desktop.core.bundles.dumping import dump_project
from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.bundles.planning import plan_import
from solo_desktop.core.scratchpads.loading import list_scratchpads
from solo_desktop.core.scratchpads.notes import read_note, write_note
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import remove_blocker, update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.removing import delete_todo
from solo_desktop.core.undo.undoing import recording, undo_events
from solo_desktop.errors import SoloError
from solo_desktop.exchange.formats import read_bundle
from solo_desktop.exchange.summary import counts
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
    todos,
    write,
)

UPDATED = {"ours": "2025-01-01", "theirs": "2026-01-01"}
REAL_BEADS = Path(__file__).parents[3] / "shared/peers/exports/beads-real/issues.jsonl"


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        (BACKLOG, {"todos": 9, "scratchpads": 3, "comments": 3, "blockers": 6, "subtasks": 2}),
        (BEADS, {"todos": 8, "scratchpads": 1, "comments": 3, "blockers": 5, "subtasks": 2}),
        (TASK_MASTER, {"todos": 13, "scratchpads": 0, "comments": 0, "blockers": 9, "subtasks": 4}),
        (REAL_BEADS, {"todos": 39, "scratchpads": 0, "comments": 0, "blockers": 22, "subtasks": 0}),
    ],
    ids=["backlog", "beads", "task-master", "real-beads"],
)
def test_an_import_adds_what_its_preview_said_and_a_second_adds_nothing(person, sample, expected):
    if not sample.exists():
        pytest.skip("the public Beads sample is not beside this checkout")
    preview = plan_import(person, read_bundle(sample))
    assert not todos(person)
    assert run_import(person, sample) == preview
    stored = dump_project(person)
    assert counts(preview) == expected | {"links": 0}
    assert expected == {
        "todos": len(stored.todos),
        "scratchpads": len(stored.scratchpads),
        "comments": sum(len(todo.comments) for todo in stored.todos),
        "subtasks": sum(bool(todo.parent) for todo in stored.todos),
        "blockers": sum(len(todo.blockers) for todo in stored.todos),
    }
    assert len(run_import(person, sample).present) == expected["todos"] + expected["scratchpads"]
    assert dump_project(person) == stored


def test_imported_todos_are_blocked_ready_and_found_like_any_other(person):
    run_import(person, BACKLOG)
    assert set(todos(person, ready=True)) == {"Handle missing readings", "Write the user guide"}
    parent = todos(person)["Parse station files"]
    assert {get_todo(person, each).title for each in get_todo(person, parent.id).child_ids} == {
        *("Handle missing readings", "Report the bad line number")
    }
    assert list(todos(person, query="cadiz")) == ["Predict high water: Saint-Malo, Cádiz & 東京"]


def test_a_subtask_that_waits_on_its_parent_keeps_the_parent(person, tmp_path):
    plan = run_import(person, beads_file(tmp_path, issue("p"), issue("s", "p", parent="p")))
    assert plan.skipped == [("s waiting on p", "It would make a cycle.")]
    assert list(todos(person, is_blocked=True)) == ["p"]


def test_a_subtask_waits_while_its_parent_does(person, tmp_path):
    issues = issue("child", parent="epic"), issue("epic", "first"), issue("first")
    assert run_import(person, beads_file(tmp_path, *issues)).skipped == []
    assert list(todos(person, ready=True)) == ["first"]


def test_parents_in_a_circle_or_nested_too_deep_are_reported(person, tmp_path):
    chain = [issue(f"n{level}", parent=level and f"n{level - 1}") for level in range(7)]
    circle = issue("x", parent="y"), issue("y", parent="x")
    plan = run_import(person, beads_file(tmp_path, *reversed(chain), *circle))
    assert {each.what: each.why.split()[-1] for each in plan.skipped} == {
        "y as a subtask of x": "cycle.",
        "n5 as a subtask of n4": "family.",
        "n6 as a subtask of n5": "family.",
    }
    rows = todos(person)
    assert {rows[name].parent_id for name in ("n4", "n5", "n6")} == {rows["n3"].id}


def test_a_later_import_adds_only_what_is_new_and_respects_changes_made_here(person, tmp_path):
    first = [issue("a"), issue("b", "a"), issue("gone")]
    run_import(person, beads_file(tmp_path, *first))
    rows = todos(person)
    remove_blocker(person, rows["b"].id, rows["a"].id)
    delete_todo(person, rows["gone"].id, expected_revision=1)
    later = beads_file(tmp_path, *first, issue("c", "b", "nowhere", parent="a"))
    plan = run_import(person, later)
    assert [each.what for each in plan.skipped] == ["gone", "c waiting on nowhere"]
    waiting = {title: row.waiting_on for title, row in todos(person).items()}
    assert waiting == {"a": (), "b": (), "c": (rows["b"].id,)}
    assert todos(person)["c"].parent_id == rows["a"].id


def test_two_files_that_both_count_from_one_are_both_imported(person, tmp_path):
    for title in ("web", "mobile"):
        document = json.dumps({"tasks": [{"id": 1, "title": title}]})
        run_import(person, write(tmp_path / "tasks.json", document))
    assert set(todos(person)) == {"web", "mobile"}


def test_of_a_record_that_occurs_twice_the_newer_is_taken(person, tmp_path):
    new, old = (
        issue("a", title=year, created_at="2020-01-01", updated_at=f"{year}-01-01")
        for year in ("2026", "2025")
    )
    assert len(run_import(person, beads_file(tmp_path, new, old)).skipped) == 1
    assert list(todos(person)) == ["2026"]


def beads_of(folder, titles):
    issues = [issue("7", title=each, updated_at=UPDATED[each]) for each in titles]
    return beads_file(folder, *issues, issue("later", "7"))


def backlog_of(folder, titles):
    shutil.rmtree(folder / "backlog", ignore_errors=True)
    for each in titles:
        dates = "created_date: 2020-01-01", f"updated_date: {UPDATED[each]}"
        backlog_task(folder, "task-7", *dates, title=each)
    return backlog_task(folder, "task-8", "dependencies: [task-7]", title="later")


@pytest.mark.parametrize("first", [["ours"], ["theirs"], ["ours", "theirs"]], ids=" ".join)
@pytest.mark.parametrize("files_of", [beads_of, backlog_of])
def test_two_tasks_with_one_id_both_arrive_once(person, tmp_path, files_of, first):
    run_import(person, files_of(tmp_path, first))
    run_import(person, files_of(tmp_path, ["ours", "theirs"]))
    assert sorted(todo.title for todo in dump_project(person).todos) == ["later", "ours", "theirs"]
    rows = todos(person)
    assert set(rows["later"].waiting_on) == {rows["ours"].id, rows["theirs"].id}
    update_todo(person, rows["ours"].id, title="renamed here", expected_revision=1)
    assert not run_import(person, files_of(tmp_path, ["theirs", "ours"])).adds_anything


def test_two_task_master_tasks_with_one_id_keep_their_own_subtasks(person, tmp_path):
    tasks = [task(1, title=title, subtasks=[task(1, title="Test it")]) for title in "ab"]
    run_import(person, task_master_file(tmp_path, *tasks))
    assert [todos(person)[title].subtask_count for title in "ab"] == [1, 1]


@pytest.mark.parametrize(
    ("sample", "source"),
    [
        (BACKLOG, "backlog/1798170660.0:task-2.1"),
        (BACKLOG, "backlog/Store times in UTC:decision-1"),
        (BEADS, "beads:tide-b2k.1"),
        (BEADS, "beads/memory:units"),
        (TASK_MASTER, "task-master/master/Read the header:2.1"),
    ],
    ids=range(5),
)
def test_records_keep_the_sources_that_earlier_releases_stored(sample, source):
    bundle = read_bundle(sample)
    assert source in [each.source for each in (*bundle.todos, *bundle.scratchpads)]


def test_an_edited_markdown_file_comes_in_beside_the_old_text(person, tmp_path):
    for text in ("# Plan\none", "# Plan\none", "# Plan\ntwo"):
        run_import(person, write(tmp_path / "plan.md", text))
    assert list_scratchpads(person).total == 2


def test_what_is_over_a_limit_is_reported_and_the_rest_comes_in(person, tmp_path):
    long = issue("long", title="t" * 600, labels=["x" * 65, *map(str, range(33))])
    huge = issue("huge", description="x" * (limits.BODY + 1))
    quiet = issue("quiet", "huge", comments=[{"text": " "}, {"text": "kept"}])
    plan = run_import(person, beads_file(tmp_path, long, huge, quiet))
    assert [each.what for each in plan.skipped] == [
        *("A tag of long", "A tag of long", "huge", "A comment on quiet", "quiet waiting on huge")
    ]
    stored = dump_project(person).todos
    assert (len(stored[0].title), len(stored[0].tags)) == (limits.TITLE, limits.TAGS)
    assert stored[0].body.startswith("t" * 600)
    assert [comment.body for comment in stored[1].comments] == ["kept"]


def test_a_note_whose_key_is_taken_comes_in_as_a_scratchpad(person):
    write_note(person, "units", "mine")
    assert run_import(person, BEADS).skipped[-1].what == "The key of Memory units"
    assert read_note(person, "units").content == "mine"
    assert list_scratchpads(person, query="metres").total == 1


def test_an_import_that_stops_halfway_leaves_nothing(person):
    def stop_late(done, total):
        if done == total:
            raise SoloError("storage", "The disk is full.")

    with pytest.raises(SoloError):
        load_bundle(person, read_bundle(BACKLOG), stop_late)
    assert dump_project(person)[1:] == ([], [], [], [])
    create_todo(person, NewTodo("Found afterwards"))
    assert len(run_import(person, BACKLOG).todos) == 9
    assert list(todos(person, query="afterwards")) == ["Found afterwards"]


@pytest.mark.parametrize("step", [1, -1])
def test_only_the_last_link_of_a_very_long_cycle_is_refused(step):
    cycle = {number: [(number, (number + step) % 10_000)] for number in range(10_000)}
    assert closing_cycles([], cycle) == {9_999}


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), unique=True))
def test_blockers_are_refused_exactly_where_they_would_close_a_cycle(edges):
    def has_cycle(chosen):
        graph = {todo: [b for a, b in chosen if a == todo] for todo in range(6)}
        try:
            TopologicalSorter(graph).prepare()
        except ValueError:
            return True
        return False

    kept = []
    for edge in edges:
        kept += [] if has_cycle([*kept, edge]) else [edge]
    standing = kept[: len(kept) // 2]
    wanted = {edge: [edge] for edge in edges if edge not in standing}
    assert closing_cycles(standing, wanted) == set(edges) - set(kept)


@pytest.mark.parametrize("sample", [BACKLOG, BEADS, TASK_MASTER], ids=lambda path: path.name)
def test_an_import_can_be_undone_and_redone_whole(person, sample):
    with recording(person.store) as event_ids:
        run_import(person, sample)
    ties = [(todo.blockers, todo.parent) for todo in dump_project(person).todos]
    undone = undo_events(person, event_ids)
    assert (undone.kept, dump_project(person)[1:]) == ([], ([], [], [], []))
    assert undo_events(person, undone.event_ids).kept == []
    assert [(todo.blockers, todo.parent) for todo in dump_project(person).todos] == ties
