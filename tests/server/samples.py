"""A working call for any tool, made from its declaration, so that a new tool is covered too."""

import sqlite3
from contextlib import closing

from solo_desktop.server.arguments import Object
from tests.support import image_bytes

# Optional arguments without which these tools have nothing to do.
_NEEDED = {
    "todo_update": ["title"],
    "todo_link": ["scratchpad_id"],
    "scratchpad_create": ["name"],
    "scratchpad_write": ["name"],
    "scratchpad_update": ["content"],
    "scratchpad_edit": ["section"],
    "identify_session": ["external"],
}
_TEXTS = {
    "title": "A title",
    "name": "A name",
    "body": "A body",
    "content": "Some content",
    "question": "Which one?",
    "section": "Goal",
    "key": "plan",
    "query": "plan",
    "tag": "db",
    "tags": ["db"],
    "todos": [{"title": "A step"}],
    "external": {"name": "ada"},
    "expected_revision": 1,
}
# What a call may change whatever its outcome: that the caller was here.
_BOOKKEEPING = ("sessions", "actors", "leases", "sqlite_sequence")


def furnish(agent, folder, other_project, word="plan"):
    """One of each kind of record, each holding `word`. Gives their ids by argument name."""
    pad = agent.scratchpad_create(name=word, content=f"## Goal\n{word}\n", tags=[word])
    todo = agent.new_todo(word, body=word, tags=[word], scratchpad_id=pad["scratchpad_id"])
    blocker = agent.new_todo(word)
    agent.note_write(key=word, content=word)
    (folder / "old.md").write_text(word, encoding="utf-8")
    (folder / "shot.png").write_bytes(image_bytes())
    return {
        "url": "shot.png",
        "project_id": pad["project_id"],
        "target_project_id": other_project.project_id,
        "scratchpad_id": pad["scratchpad_id"],
        "todo_id": todo,
        "todo_ids": [todo],
        "blocker_id": blocker,
        "blocker_ids": [blocker],
        "comment_id": agent.todo_comment_create(todo_id=todo, body=word)["comment_id"],
        "session_id": agent.whoami()["session_id"],
        "agent": agent,
    }


def arguments_for(tool, records):
    names = [
        argument.name
        for argument in tool.arguments.fields
        if argument.required
        or argument.name in _NEEDED.get(tool.name, ())
        or (argument.name == "expected_revision" and tool.group == "scratchpads")
    ]
    values = _TEXTS | records | {"path": _path_for(tool, records)}
    if tool.name == "todo_lease_renew":
        records["agent"].todo_lock(todo_id=records["todo_id"])
    return {name: values[name] for name in names}


def _path_for(tool, records):
    if tool.name == "create_project":
        return "."
    is_export = tool.name in ("scratchpad_export", "scratchpad_save_to_file")
    return f"new-{records['todo_id']}.md" if is_export else "old.md"


def placements(record):
    """Each argument, nested ones too, with a function that puts a value in its place."""
    for argument in record.fields:
        name, inner = argument.name, getattr(argument, "item", argument)
        yield argument, lambda value, name=name: {name: value}
        if isinstance(inner, Object):
            for nested, put in placements(inner):

                def place(value, name=name, put=put, is_list=inner is not argument):
                    return {name: [{"title": "A step"} | put(value)] if is_list else put(value)}

                yield nested, place


def contents(store):
    """Every row that holds the work, read straight from the file."""
    with closing(sqlite3.connect(store.home.database)) as db:
        tables = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        rows = {
            table: db.execute(f"SELECT * FROM {table}").fetchall()
            for table in tables
            if table not in _BOOKKEEPING and not table.startswith("search")
        }
        return rows | {"leases": db.execute("SELECT todo_id, token FROM leases").fetchall()}
