from collections import Counter

import pytest

from solo_desktop.core.times import iso
from solo_desktop.exchange.formats import read_bundle
from tests.exchange.sample_files import BACKLOG, backlog_task, by_label, waits, write


def test_a_backlog_folder_gives_its_tasks_documents_and_decisions():
    bundle = read_bundle(BACKLOG)
    statuses = Counter(todo.status for todo in bundle.todos)
    assert statuses == {"completed": 2, "in_progress": 1, "open": 5, "backlog": 1}
    assert {each.replace("task-", "") for each in waits(bundle)} == {
        *("2>1", "3>2", "4>2", "4>3", "5>1", "2.2>2.1")
    }
    assert [each.name for each in bundle.scratchpads] == [
        *("Design notes", "Release checklist", "Store times in UTC")
    ]
    assert [each.what for each in bundle.skipped] == [
        *("archive/tasks/task-7 - Try-a-Fortran-core.md", "Fields of config.yml")
    ]


def test_a_backlog_task_keeps_its_text_comments_and_facts():
    todos = by_label(read_bundle(BACKLOG))
    todo = todos["TASK-2"]
    assert todo.body.startswith("Read one station per file.\n\n```python\n## not a heading\n")
    assert "- [ ] #2 Accepts CRLF endings" in todo.body
    assert todo.body.endswith("finished.\n\nBacklog.md: TASK-2 · Assignee: @mira")
    assert "<!--" not in todo.body
    assert (todo.priority, todo.tags) == ("high", ("parser", "backend", "First release"))
    assert iso(todo.created_at) == "2026-12-25T03:51:00Z"
    assert [comment[:2] for comment in (*todo.comments, *todos["TASK-4"].comments)] == [
        ("Are heights in metres or feet?", "@mira"),
        ("Metres.\n\nOlder files use feet, so check the header.", "@oskar"),
        ("Waiting for real predictions.", "Backlog.md"),
    ]
    assert todos["TASK-2.1"].parent == todo.source


def test_a_backlog_task_written_by_hand_is_understood(tmp_path):
    fields = "assignee: [@ann, @bo]", "reporter: @cy", "status: QA", "dependencies: [1]"
    comment = "<!-- COMMENTS:BEGIN -->\nauthor: x\n---\nabove\n\n---\nbelow\n---\n"
    (todo,) = read_bundle(
        backlog_task(tmp_path, "task-1", *fields, title="1.10", body=comment)
    ).todos
    assert (todo.title, todo.status, todo.tags, todo.author) == ("1.10", "open", ("qa",), "@cy")
    assert todo.blockers == (todo.source,)
    assert todo.body.endswith("Assignee: @ann, @bo")
    assert [each.body for each in todo.comments] == ["above\n\n---\nbelow"]


@pytest.mark.parametrize("given", [".", "planning/work"])
def test_the_configuration_says_where_tasks_are_and_which_status_is_the_last(tmp_path, given):
    settings = "statuses: [Todo, Doing, Shipped]\nbacklog_directory: planning/work/"
    write(tmp_path / "repo/backlog.config.yml", settings)
    for number, status in enumerate(["Todo", "Doing", "shipped"], 1):
        at = "repo/planning/work/tasks"
        backlog_task(tmp_path, f"task-{number}", f"status: {status}", at=at)
    bundle = read_bundle(tmp_path / "repo" / given)
    assert [todo.status for todo in bundle.todos] == ["open", "in_progress", "completed"]
    assert (bundle.scratchpads, bundle.skipped) == ([], [])


@pytest.mark.parametrize(("last", "status"), [("Live", "completed"), ("Blocked", "backlog")])
def test_the_last_status_means_finished_unless_it_plainly_does_not(tmp_path, last, status):
    write(tmp_path / "backlog/config.yml", f"statuses:\n  - Done\n  - {last}\n")
    (todo,) = read_bundle(backlog_task(tmp_path, "task-1", f"status: {last}")).todos
    assert (todo.status, todo.tags) == (status, (last.lower(),))


def test_a_task_is_found_by_its_number_after_the_prefix_has_changed(tmp_path):
    backlog_task(tmp_path, "DRAFT-1", at="backlog/drafts")
    backlog_task(tmp_path, "SHOP-1")
    backlog_task(tmp_path, "SHOP-1.1", "parent_task_id: task-1")
    bundle = read_bundle(backlog_task(tmp_path, "SHOP-2", "dependencies: [task-1, '01.1']"))
    assert waits(bundle) == {"shop-2>shop-1", "shop-2>shop-1.1"}
    assert by_label(bundle)["SHOP-1.1"].parent == by_label(bundle)["SHOP-1"].source


def test_tasks_come_in_the_order_of_the_board(tmp_path):
    for number, fields in {10: [], 9: [], 1: ["ordinal: 2000"], 2: ["ordinal: 500.5"]}.items():
        folder = backlog_task(tmp_path, f"task-{number}", *fields)
    assert list(by_label(read_bundle(folder))) == ["task-2", "task-1", "task-9", "task-10"]


def test_a_title_with_a_colon_and_a_date_that_could_mean_two_days_are_kept(tmp_path):
    fields = "labels: [cart]", "created_date: 01/02/26"
    (todo,) = read_bundle(backlog_task(tmp_path, "task-1", *fields, title="Cart: keep it")).todos
    assert (todo.title, todo.tags, todo.created_at) == ("Cart: keep it", ("cart",), None)
    assert todo.body.endswith("Created date: 01/02/26")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\nid: task-1\nlabels: [a\ntitle: a\n---\n", "not valid YAML at line 4"),
        ("---\nid: task-1\ntitle: a\n", "never closed"),
        ("---\nid: task-1\n---\n", "has no title"),
        ("---\nid: task-1\ntitle: a\nlabels: {a: b}\n---\n", "labels should be text"),
        ("Only text", "no front matter"),
        (b"Caf\xe9", "not valid UTF-8"),
    ],
    ids=range(6),
)
def test_a_broken_file_is_reported_and_what_waits_on_it_is_not_ready(tmp_path, text, cause):
    write(tmp_path / "backlog/tasks/task-1 - a.md", text)
    backlog_task(tmp_path, "task-2", "dependencies: [task-1]")
    bundle = read_bundle(backlog_task(tmp_path, "task-3"))
    assert [todo.status for todo in bundle.todos] == ["backlog", "open"]
    ((what, why),) = bundle.skipped
    assert (what, cause in why) == ("tasks/task-1 - a.md", True)
