"""What is ready after an import, by the rules of the tool that the file came from."""

import json

import pytest

from solo_desktop.core.times import iso
from solo_desktop.core.todos.loading import get_todo
from tests.exchange.sample_files import beads_file, issue, run_import, task, task_master_file, todos

PAST, FUTURE = "2001-01-01T00:00:00Z", "2900-01-01T00:00:00Z"


def edge(name, kind, other, **options):
    metadata = json.dumps(options)
    return issue(name, dependencies=[{"type": kind, "depends_on_id": other, "metadata": metadata}])


@pytest.mark.parametrize(
    ("fields", "is_ready", "frees_its_child"),
    [
        ({}, True, True),
        ({"status": "deferred"}, False, False),
        ({"defer_until": FUTURE}, False, False),
        ({"defer_until": "9999-12-31T00:00:00Z"}, False, False),
        ({"status": "deferred", "defer_until": FUTURE}, False, False),
        ({"status": "deferred", "defer_until": PAST}, True, True),
        ({"status": "blocked"}, False, True),
        ({"status": "blocked", "defer_until": PAST}, False, True),
        ({"status": "pinned"}, False, True),
        ({"status": "awaiting_design"}, False, True),
        ({"pinned": True}, False, True),
        ({"ephemeral": True}, False, True),
        ({"issue_type": "molecule"}, False, True),
        ({"issue_type": "gate"}, False, True),
    ],
    ids=repr,
)
def test_a_beads_issue_and_its_child_are_ready_as_in_beads(
    person, tmp_path, fields, is_ready, frees_its_child
):
    issues = issue("alone", **fields), issue("epic", **fields), issue("child", parent="epic")
    run_import(person, beads_file(tmp_path, *issues))
    ready = {title: row.is_ready for title, row in todos(person).items()}
    assert ready == {"alone": is_ready, "epic": False, "child": frees_its_child}


def test_a_deferred_issue_keeps_its_date_and_wakes_then(person, tmp_path):
    run_import(person, beads_file(tmp_path, issue("a", status="deferred", defer_until=FUTURE)))
    row = todos(person)["a"]
    assert (row.status, iso(row.not_before)) == ("open", FUTURE)


def test_only_the_edges_that_block_in_beads_block_here(person, tmp_path):
    issues = [
        issue("pin", status="pinned"),
        issue("fan"),
        issue("left", parent="fan", status="closed"),
        issue("right", parent="fan", status="in_progress"),
        issue("after a pin", "pin"),
        issue("after a deleted one", "gone"),
        edge("after any child", "waits-for", "fan", gate="any-children"),
        edge("after no children", "waits-for", "right"),
        edge("after all children", "waits-for", "fan"),
        edge("after the issue too", "waits-for", "right", also_blocks=True),
        edge("after a condition", "conditional-blocks", "right"),
    ]
    run_import(person, beads_file(tmp_path, *issues))
    assert set(todos(person, ready=True)) == {
        *("after a pin", "after a deleted one", "after any child", "after no children")
    }


def test_older_beads_issues_are_picked_first_and_the_highest_priority_is_named(person, tmp_path):
    ranks = {"c": (1, "2027"), "b": (1, "2026"), "a": (0, "2025")}
    issues = [issue(n, priority=p, created_at=f"{year}-01-01") for n, (p, year) in ranks.items()]
    plan = run_import(person, beads_file(tmp_path, *issues))
    assert list(todos(person, ready=True)) == ["a", "b", "c"]
    assert [todo.body for todo in plan.todos[:2]] == ["Beads: a · Priority: P0", "Beads: b"]


def test_a_duplicate_and_a_discovery_keep_the_issues_that_they_name(person, tmp_path):
    copy = edge("copy", "duplicates", "a") | {"status": "closed"}
    run_import(person, beads_file(tmp_path, issue("a"), copy, edge("b", "discovered-from", "a")))
    rows = todos(person)
    assert rows["copy"].not_done == f"duplicate of #{rows['a'].id}"
    assert get_todo(person, rows["b"].id).discovered_from_id == rows["a"].id


def test_task_master_tasks_are_ready_as_in_task_master(person, tmp_path):
    def with_subtask(number, *dependencies, **fields):
        return task(number, *dependencies, subtasks=[task(1, title=f"in t{number}")], **fields)

    tasks = [
        task(1),
        with_subtask(2, 1),
        with_subtask(3, status="blocked"),
        with_subtask(4, status="done"),
        with_subtask(5, status="cancelled"),
        with_subtask(6, status="in-progress"),
        task(7, 5),
        task(8, 99),
        task(9, status="someone's own"),
    ]
    run_import(person, task_master_file(tmp_path, *tasks))
    assert list(todos(person, ready=True)) == ["t1", "in t6", "t7"]
    rows = todos(person)
    assert rows["t5"].not_done == rows["in t5"].not_done == "not planned"
    assert (rows["t8"].status, rows["t8"].tags) == ("backlog", ("missing-blocker",))
