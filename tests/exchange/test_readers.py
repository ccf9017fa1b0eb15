import json
import shutil
from collections import Counter
from contextlib import suppress

import pytest

from solo_desktop.errors import SoloError
from solo_desktop.exchange.formats import read_bundle
from tests.exchange.sample_files import (
    BACKLOG,
    BEADS,
    TASK_MASTER,
    beads_file,
    by_label,
    issue,
    waits,
    write,
)

SAVED_AS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "blank lines first": lambda text: f"\n \n{text}".encode(),
}


def refusal(path, **options):
    with pytest.raises(SoloError) as caught:
        read_bundle(path, **options)
    return caught.value.message


def test_beads_relations_that_do_not_block_are_named_and_not_made_blockers():
    bundle = read_bundle(BEADS)
    statuses = Counter(todo.status for todo in bundle.todos)
    assert statuses == {"completed": 1, "in_progress": 1, "open": 5, "backlog": 1}
    assert {each.replace("tide-", "") for each in waits(bundle)} == {
        *("b2k>a1f", "c3m>b2k", "d4p>b2k", "d4p>c3m", "b2k.2>b2k.1")
    }
    found = by_label(bundle)["tide-e5r"]
    assert found.discovered_from == "beads:tide-b2k"
    assert found.body.endswith("Related: tide-c3m")
    assert [(each.key, each.content) for each in bundle.scratchpads] == [
        ("units", "Store every height in metres.")
    ]


def test_beads_headers_and_deleted_issues_are_skipped_and_odd_values_kept(tmp_path):
    odd = issue("b", title="half \ud83d", priority="n/a", created_at="0001-01-01T00:00:00Z")
    bundle = read_bundle(beads_file(tmp_path, {"_schema": 1}, issue("a", status="tombstone"), odd))
    assert [each.what for each in bundle.skipped] == ["Line 1", "a"]
    assert [(t.title, t.tags, t.created_at) for t in bundle.todos] == [
        ("half \ufffd", ("priority:n/a",), None)
    ]


def test_beads_issues_in_one_list_read_like_lines(tmp_path):
    lines = BEADS.read_text(encoding="utf-8").strip().replace("\n", ",\n")
    assert read_bundle(write(tmp_path / "list.json", f"[{lines}]")) == read_bundle(BEADS)


def test_task_master_lists_keep_their_own_numbers():
    bundle = read_bundle(TASK_MASTER)
    todos = by_label(bundle)
    assert (len(todos), sum(len(todo.blockers) for todo in bundle.todos)) == (13, 9)
    assert todos["Task mobile 2"].blockers == (todos["Task mobile 1"].source,)
    assert todos["Task 4.1"].blockers == (todos["Task 2.1"].source,)
    assert [(todos[f"Task {n}"].status, todos[f"Task {n}"].tags) for n in (5, 6, 7)] == [
        ("backlog", ()),
        ("completed", ("cancelled",)),
        ("in_progress", ("review",)),
    ]


def test_in_an_old_task_master_file_a_subtask_s_bare_number_means_its_sibling(tmp_path):
    subtasks = [{"id": 1, "title": "a"}, {"id": 2, "title": "b", "dependencies": [1]}]
    document = {"tasks": [{"id": 1, "title": "t", "subtasks": subtasks}]}
    assert waits(read_bundle(write(tmp_path / "old.json", json.dumps(document)))) == {"1.2>1.1"}


def test_markdown_is_named_by_front_matter_then_heading_then_file(tmp_path):
    write(tmp_path / "notes/a.md", "---\ntitle: Front\ntags: [x, '#y']\n---\n# Heading\n")
    write(tmp_path / "notes/b.MD", "\ufeff# Plan\r\n## Goal")
    write(tmp_path / "notes/deep/c d.markdown", "text")
    write(tmp_path / "notes/old.md", b"Caf\xe9")
    for unwanted in (".git/x.md", "node_modules/x.md", "._a.md", "picture.png"):
        write(tmp_path / "notes" / unwanted, "no")
    bundle = read_bundle(tmp_path / "notes")
    named = [(each.name, each.tags) for each in bundle.scratchpads]
    assert named == [("Front", ("x", "y")), ("Plan", ()), ("c d", ())]
    assert bundle.scratchpads[1].content == "# Plan\n## Goal"
    assert [(what, why[:25]) for what, why in bundle.skipped] == [
        ("._a.md, .git, node_modules", "It belongs to another pro"),
        ("picture.png", "Only Markdown is read."),
        ("old.md", "Line 1 is not valid UTF-8"),
    ]
    assert (
        read_bundle(tmp_path / "notes/old.md", encoding="cp1252").scratchpads[0].content == "Café"
    )


def test_a_folder_is_read_as_git_sees_it_hidden_folders_included(tmp_path):
    write(tmp_path / "repo/.gitignore", "venv/\n*.txt\n!\n[z-a]\n/out\n")
    write(tmp_path / "repo/docs/.gitignore", "!kept.txt\n")
    write(tmp_path / "repo/env/pyvenv.cfg", "")
    wanted = [".kiro/specs/cart/design.md", "docs/kept.txt", "docs/out/a.md"]
    for name in (*wanted, "venv/lib/README.md", "env/README.md", "out/a.md", "docs/log.txt"):
        write(tmp_path / "repo" / name, name)
    bundle = read_bundle(tmp_path / "repo")
    assert [pad.label for pad in bundle.scratchpads] == wanted
    assert {each.what for each in bundle.skipped} == {
        *("out, venv, docs/log.txt", "env", ".gitignore, docs/.gitignore")
    }
    assert len(read_bundle(tmp_path / "repo/venv").scratchpads) == 1


def test_a_note_s_front_matter_is_read_as_it_was_meant_or_reported(tmp_path):
    write(tmp_path / "notes/a.md", "---\ntitle: Cart: keep items\ntags: [shop]\n---\n")
    write(tmp_path / "notes/b.md", "---\ntitle: Pay\ntags: [shop\n---\n")
    bundle = read_bundle(tmp_path / "notes")
    named = [(each.name, each.tags) for each in bundle.scratchpads]
    assert named == [("Cart: keep items", ("shop",)), ("b", ())]
    assert [each.what for each in bundle.skipped] == ["The front matter of b.md"]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("sample", [BACKLOG, BEADS, TASK_MASTER], ids=lambda path: path.name)
def test_files_as_people_save_them_read_like_clean_ones(tmp_path, sample, saved_as):
    for file in [sample] if sample.is_file() else sample.rglob("*.*"):
        data = SAVED_AS[saved_as](file.read_text(encoding="utf-8"))
        write(tmp_path / file.relative_to(sample.parent), data)
    assert read_bundle(tmp_path / sample.name) == read_bundle(sample)


def test_a_repository_is_searched_for_one_tool_s_data(tmp_path):
    write(tmp_path / "repo/README.md", "# Read me")
    write(tmp_path / "repo/.beads/issues.jsonl", BEADS.read_bytes())
    assert read_bundle(tmp_path / "repo").origin == "Beads"
    shutil.copytree(BACKLOG, tmp_path / "repo/backlog")
    assert "several tools" in refusal(tmp_path / "repo")
    assert read_bundle(tmp_path / "repo", "backlog").origin == "Backlog.md"
    assert read_bundle(tmp_path / "repo", "markdown").scratchpads[0].name == "Read me"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.jsonl",
            '{"id":"a","title":"a"}\n\n<<<<<<< HEAD\n',
            "Line 3, column 1 is not valid JSON",
        ),
        ("a.jsonl", '{"id":"a"}', "Line 1 has no title"),
        ("a.jsonl", '{"id":"a","title":"a","title":"b"}', "two values for 'title'"),
        ("a.jsonl", '{"id":"a","title":"a","closed_at":"01/02/2026"}', "not '01/02/2026'"),
        ("a.jsonl", "", "nothing to import"),
        ("a.json", "", "It is empty"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{\n"name": "a package"}', "not a Solo Desktop export"),
        ("a.json", '{"format": "solo-desktop", "version": 2}', "A newer Solo Desktop"),
        ("a.csv", "id,title", "cannot be imported"),
        ("a.md", "x" * 3_000_000, "larger than"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, text, cause):
    message = refusal(write(tmp_path / name, text))
    assert name in message
    assert cause in message


def test_a_beads_repository_says_how_to_export_its_database(tmp_path):
    repository = write(tmp_path / "repo/.beads/README.md", "# Beads").parents[1]
    (repository / ".beads/embeddeddolt").mkdir()
    assert "bd export" in refusal(repository)
    assert "bd export" in refusal(repository / ".beads")
    beads_file(repository / ".beads", issue("a"))
    assert "may be newer than this file. Run `bd export" in read_bundle(repository).skipped[0].why


def test_a_missing_path_says_what_can_be_imported(tmp_path):
    assert "no such file or folder. Give a Solo Desktop export" in refusal(tmp_path / "none")


@pytest.mark.parametrize("value", [None, True, -1, 1e308, "", [], [[1]], [{}], {"a": {}}], ids=repr)
def test_a_value_of_the_wrong_type_in_any_field_is_read_or_refused(tmp_path, value):
    record = json.loads(BEADS.read_text(encoding="utf-8").split("\n")[1])
    task = json.loads(TASK_MASTER.read_text(encoding="utf-8"))["master"]["tasks"][1]
    documents = [("a.jsonl", record | {name: value}) for name in record]
    documents += [("a.json", {"tasks": [task | {name: value}]}) for name in task]
    for name, document in documents:
        with suppress(SoloError):
            for todo in read_bundle(write(tmp_path / name, json.dumps(document))).todos:
                assert all(isinstance(text, str) for text in (todo.title, todo.body, *todo.tags))
