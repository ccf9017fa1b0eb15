import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.loading import list_scratchpads
from solo_desktop.core.search.searching import search
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import TodoFilter, list_todos

TEXT = (
    "The rate-limit in src/app.py can’t  reach 100% (refreshToken) "
    "Café 修复登录问题 Straße 한국어 NOT x*"
)


@pytest.fixture
def found(person, other_project):
    for scope in (person, other_project):
        add_comment(scope, create_todo(scope, NewTodo("one", TEXT)).id, TEXT)
        create_scratchpad(scope, "two", TEXT)
        create_todo(scope, NewTodo("decoy", "rate limit 100"))
    return lambda query: sorted(hit.kind for hit in search(person, query).items)


def test_words_are_found_in_any_order_case_or_part(person, found):
    for query in (
        *("rate-limit", "src/app.py", "can't", "100%", "TOKEN", "cafe", "登录", "strasse", "한국"),
        *("token 登录 cafe", '"can\'t reach"', "NOT", "x*", "(refresh", 'cafe"', "%"),
    ):
        assert found(query) == ["comment", "scratchpad", "todo"], query
        assert list_todos(person, TodoFilter(query=query)).total == 1, query
        assert list_scratchpads(person, query=query).total == 1, query


def test_every_word_must_occur_and_nothing_is_syntax(found):
    for query in (
        "cafe absent",
        '"reach can\'t"',
        "cafe OR absent",
        "title:one",
        "r_te",
        "ca*",
        '"',
    ):
        assert found(query) == [], query


def test_titles_come_first_and_pages_join_across_kinds(person):
    in_body = create_todo(person, NewTodo("other", "about the cache")).id
    exact = create_todo(person, NewTodo("Cache")).id
    longer = create_todo(person, NewTodo("Warm the cache at start")).id
    comment = add_comment(person, in_body, "cache again").id
    pages = [search(person, "cache", offset=offset, limit=3) for offset in (0, 3)]
    assert [page.total for page in pages] == [4, 4]
    assert [hit.id for page in pages for hit in page.items] == [exact, longer, in_body, comment]


@pytest.mark.parametrize("read_at_once", [5, 500])
def test_pages_join_where_more_match_than_are_ranked(person, monkeypatch, read_at_once):
    monkeypatch.setattr("solo_desktop.core.search.exact._READ_AT_ONCE", read_at_once)
    monkeypatch.setattr("solo_desktop.core.search.exact._NEWEST", 3)
    monkeypatch.setattr("solo_desktop.core.search.exact._TITLED", 4)
    oldest = create_todo(person, NewTodo("cache", "cache"))
    for n in range(12):
        add_comment(person, create_todo(person, NewTodo("other", "the cache again")).id, "cache")
        create_scratchpad(person, "other" if n else "cache", "the cache again")
    pages = [search(person, "cache", offset=offset, limit=2) for offset in range(0, 40, 2)]
    paged = [(hit.kind, hit.id) for page in pages for hit in page.items]
    assert ({page.total for page in pages}, len(set(paged))) == ({37}, 37)
    assert paged == [(hit.kind, hit.id) for hit in search(person, "cache").items]
    assert set(paged[:2]) == {("todo", oldest.id), ("scratchpad", 1)}


def test_a_hit_in_a_long_note_gives_its_section_and_the_words_around_it(person):
    filler = "".join(f"line {number}\n" for number in range(3000))
    create_scratchpad(person, "n", f"## Top\nalpha\n{filler}## Risks\n{'é ' * 500}zeppelin ahead\n")
    (hit,) = search(person, "alpha zeppelin").items
    assert (hit.section, hit.snippet[0], hit.snippet[-14:]) == ("Risks", "…", "zeppelin ahead")


@settings(max_examples=15)
@given(st.lists(st.sets(st.integers(0, 9)), min_size=2, max_size=4))
def test_the_index_follows_every_edit_of_a_long_note(person, versions):
    pad = create_scratchpad(person, "n")
    for present in versions:
        lines = (
            f"word{n // 40}x" if n % 40 == 0 and n // 40 in present else f"{n}" for n in range(400)
        )
        update_scratchpad(person, pad.id, content="\n".join(lines))
        hits = {
            n: [row.id for row in list_scratchpads(person, query=f"word{n}x").items]
            for n in range(10)
        }
        assert {n for n, ids in hits.items() if pad.id in ids} == present
