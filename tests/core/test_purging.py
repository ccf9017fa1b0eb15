"""Text that is deleted for good is left in no file, and the copies that may hold it are named."""

import pytest

from solo_desktop.core import drafts
from solo_desktop.core.backing_up import back_up
from solo_desktop.core.projects.registry import remove_project, update_project
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.files import save_with_title
from solo_desktop.core.scratchpads.removing import delete_scratchpad, transfer_scratchpad
from solo_desktop.core.sessions.links import add_session_image, add_session_url
from solo_desktop.core.todos.comments import add_comment, delete_comment, edit_comment
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import add_blocker, remove_blocker, update_todo
from solo_desktop.core.todos.links import add_link, remove_link
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.removing import delete_todo
from solo_desktop.core.trash import empty_trash
from solo_desktop.core.undo.undoing import undo_events
from solo_desktop.exchange.exporting import export_project

SECRET = "zqxjkvwhunter"


def files_with_the_secret(home):
    files = (path for path in home.path.rglob("*") if path.is_file())
    return [path.name for path in files if SECRET.encode() in path.read_bytes().lower()]


def purge(person):
    assert files_with_the_secret(person.store.home)
    back_up(person.store.home)
    assert empty_trash(person, backups_too=True) == []
    assert files_with_the_secret(person.store.home) == []


@pytest.mark.parametrize("then", ["kept", "removed", "moved away"])
def test_a_heading_goes_from_the_history_of_a_todo_that_linked_to_it(person, other_project, then):
    pad, other = (create_scratchpad(person, "Keys", f"## {name}\n") for name in (SECRET, "Plan"))
    todo, link = create_todo(person, NewTodo("linked")), Link("", "", pad.id, SECRET)
    add_link(person, todo.id, link)
    add_link(person, todo.id, Link("", "", other.id, "Plan"))
    if then == "removed":
        remove_link(person, todo.id, link)
    owner = other_project if then == "moved away" else person
    if owner is other_project:
        transfer_scratchpad(person, pad.id, owner.project_id)
    delete_scratchpad(owner, pad.id)
    purge(owner)
    assert [link.section for link in get_todo(person, todo.id).links] == ["Plan"]
    with person.read() as db:
        linking = db.column("SELECT id FROM events WHERE changes LIKE '%links%'")
    undo_events(person, linking)
    assert get_todo(person, todo.id).links == ()


def test_a_todo_goes_with_its_history_comments_drafts_and_log_lines(person, connect):
    home, agent = person.store.home, connect("worker")
    waiting = create_todo(person, NewTodo("waiting"))
    todo = create_todo(person, NewTodo(SECRET, body=SECRET, tags=(SECRET,)))
    add_blocker(person, waiting.id, todo.id)
    add_link(person, todo.id, Link(f"https://example.com/{SECRET}", SECRET))
    update_todo(person, todo.id, title="plain", body="plain")
    agent.do(complete_todo, todo.id, comment=SECRET)
    remove_blocker(person, waiting.id, todo.id)
    drafts.keep_draft(home, f"comment-on-{todo.id}", SECRET)
    (home.folder("drafts") / ".cut-short.partial").write_text(SECRET, encoding="utf-8")
    (home.folder("logs") / "window.log").write_text(f"KeyError: {SECRET}", encoding="utf-8")
    delete_todo(person, todo.id)
    purge(person)


def test_a_comment_goes_with_its_earlier_text(person):
    comment = add_comment(person, create_todo(person, NewTodo("stays")).id, SECRET)
    edit_comment(person, comment.id, "plain")
    delete_comment(person, comment.id)
    purge(person)
    assert get_todo(person, 1).title == "stays"


def test_a_project_goes_with_its_names_sessions_and_images(person, connect):
    agent = connect(SECRET)
    pad = agent.do(create_scratchpad, SECRET, SECRET)
    update_scratchpad(person, pad.id, content="plain")
    add_session_url(person, agent.session_id, f"https://example.com/{SECRET}")
    add_session_image(person, agent.session_id, SECRET.encode())
    update_project(person, name=SECRET)
    remove_project(person)
    purge(person)


def test_every_copy_that_was_not_replaced_is_named(person, folder, tmp_path):
    home, pad = person.store.home, create_scratchpad(person, "Keys", SECRET)
    copies = [
        back_up(home, home.folder("backups") / "mine.db"),
        back_up(home, tmp_path / "stick" / "copy.db"),
        export_project(person, tmp_path / "export").path,
        save_with_title(person, pad.id, folder / "keys.md"),
    ]
    back_up(home, tmp_path / "deleted since.db").unlink()
    (tmp_path / "stick").rename(tmp_path / "unplugged")
    delete_scratchpad(person, pad.id)
    assert empty_trash(person, backups_too=True) == copies
