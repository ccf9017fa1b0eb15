import pytest

from solo_desktop.core.history.changed_lines import mark_looked_at, unseen_changes
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.todos.comments import add_comment, edit_comment
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store.index.entries import Record


def rewrite(scope, pad_id, letters):
    revision = get_scratchpad(scope, pad_id).revision
    update_scratchpad(scope, pad_id, content="\n".join(letters), expected_revision=revision)


def unseen(person, holder):
    changes = unseen_changes(person, holder).changes
    return [(each.lines.start, each.lines.stop, each.author) for each in changes]


def look(person, holder):
    mark_looked_at(person, *holder, unseen_changes(person, holder).up_to)


@pytest.mark.parametrize(
    ("versions", "marked"),
    [
        ([("ada", "AbcdE")], [(0, 1, "ada"), (4, 5, "ada")]),
        ([("ada", "abcdefg"), ("you", "xyabcdefg")], [(7, 9, "ada")]),
        ([("ada", "aBCde"), ("bob", "aBXde")], [(1, 2, "ada"), (2, 3, "bob")]),
        ([("ada", "aBcde"), ("you", "aZcde")], []),
        ([("ada", "abe")], [(2, 2, "ada")]),
        ([("ada", "axybcde"), ("you", "axZybcde")], [(1, 2, "ada"), (3, 4, "ada")]),
    ],
)
def test_each_line_goes_to_whoever_changed_it_last(person, connect, versions, marked):
    holder = Record("scratchpad", create_scratchpad(person, "Plan", "\n".join("abcde")).id)
    look(person, holder)
    for author, letters in versions:
        if author == "you":
            rewrite(person, holder.id, letters)
        else:
            connect(author).do(rewrite, holder.id, letters)
    assert unseen(person, holder) == marked
    look(person, holder)
    assert unseen_changes(person, holder)[::2] == ([], None)


def test_a_text_that_was_never_looked_at_has_no_marks(person, connect):
    agent = connect("ada")
    holder = Record("scratchpad", agent.do(create_scratchpad, "Plan", "a").id)
    agent.do(rewrite, holder.id, "ab")
    assert unseen(person, holder) == []


def test_a_todos_notes_and_its_comments_are_marked_apart(person, connect, add):
    agent, todo = connect("ada"), Record("todo", add(body="a"))
    comment = Record("comment", agent.do(add_comment, todo.id, "x\ny").id)
    look(person, todo)
    agent.do(get_todo, todo.id)
    agent.do(update_todo, todo.id, body="a\nb")
    agent.do(edit_comment, comment.id, "X\ny")
    assert (unseen(person, todo), unseen(person, comment)) == ([(1, 2, "ada")], [(0, 1, "ada")])
