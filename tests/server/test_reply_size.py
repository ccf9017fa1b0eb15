"""Every reply fits, and what is left out can be reached. The test client checks the size."""

import json

import pytest

from solo_desktop.core.projects.registry import add_project
from solo_desktop.errors import SoloError
from solo_desktop.server.replies import REPLY_BYTES, failure, size, success

AWKWARD = 'a "quoted"\\ line\t\x01 with 登录 and 😀\n'


def joined(read, key):
    text, place = "", {}
    while True:
        page = read(**place)
        text += page[key]
        assert page.get("partial", False) == (page.get("next_offset") is not None)
        assert not place or page["offset"] == place["offset"]
        if page.get("next_offset") is None:
            return text
        place = {"offset": page["next_offset"], "column": page.get("next_column")}


def all_rows(read, key):
    rows, page = [], {"next_offset": 0}
    while "next_offset" in page:
        page = read(offset=page["next_offset"], limit=200)
        rows += page[key]
    assert len(rows) == page["total"]
    return rows


@pytest.mark.parametrize("mode", ["slim", "rich"])
def test_a_long_list_gives_its_true_total_and_pages_to_the_end(agent, mode):
    agent.todo_plan(todos=[{"title": "长" * 500, "body": "x" * 4096}] * 130)
    rows = all_rows(lambda **page: agent.todo_list(response_mode=mode, **page), "todos")
    assert [row["id"] for row in rows] == list(range(1, 131))
    assert len(all_rows(lambda **page: agent.search(query="长", **page), "results")) == 130


@pytest.mark.parametrize("text", ["x" * 200_000, AWKWARD * 3000, "😀" * 40_000 + "\n\nend"])
def test_a_scratchpads_pages_join_to_its_text_also_in_history(agent, text):
    pad = agent.new_pad(text)
    assert joined(lambda **at: agent.scratchpad_get(id=pad, **at), "content") == text
    assert joined(lambda **at: agent.scratchpad_read(id=pad, **at)["scratchpad"], "content") == text
    agent.scratchpad_clear(id=pad, revision=1)
    old = joined(lambda **at: agent.scratchpad_history(id=pad, at_revision=1, **at), "content")
    assert old == text


def test_a_long_sections_pages_stop_at_its_end(agent):
    section = "## Long\n" + AWKWARD * 500
    pad = agent.new_pad(f"## Before\n{section}## After\n")
    read = joined(lambda **at: agent.scratchpad_get(id=pad, section="Long", **at), "content")
    assert read == section


def test_a_long_body_and_a_long_comment_page_too(agent):
    text = AWKWARD * 1900
    todo = agent.todo_create(title="长" * 500, body=text, response_mode="rich")["todo_id"]
    comments = [agent.todo_comment_create(id=todo, body=text)["comment_id"] for _ in range(3)]
    assert joined(lambda **at: agent.todo_get(id=todo, **at), "body") == text
    assert agent.todo_get(id=todo, include_comments=True)["partial"]
    assert len(all_rows(lambda **page: agent.todo_comment_list(id=todo, **page), "comments")) == 3

    def comment(**at):
        return agent.todo_comment_list(id=todo, comment_id=comments[0], **at)["comments"][0]

    assert joined(comment, "body") == text


def test_the_largest_todo_fits_wherever_it_appears(agent):
    pad = agent.new_pad(AWKWARD * 7000, name="\x01" * 500, tags=[f"{n:😀<64}" for n in range(32)])
    steps = agent.todo_plan(todos=[{"title": "😀" * 500, "scratchpad_id": pad}] * 12)["ids"]
    for step in steps.values():
        agent.todo_complete(id=step, comment=AWKWARD * 1900)
    fields = {"body": AWKWARD * 1900, "tags": [f"{n:\x01<64}" for n in range(32)]}
    todo = agent.new_todo("\x01" * 500, blocker_ids=[*steps.values()], scratchpad_id=pad, **fields)
    for number in range(4):
        agent.todo_link(
            id=todo, url=f"https://example.org/{number}" + "😀" * 2000, title="😀" * 500
        )
        agent.todo_comment_create(id=todo, body=AWKWARD * 1900)
    picked = agent.todo_next()
    assert picked["partial"]
    assert "Cut short" in picked["brief"]
    assert agent.todo_get(id=todo, include_comments=True)["partial"]
    assert agent.scratchpad_append(id=pad, content="more", response_mode="rich")["partial"]
    assert agent.activity_list(limit=200)["events"]


def test_a_huge_outline_pages_and_an_error_that_lists_it_fits(agent):
    pad = agent.new_pad("".join(f"## {number} {'长' * 100}\n" for number in range(2000)))
    first = agent.scratchpad_get(id=pad)
    rest = agent.scratchpad_get(id=pad, mode="headings", offset=first["next_offset"])
    assert rest["heading_offsets"][0] == len(first["heading_offsets"])
    agent.refused("not_found", "scratchpad_get", id=pad, section="Missing")
    agent.refused("ambiguous", "scratchpad_get", id=agent.new_pad("# A\n" * 9000), section="A")


def test_many_projects_fit(agent, store, tmp_path):
    for number in range(30):
        (tmp_path / str(number)).mkdir()
        add_project(store, tmp_path / str(number), "😀" * 500)
    assert len(all_rows(lambda offset, limit: agent.list_projects(offset=offset), "projects")) == 31


@pytest.mark.parametrize(
    "reply",
    [
        {"id": 1, "text": "😀" * 50_000},
        {"id": 1, "rows": [{"title": "x" * 30}] * 9000},
        {"id": 1, "ids": {str(number): number for number in range(9000)}},
    ],
)
def test_the_last_guard_cuts_to_valid_json_and_says_so(reply):
    for outcome in (success(reply), failure(SoloError("invalid", "No.", **reply))):
        assert size(outcome.text) <= REPLY_BYTES
        assert json.loads(outcome.text).items() >= {"id": 1, "partial": True}.items()


def test_the_last_guard_cuts_plain_text_and_mends_what_is_not_unicode():
    assert size(text := success("😀" * 50_000).text) <= REPLY_BYTES
    assert "was cut" in text
    assert success({"path": "caf\udce9"}).text == '{"path":"caf?"}'
