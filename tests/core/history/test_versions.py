from hypothesis import given, settings
from hypothesis import strategies as st

from solo_desktop.core.history.splices import splice_between
from solo_desktop.core.history.versions import list_revisions, restore_version, version_at
from solo_desktop.core.scratchpads.editing import (
    append_to_scratchpad,
    create_scratchpad,
    update_scratchpad,
)
from solo_desktop.core.todos.comments import add_comment, edit_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo

TEXTS = st.text("ab\n😀", max_size=12)


def versions(scope, kind, record_id):
    events = reversed(list_revisions(scope, kind, record_id).items)
    return [version_at(scope, kind, record_id, event.revision)[1:] for event in events]


@given(TEXTS, TEXTS)
def test_a_splice_leads_back(old, new):
    if splice := splice_between(old, new):
        assert splice.revert(new) == old
    else:
        assert old == new


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("xy"), TEXTS), min_size=2, max_size=6, unique=True))
def test_every_earlier_name_and_text_can_be_read(person, written):
    pad = create_scratchpad(person, *written[0])
    for name, content in written[1:]:
        update_scratchpad(person, pad.id, name=name, content=content)
    assert versions(person, "scratchpad", pad.id) == written


def test_restoring_a_todos_text_is_a_new_revision(person):
    todo = create_todo(person, NewTodo("first", "one"))
    edit_comment(person, add_comment(person, todo.id, "not part").id, "of its text")
    update_todo(person, todo.id, title="second", body="two")
    assert restore_version(person, "todo", todo.id, 1) == (3, "first", "one")
    assert versions(person, "todo", todo.id)[1] == ("second", "two")


def test_typing_merges_into_steps_that_a_pause_a_cut_or_an_agent_ends(person, connect, clock):
    pad, long = create_scratchpad(person, "n", ""), "x" * 200

    def type_(*texts):
        for text in texts:
            update_scratchpad(person, pad.id, content=text, autosave=True)

    type_("a", "ab", "abc")
    clock.advance(600)
    type_("abcd", long, "")
    agent = connect("worker")
    agent.do(update_scratchpad, pad.id, content="one", expected_revision=7, autosave=True)
    agent.do(update_scratchpad, pad.id, content="two", expected_revision=8, autosave=True)
    type_("two!")
    steps = [text for _, text in versions(person, "scratchpad", pad.id)]
    assert steps == ["", "abc", long, "", "one", "two", "two!"]


def test_an_append_to_a_long_note_adds_only_itself_to_history(person, store):
    pad = create_scratchpad(person, "log", "".join(f"line {n}\n" for n in range(20_000)))
    store.compact()
    before = store.home.database.stat().st_size
    for number in range(50):
        append_to_scratchpad(person, pad.id, f"finding {number}")
    store.compact()
    assert store.home.database.stat().st_size - before < 50 * 5000
    assert version_at(person, "scratchpad", pad.id, 1).text == pad.content
