import pytest

from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.files import import_file
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.search.as_you_type import quick_hits
from solo_desktop.core.search.for_lists import search_scratchpads
from solo_desktop.core.search.searching import search
from solo_desktop.core.todos.arranging.searching import search_groups
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.exchange.formats import read_bundle

ANSWERS = {
    "why did we choose to throw on a bad port?": "An invalid port throws, as we chose",
    "where is the token refreshed?": "Rotate refreshToken on use",
    "what sets maxRetries?": "MAX_RETRIES is eight",
    "Gibt es Probleme mit Verbindungen?": "Datenbankverbindung bricht ab",
    "为什么支付回调会失败？": "微信支付回调验签失败",
    "在庫がマイナスになった原因は？": "在庫がマイナスになる不具合",
    "로그인이 왜 실패하나요": "로그인 실패 수정",
    "ทำไมชำระเงินไม่ได้": "แก้ไขการชำระเงิน",
}


def titles(hits):
    return [hit.title for hit in hits]


def test_a_question_finds_what_holds_only_some_of_its_words_in_other_forms(person, add):
    for title in ANSWERS.values():
        add(title)
    for question, title in ANSWERS.items():
        found = search(person, question)
        assert (found.total, titles(found.related)[:1]) == (0, [title]), question


def test_near_matches_fill_only_the_room_on_the_first_page(person, add):
    for number in range(15):
        add(f"cache {number}")
    add("stale cache"), add("stale cache again")
    sizes = [len(search(person, "stale cache", limit=limit).related) for limit in (2, 5, 50)]
    assert sizes == [0, 3, 10]
    assert search(person, "stale cache", offset=1).related == []
    assert not any("stale" in hit.title for hit in search(person, "stale cache").related)


def test_rare_words_count_for_more_than_common_ones(person, add):
    add("Zeppelin docking")
    for number in range(8):
        add(f"Widget colours {number}")
    assert search(person, "widget zeppelin").related[0].title == "Zeppelin docking"


def test_another_projects_text_changes_nothing_in_this_ones_results(person, other_project, add):
    add("Widget colours"), add("Zeppelin docking"), add("Zeppelin mast and a widget shelf")
    queries = ("widget zeppelin?", "widget", "ze")
    before = [search(person, query) for query in queries]
    for word in ("widget", "zeppelin"):
        for number in range(40):
            create_todo(other_project, NewTodo(f"{word} {number}", "long text " * number))
        assert [search(person, query) for query in queries] == before


def test_an_old_record_is_found_by_words_that_are_each_common(person, add, monkeypatch):
    monkeypatch.setattr("solo_desktop.core.search.ranking._LEAST_COMMON", 5)
    monkeypatch.setattr("solo_desktop.core.search.ranking._NEWEST_OF_COMMON", 2)
    add("login timeout")
    for number in range(8):
        add(f"login {number}"), add(f"timeout {number}")
    assert search(person, "why the login timeouts?").related[0].title == "login timeout"


def test_a_comment_ranks_with_its_todos_title_and_a_todo_is_listed_once(person, add):
    upload, other = add("Retry uploads"), add("Tidy the logs")
    wanted = add_comment(person, upload, "Chose jitter")
    add_comment(person, upload, "Halfway"), add_comment(person, other, "Chose jitter")
    related = search(person, "do uploads have jitter?").related
    assert [(hit.kind, hit.todo_id) for hit in related] == [("comment", upload), ("comment", other)]
    assert related[0].id == wanted.id


def test_a_question_is_found_by_its_answer_and_shows_it(person):
    answer(person, ask(person, "Which database?").id, "Postgres, for its locks")
    (hit,) = search(person, "why postgres?", "todo").related
    assert (hit.title, hit.outcome) == ("Which database?", "Postgres, for its locks")


def test_tags_and_file_names_are_searched_but_do_not_widen_a_filter(person, folder, add):
    add("Bind", tags=["networking", "qa"])
    for name in ("postmortem.md", "runbook.md"):
        (folder / name).write_text(f"# Title {len(name)}\n", encoding="utf-8")
    import_file(person, folder / "postmortem.md")
    load_bundle(person, read_bundle(folder / "runbook.md"))
    create_scratchpad(person, "Tagged", tags=["ops"])
    queries = ("bind networking", "qa", "postmortem", "runbook.md", "ops")
    found = [titles(search(person, query).items) for query in queries]
    assert found == [["Bind"], ["Bind"], ["Title 13"], ["Title 10"], ["Tagged"]]
    assert [list_todos(person, TodoFilter(query=q)).total for q in ("networking", "qa")] == [0, 0]


def test_state_notes_and_archived_scratchpads_come_after_findings(person, connect):
    write_note(person, "findings/db", "The pool drops idle connections after an hour, in a storm.")
    archived = create_scratchpad(person, "Old", "The pool drops idle connections after an hour.")
    update_scratchpad(person, archived.id, archived=True)
    connect("ada").do(write_note, "state", "The pool drops idle connections")
    order = ["findings/db", "Old", "state/ada"]
    assert titles(search(person, "pool idle").items) == order
    assert titles(search(person, "why is an idle connection dropped?").related) == order


@pytest.mark.parametrize("group", ["todos", "notes", "scratchpads"])
def test_a_group_that_is_off_gives_no_near_matches(person, add, group):
    add("todos zeppelin")
    write_note(person, "notes", "zeppelin"), create_scratchpad(person, "scratchpads", "zeppelin")
    related = search(person._replace(groups=person.groups - {group}), "any zeppelins?").related
    assert {hit.title.split()[0] for hit in related} == person.groups - {group}


def test_the_passage_is_the_part_of_the_section_that_answers(person):
    filler = "Some talk of a release, and of other things besides.\n\n" * 30
    wanted = "A release is rolled back with one command.\nMigrations stay."
    create_scratchpad(person, "Runbook", f"# Deploy\n{filler}# Trouble\n{filler}{wanted}\n")
    (hit,) = search(person, "how do I roll back a release?").related
    assert (hit.section, hit.passage.endswith(wanted)) == ("Trouble", True)
    assert (len(hit.passage) <= 600, hit.snippet.startswith("A release is")) == (True, True)


def test_titles_match_by_the_beginnings_of_their_words(person, add):
    add("Cross over expenses"), add("Plan the csvExport")
    create_scratchpad(person, "CSV export plan")
    assert [each.hit.title for each in quick_hits([person], "cexpl", 9)] == ["CSV export plan"]
    found = [each.hit.title for each in quick_hits([person], "csvexp", 9)]
    assert found == ["Plan the csvExport", "CSV export plan"]


def test_lists_put_the_best_first_and_show_near_matches_that_pass_their_filters(person, add):
    passing = add("Other work", body="Mentions the cache in passing", priority="high")
    best, tagged = add("Cache"), add("Unrelated title and some more words", tags=["cache"])
    (group,) = search_groups(person, TodoFilter(query="cache"), ())
    assert (group.ids[0], set(group.ids)) == (best, {best, tagged, passing})
    wanted = TodoFilter(query="is caching done?", priority="high")
    (near,) = search_groups(person, wanted, ())
    assert (near.ids, near.is_near, group.is_near) == ([passing], True, False)
    named, other = create_scratchpad(person, "Cache"), create_scratchpad(person, "B", "a cache hit")
    assert search_scratchpads(person, "cache", ()) == ([named.id, other.id], [], False)
    assert search_scratchpads(person, "caching", ()) == ([named.id, other.id], [], True)
    assert search_scratchpads(person, "caching", ["absent"])[:2] == ([], [])
