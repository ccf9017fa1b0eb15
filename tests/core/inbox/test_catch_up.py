from markdown_it import MarkdownIt

from solo_desktop.core.history.activity import list_activity
from solo_desktop.core.history.event_details import load_change
from solo_desktop.core.inbox import catch_up as module
from solo_desktop.core.inbox.catch_up import catch_up, mark_looked
from solo_desktop.core.inbox.catch_up_report import CUT_NOTICE, as_markdown
from solo_desktop.core.scratchpads.editing import append_to_scratchpad, create_scratchpad
from solo_desktop.core.todos.comments import add_comment, edit_comment
from solo_desktop.core.todos.completing import approve, complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import set_review
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.core.todos.removing import delete_todo, transfer_todo
from solo_desktop.core.undo.undoing import undo_session
from tests.support import refused


def titles(report):
    return {topic: [each.title for each in found.items] for topic, found in report.topics.items()}


def test_a_todo_appears_once_under_what_it_is_now(person, connect):
    ada = connect("ada")
    todo = ada.do(create_todo, NewTodo("Sign"))
    assert titles(catch_up(person)) == {"created": ["Sign"]}
    set_review(person, todo.id, True)
    ada.do(complete_todo, todo.id, comment="Done")
    assert titles(catch_up(person)) == {"review": ["Sign"]}
    approve(person, todo.id)
    (entry,) = catch_up(person).topics["completed"].items
    assert (entry.agents, entry.comment, entry.work.branch) == (("ada",), "Done", "main")
    complete_todo(person, todo.id, completed=False)
    assert titles(catch_up(person)) == {"created": ["Sign"]}


def test_the_persons_own_changes_and_what_left_or_was_undone_are_no_news(
    person, other_project, connect
):
    ada, bob = connect("ada"), connect("bob")
    complete_todo(person, create_todo(person, NewTodo("Mine")).id)
    delete_todo(person, ada.do(create_todo, NewTodo("I deleted it")).id)
    ada.do(transfer_todo, ada.do(create_todo, NewTodo("Moved")).id, other_project.project_id)
    bob.do(create_scratchpad, "Undone", "x")
    undo_session(person, bob.session_id)
    assert catch_up(person).topics == {}
    assert titles(catch_up(other_project)) == {"created": ["Moved"]}


def test_it_starts_after_the_last_look_which_never_goes_back(person, connect):
    ada = connect("ada")
    todo, pad = ada.do(create_todo, NewTodo("Sign")), ada.do(create_scratchpad, "Plan", "")
    mark_looked(person, catch_up(person).cursor)
    mark_looked(person, 1)
    assert catch_up(person).topics == {}
    ada.do(add_comment, todo.id, "Halfway")
    add_comment(person, todo.id, "Good")
    ada.do(append_to_scratchpad, pad.id, "a")
    connect("bob").do(append_to_scratchpad, pad.id, "b")
    answer(person, ada.do(ask, "Which?").id, "That")
    found = {topic: listed.items[0] for topic, listed in catch_up(person).topics.items()}
    assert found["worked_on"].comment == "Halfway"
    assert (found["asked"].state, found["asked"].comment) == ("answered", "That")
    assert (found["scratchpads"].agents, found["scratchpads"].state) == (
        ("bob", "ada"),
        "2 changes",
    )
    with refused("forbidden"):
        ada.do(mark_looked, 99)


def test_a_period_in_time_ignores_the_last_look(person, connect, clock):
    ada = connect("ada")
    ada.do(create_todo, NewTodo("Old"))
    clock.advance(7200)
    ada.do(create_todo, NewTodo("Recent"))
    mark_looked(person, catch_up(person).cursor)
    assert titles(catch_up(person, since=clock() - 3600)) == {"created": ["Recent"]}


def test_a_long_absence_is_cut_and_says_so(person, connect, monkeypatch):
    monkeypatch.setattr(module, "MOST_CHANGES", 4)
    monkeypatch.setattr(module, "MOST_ENTRIES", 3)
    ada = connect("ada")
    for number in range(6):
        ada.do(create_todo, NewTodo(f"Job {number}"))
    report = catch_up(person)
    assert titles(report) == {"created": ["Job 5", "Job 4", "Job 3"]}
    text = as_markdown(report, "shop")
    assert CUT_NOTICE in text and "## Created (4)" in text and "- and 1 more" in text


def test_agents_text_cannot_reshape_the_report(person, connect):
    ada = connect("ada")
    ada.do(create_scratchpad, "# <b>snake_case</b> *now*", "")
    ada.do(complete_todo, ada.do(create_todo, NewTodo("[x](y)")).id, comment="```\n# open fence")
    html = MarkdownIt().render(as_markdown(catch_up(person), "shop"))
    assert html.count("<h1>") == 1 and html.count("<h2>") == 2
    assert "[x](y)" in html and "# &lt;b&gt;snake_case&lt;/b&gt; *now*" in html


def test_each_change_has_its_own_before_and_after(person):
    pad = create_scratchpad(person, "Plan", "one\n")
    append_to_scratchpad(person, pad.id, "two\n")
    comment = add_comment(person, create_todo(person, NewTodo("Sign")).id, "a")
    for body in ("b", "c"):
        edit_comment(person, comment.id, body)
    texts = [load_change(person, event.id).texts for event in list_activity(person)]
    assert texts == [("", "one\n"), ("one\n", "one\ntwo\n"), None, None, ("a", "b"), ("b", "c")]
    assert load_change(person, 999) is None
