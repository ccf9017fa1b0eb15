import gzip
from contextlib import closing, suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from freeze_format import FROZEN
from solo_desktop.core.projects.registry import remove_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.removing import (
    delete_scratchpad,
    restore_scratchpad,
    transfer_scratchpad,
)
from solo_desktop.core.search.searching import search
from solo_desktop.core.todos.comments import (
    add_comment,
    delete_comment,
    edit_comment,
    restore_comment,
)
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.core.todos.removing import delete_todo, restore_todo, transfer_todo
from solo_desktop.core.trash import empty_trash
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.index.indexing import build_index
from solo_desktop.store.progress import unwatched
from solo_desktop.store.restoring import restore
from solo_desktop.store.sqlite import connect

TABLES = ("search_trigrams", "search_pairs", "search_words")
CHANGES = {
    "title": lambda scope, ids, text: update_todo(scope, ids["todo"], title=text),
    "body": lambda scope, ids, text: update_todo(scope, ids["todo"], body=text),
    "tag": lambda scope, ids, text: update_todo(scope, ids["todo"], tags=[text]),
    "reopen": lambda scope, ids, text: complete_todo(scope, ids["todo"], completed=False),
    "answer": lambda scope, ids, text: answer(scope, ids["todo"], text),
    "edit": lambda scope, ids, text: edit_comment(scope, ids["comment"], text),
    "drop comment": lambda scope, ids, text: delete_comment(scope, ids["comment"]),
    "comment back": lambda scope, ids, text: restore_comment(scope, ids["comment"]),
    "drop todo": lambda scope, ids, text: delete_todo(scope, ids["todo"]),
    "todo back": lambda scope, ids, text: restore_todo(scope, ids["todo"]),
    "move todo": lambda scope, ids, text: transfer_todo(scope, ids["todo"], 3 - scope.project_id),
    "rename": lambda scope, ids, text: update_scratchpad(scope, ids["pad"], name=text, tags=[text]),
    "write": lambda scope, ids, text: update_scratchpad(scope, ids["pad"], content=text * 90),
    "drop pad": lambda scope, ids, text: delete_scratchpad(scope, ids["pad"]),
    "pad back": lambda scope, ids, text: restore_scratchpad(scope, ids["pad"]),
    "move pad": lambda scope, ids, text: transfer_scratchpad(
        scope, ids["pad"], 3 - scope.project_id
    ),
}


def contents(db):
    """What the index holds, whichever of its scratchpad's numbers a piece was given."""
    entries = "SELECT id >> 12, title_words, body_words, title, labels, body FROM search_entries"
    found = [sorted(db.rows(entries)), db.rows("SELECT * FROM search_totals WHERE entries")]
    for table in TABLES:
        db.execute(f"CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, {table}, row)")
        found.append(db.rows("SELECT term, doc FROM temp.terms"))
        db.execute("DROP TABLE temp.terms")
    return found


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(sorted(CHANGES)), st.sampled_from(["ox\n# y ", "Bäume", "登录"])),
        max_size=8,
    )
)
def test_after_any_changes_the_index_is_what_building_it_anew_gives(person, other_project, changes):
    with person.write() as db:
        question = answer(person, ask(person, "Which tree?").id, "The oak")
        pad = create_scratchpad(person, "Plan", "text")
        ids = {"todo": question.id, "comment": question.closing_comment_id, "pad": pad.id}
        for name, text in changes:
            for scope in (person, other_project):
                with suppress(SoloError):
                    CHANGES[name](scope, ids, text)
                    break
        kept = contents(db)
        build_index(db, unwatched)
        assert contents(db) == kept


def test_emptying_the_trash_leaves_no_word_stem_or_letter_in_the_file(person, other_project):
    kept = create_todo(person, NewTodo("Kept"))
    todo = create_todo(person, NewTodo("zqxjumping 龘", tags=["zqxtag"]))
    add_comment(person, todo.id, "plain")
    delete_comment(person, add_comment(person, kept.id, "zqxComment").id)
    question = answer(person, ask(person, "Which?").id, "zqxanswer")
    delete_comment(person, question.closing_comment_id)
    delete_scratchpad(person, create_scratchpad(person, "zqxname", "zqxtext", file_name="zqx").id)
    delete_todo(person, todo.id)
    create_todo(other_project, NewTodo("zqxother"))
    remove_project(other_project)
    empty_trash(person)
    stored = b"".join(path.read_bytes() for path in person.store.home.path.glob("solo.db*"))
    assert [text for text in ("zqx", "z q", "jump", "龘") if text.encode() in stored] == []
    with person.read() as db:
        assert db.column("SELECT project_id FROM search_totals") == [person.project_id]


def test_a_restored_database_of_the_first_format_answers_questions(tmp_path):
    old, home = tmp_path / "old.db", Home(tmp_path / "home")
    old.write_bytes(gzip.decompress((FROZEN / "format-1.db.gz").read_bytes()))
    with closing(connect(old)) as db:
        source = f"markdown/{'0' * 32}:roadmap.md"
        db.insert("imports", project_id=1, source=source, scratchpad_id=1)
    with Store(home) as store:
        restore(home, old)
        scope = Scope(store, 1)
        assert search(scope, "who is signing the token?").related[0].title == "Sign tokens 登录"
        for query, kind in (("roadmap", "scratchpad"), ("auth", "todo"), ("登", "todo")):
            assert [hit.kind for hit in search(scope, query).items] == [kind]
        assert search(scope, "mistake") == ([], 0, [])


def test_text_that_is_not_utf8_does_not_stop_the_upgrade(tmp_path):
    home = Home(tmp_path / "home")
    home.path.mkdir()
    home.database.write_bytes(gzip.decompress((FROZEN / "format-1.db.gz").read_bytes()))
    with closing(connect(home.database)) as db:
        db.execute("UPDATE todos SET body = CAST(x'ff' AS TEXT) WHERE id = 1")
    with Store(home) as store:
        assert search(Scope(store, 1), "tokens").total == 1
