import subprocess
import sys

import pytest

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import list_projects, update_project
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.questions import ask


def titles(ran):
    return [todo["title"] for todo in ran.json["todos"]]


def test_todos_are_added_listed_shown_and_completed(solo):
    assert solo("todo", "add", "Design", "it") == (0, "Added #1 Design it\n", "")
    options = ("--after", "#1", "--tag", "db, API", "--priority", "High", "--body", "-")
    solo("todo", "add", "Build", *options, stdin=b"piped\r\nbody")
    assert solo("todo", "list").out == (
        "#1  Open  Design it\n#2  Open  Build  (high; waits on #1; +db +api)\n"
    )
    assert solo("todo", "show", 2).out.endswith("\n\npiped\nbody\n")
    assert (
        solo("todo", "done", 1, "--comment", "ok").out == "Completed #1 Design it\nUnblocked #2\n"
    )
    shown = solo("todo", "show", 1, "--json").json
    assert (shown["status"], shown["blocking_ids"]) == ("completed", [2])
    assert [(each["author"], each["body"]) for each in shown["comments"]] == [("You", "ok")]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ["free", "waiting"]),
        (["--all"], ["free", "waiting", "finished"]),
        (["--status", "done"], ["finished"]),
        (["--ready"], ["free"]),
        (["--blocked"], ["waiting"]),
        (["--tag", "x"], ["waiting"]),
        (["--assignee", "me"], ["free"]),
        (["AIT"], ["waiting"]),
    ],
)
def test_a_list_shows_unfinished_todos_unless_told_otherwise(solo, options, expected):
    solo("todo", "add", "free", "--assignee", "me")
    solo("todo", "add", "waiting", "--after", 1, "--tag", "x")
    solo("todo", "add", "finished", "--status", "completed")
    assert titles(solo("todo", "list", "--json", *options)) == expected


def test_a_list_that_is_cut_or_empty_says_so_beside_its_output(solo):
    solo("todo", "add", "a")
    solo("todo", "add", "b")
    assert solo("todo", "list", "--limit", 1).err.startswith("1 of 2 matching todos")
    assert solo("todo", "list", "zebra") == (0, "", "No matching todos.\n")


def test_completing_several_is_all_or_nothing_and_blockers_need_force(solo):
    for arguments in (["a"], ["b"], ["c", "--after", 2]):
        solo("todo", "add", *arguments)
    refused = solo("todo", "done", 1, 3, "--json")
    assert (refused.code, refused.json["error"]) == (1, "blocked")
    assert titles(solo("todo", "list", "--json")) == ["a", "b", "c"]
    assert solo("todo", "done", 1, 3, "--force").code == 0


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(["show", 9], 1), (["add", " "], 1), (["show", "9" * 30], 2), (["done", "x"], 2), ([], 2)],
)
def test_a_refusal_exits_with_1_and_wrong_usage_with_2(solo, arguments, code):
    ran = solo("todo", *arguments)
    assert (ran.code, ran.out) == (code, "")
    assert ran.err


def test_reading_registers_no_folder(solo, store):
    assert "not in a project yet" in solo("todo", "list").err
    assert list_projects(store) == []


def test_a_project_is_named_by_folder_name_or_id(solo, other_project, tmp_path):
    create_todo(other_project, NewTodo("Post"))
    for name in (tmp_path / "blog", "Blog", other_project.project_id):
        assert titles(solo("todo", "list", "--json", "--project", name)) == ["Post"]
    assert "one of these: blog (1)" in solo("todo", "add", "x", "--project", "blgo").err


def test_an_agent_s_shell_is_no_way_around_a_review(solo, person, connect, monkeypatch):
    update_project(person, review=True)
    create_todo(person, NewTodo("Build"))
    connect("worker", key="conversation").do(next_todo)
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "conversation")
    for _ in range(2):
        assert solo("todo", "done", 1).out == "Sent for review #1 Build\n"
    assert get_todo(person, 1).in_review


@pytest.mark.parametrize("as_json", [[], ["--json"]])
def test_stored_text_cannot_drive_the_terminal(solo, as_json):
    text = "evil\x1b]0;title\x07\x9b2J\u202e"
    runs = [
        ("todo", "add", text, "--body", text, "--tag", text),
        ("todo", "list"),
        ("todo", "done", 1, "--comment", text),
        ("todo", "show", 1),
        ("pad", "create", text, text),
        ("pad", "list"),
        ("pad", "show", 1),
        ("search", "evil"),
    ]
    for arguments in runs:
        out = solo(*arguments, *as_json).out
        assert "evil\\u001b" in out
        assert out.replace("\n", "").isprintable()
    assert solo("todo", "show", 1, "--json").json["body"] == text


def test_an_argument_that_is_not_utf_8_is_stored_with_a_replacement_mark(solo):
    assert solo("todo", "add", "caf\udce9").out == "Added #1 caf\ufffd\n"


def test_a_closed_pipe_ends_quietly_and_keeps_the_write(person, folder):
    command = [sys.executable, "-m", "solo_desktop", "todo", "add", "kept", "--body", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=folder, **pipes) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
    assert get_todo(person, 1).title == "kept"


def test_a_family_is_listed_under_its_parent_with_its_progress(solo):
    solo("todo", "add", "Checkout")
    solo("todo", "add", "Other")
    solo("todo", "add", "Cart", "--parent", 1)
    solo("todo", "add", "Pay", "--parent", 1, "--priority", "high")
    solo("todo", "add", "Mail", "--parent", 1, "--snooze", "2900-01-02")
    assert solo("todo", "done", 3, "--duplicate-of", 2).out == (
        "Completed #3 Cart (duplicate of #2)\n"
    )
    assert solo("todo", "list").out.splitlines() == [
        "#1  Open  Checkout  (1 of 3)",
        "#4  Open    Pay  (high)",
        "#5  Open    Mail  (snoozed until 2900-01-02 09:00)",
        "#2  Open  Other",
    ]
    assert "Pay  (high; part of #1)" in solo("todo", "list", "--parent", 1, "--ready").out
    assert "- Subtasks: #3 Cart; #4 Pay; #5 Mail" in solo("todo", "show", 1).out
    assert solo("todo", "add", "Later", "--snooze", "soon").code == 2
    solo("todo", "done", 1, "--not-planned")
    assert solo("todo", "show", 5, "--json").json["resolution"] == "not_planned"


def test_a_todo_is_edited_and_commented_on_and_its_holder_hears(solo, person, connect):
    agent = connect("ada")
    agent.do(next_todo, create_todo(person, NewTodo("Old", "Kept", tags=["a"])).id)
    edit = ("--title", "New", "--priority", "high", "--tag", "b", "--untag", "a")
    assert solo("todo", "edit", 1, *edit).out == "Changed #1 New\n"
    todo = get_todo(person, 1)
    assert (todo.body, todo.priority, todo.tags) == ("Kept", "high", ("b",))
    assert solo("todo", "comment", 1, stdin=b"Use port 81").code == 0
    assert next(each["body"] for each in agent.messages()) == "Use port 81"
    assert "Say what to change" in solo("todo", "edit", 1).err
    assert "conflict" in solo("todo", "edit", 1, "--body", "", "--revision", 1).err


@pytest.mark.parametrize(
    ("options", "typed", "meant"),
    [(["Redis", "SQL"], "2", "SQL"), (["Redis"], "neither", "neither"), (["2", "4"], "2", "2")],
)
def test_a_question_is_answered_in_words_or_by_number(solo, connect, options, typed, meant):
    agent = connect("ada")
    agent.do(ask, "Which?", options)
    assert solo("todo", "answer", 1, typed).out == f"Answered #1 Which?\n{meant}\n"
    assert [each["body"] for each in agent.messages()] == [meant]


def test_an_agents_shell_cannot_answer_or_rewrite_blind_and_is_shown_messages(
    solo, person, connect, monkeypatch
):
    agent = connect("ada", key="conversation")
    agent.do(next_todo, create_todo(person, NewTodo("Work", "The person's")).id)
    agent.do(ask, "Which?")
    solo("todo", "comment", 1, "Wait for me")
    monkeypatch.setenv("SOLO_SESSION_ID", "conversation")
    assert "Only the person" in solo("todo", "answer", 2, "yes").err
    assert "--revision" in solo("todo", "edit", 1, "--body", "Mine").err
    assert "The person: Wait for me" in solo("todo", "done", 1).err
