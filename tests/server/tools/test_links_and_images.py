import base64
import re

import pytest

from tests.support import image_bytes


@pytest.fixture
def shot(folder):
    (folder / "after.png").write_bytes(image_bytes())
    return folder / "after.png"


def seen(agent, text):
    """What the agent gets for the image that a text shows."""
    _, image = agent.result("image_get", url=re.search(r"!\[after\]\((.*)\)", text)[1]).content
    return image.mime_type, base64.b64decode(image.data)


def test_an_image_from_the_worktree_outlives_its_file(agent, other, shot):
    pad_id, todo_id = agent.scratchpad_create(name="Bug")["scratchpad_id"], agent.new_todo("Fix")
    agent.scratchpad_append(scratchpad_id=pad_id, content="Now:", image="after.png")
    agent.todo_comment_create(todo_id=todo_id, body="Look", image="after.png")
    agent.todo_complete(todo_id=todo_id, image="after.png")
    shot.unlink()
    comments = other.todo_comment_list(todo_id=todo_id)["comments"]
    texts = [other.scratchpad_get(scratchpad_id=pad_id)["content"], *(c["body"] for c in comments)]
    assert [text.partition("![")[0] for text in texts] == ["Now:\n\n", "Look\n\n", ""]
    assert [seen(other, text) for text in texts] == [("image/png", image_bytes())] * 3


def test_a_bad_image_refuses_the_whole_call(agent, folder):
    todo_id = agent.new_todo("Fix")
    (folder / "notes.png").write_text("words", encoding="utf-8")
    for code, path in (("invalid", "notes.png"), ("not_found", "no.png"), ("invalid", ".")):
        agent.refused(code, "todo_complete", todo_id=todo_id, comment="Done", image=path)
    assert agent.todo_get(todo_id=todo_id)["status"] == "open"
    agent.refused("not_found", "image_get", url="https://a.test/b.png")


def test_both_ends_of_a_link_are_named_after_a_rename(agent):
    pad_id = agent.scratchpad_create(name="Plan")["scratchpad_id"]
    assert agent.scratchpad_get(scratchpad_id=pad_id)["backlinks"] == []
    todo_id = agent.new_todo("Fix", body="See [[Plan#Goal]].")
    agent.scratchpad_update(scratchpad_id=pad_id, name="Old plan")
    backlinks = agent.scratchpad_get(scratchpad_id=pad_id, mode="full")["backlinks"]
    assert backlinks == [{"kind": "todo", "id": todo_id, "name": "Fix"}]
    links = agent.todo_get(todo_id=todo_id)["wiki_links"]
    assert links == [{"link": "[[plan]]", "scratchpad_id": pad_id, "name": "Old plan"}]
