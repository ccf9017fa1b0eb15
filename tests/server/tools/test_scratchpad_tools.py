import pytest

from solo_desktop.markdown.headings import outline


def titles(agent, pad):
    return [heading.title for heading in outline(agent.text_of(pad))]


def edit(agent, pad, content, **part):
    revision = agent.scratchpad_get(scratchpad_id=pad)["revision"]
    agent.scratchpad_edit(scratchpad_id=pad, content=content, expected_revision=revision, **part)
    return agent.text_of(pad)


def test_appended_text_gets_its_own_line_and_leaves_the_next_heading_one(agent):
    pad = agent.new_pad("## Goal\nship\n## Risks\nnone")
    agent.scratchpad_append(scratchpad_id=pad, section="Goal", content="by Friday")
    assert "by Friday" in agent.text_of(pad).splitlines()
    assert titles(agent, pad) == ["Goal", "Risks"]


def test_a_section_is_found_however_its_name_is_written(agent):
    pad = agent.new_pad("# Plan\n## Decisions\n- WAL\n")
    for number, name in enumerate(("Decisions", "## decisions", "Plan > **Decisions**")):
        receipt = agent.scratchpad_append(scratchpad_id=pad, section=name, content=f"- {number}")
        assert "created_section" not in receipt
    assert agent.text_of(pad) == "# Plan\n## Decisions\n- WAL\n- 0\n- 1\n- 2"


def test_a_near_miss_lists_the_headings_and_changes_nothing(agent):
    pad = agent.new_pad("## Next actions (week 2)\n- old\n")
    change = {"section": "Next actions", "content": "- new", "expected_revision": 1}
    error = agent.refused("not_found", "scratchpad_edit", scratchpad_id=pad, **change)
    assert "Next actions (week 2)" in str(error)
    assert agent.scratchpad_get(scratchpad_id=pad)["revision"] == 1


def test_a_repeated_heading_is_ambiguous_until_an_occurrence_is_given(agent):
    pad = agent.new_pad("## Result\none\n## Result\ntwo\n")
    change = {"section": "Result", "content": "new", "expected_revision": 1}
    error = agent.refused("ambiguous", "scratchpad_edit", scratchpad_id=pad, **change)
    assert error["lines"] == [0, 2]
    assert edit(agent, pad, "new", section="Result", occurrence=2) == (
        "## Result\none\n## Result\nnew\n"
    )


@pytest.mark.parametrize(
    ("before", "content", "part", "after"),
    [
        (
            "## API\nv1\n### Auth\nold\n## UI\nkeep\n",
            "v2\n### Auth\nnew",
            {"section": "API"},
            "## API\nv2\n### Auth\nnew\n## UI\nkeep\n",
        ),
        ("## Goal\nold\n", "## Goal\nnew", {"section": "Goal"}, "## Goal\nnew\n"),
        ("## A\nold\n## B\n", "", {"heading": "A"}, "## A\n## B\n"),
        ("a $1 b\n", r"\1 $&", {"old_text": "$1"}, "a \\1 $& b\n"),
        ("a\nb\nc\n", "X", {"offset": 1, "limit": 1}, "a\nX\nc\n"),
        ("a\nb\nc\n", "X", {"target": {"type": "line_range", "offset": 0, "limit": 2}}, "X\nc\n"),
        ("## A\nold\n", "new", {"section": "A", "offset": 0, "limit": 0}, "## A\nnew\n"),
    ],
)
def test_an_edit_replaces_just_the_part_named(agent, before, content, part, after):
    assert edit(agent, agent.new_pad(before), content, **part) == after


def test_an_edit_needs_one_part_that_can_be_told(agent):
    pad = agent.new_pad("## A\nx x\n## B\n")
    change = {"scratchpad_id": pad, "content": "y", "expected_revision": 1}
    agent.refused("invalid", "scratchpad_edit", **change)
    agent.refused("invalid", "scratchpad_edit", **change, section="A", old_text="x x")
    agent.refused("ambiguous", "scratchpad_edit", **change, old_text="x")
    agent.refused("not_found", "scratchpad_edit", **change, old_text="z")
    agent.refused("invalid", "scratchpad_edit", **change | {"content": None}, section="A")
    agent.refused("invalid", "scratchpad_edit", **change | {"content": "```\nopen"}, section="A")
    agent.refused("invalid", "scratchpad_append", **change | {"content": "```\nopen"}, section="A")


def test_a_comment_in_a_code_fence_is_no_heading(agent):
    section = "## Setup\n```sh\n# reset db\nmake\n```\n"
    pad = agent.new_pad(section + "## Next\n")
    assert agent.scratchpad_get(scratchpad_id=pad, section="Setup")["content"] == section
    assert "partial" not in agent.scratchpad_get(scratchpad_id=pad, section="Next")
    headings = agent.scratchpad_get(scratchpad_id=pad, mode="headings")
    assert (headings["content"], headings["heading_offsets"]) == ("## Setup\n## Next", [0, 5])
    assert edit(agent, pad, section, section="Setup") == section + "## Next\n"


def test_an_appended_rule_does_not_make_the_last_line_a_heading(agent):
    pad = agent.new_pad("done")
    agent.scratchpad_append(scratchpad_id=pad, content="---\nnext")
    assert titles(agent, pad) == []


def test_a_name_in_use_makes_a_second_scratchpad(agent):
    first, second = agent.new_pad("one"), agent.new_pad("two")
    assert (agent.text_of(first), agent.text_of(second)) == ("one", "two")


def test_templates_give_their_headings(agent):
    plan, state = (agent.new_pad(None, template=name) for name in ("plan", "state"))
    assert titles(agent, state) == ["Plan", "Key findings", "Decisions", "Open questions"]
    assert len(titles(agent, plan)) == 7


def test_full_mode_adds_the_facts_that_content_mode_leaves_out(agent):
    pad = agent.new_pad("a\nb\n", tags=["Plan"])
    content = agent.scratchpad_get(scratchpad_id=pad, mode="content")
    assert content == {
        "id": pad,
        "name": "Plan",
        "revision": 1,
        "mode": "content",
        "content": "a\nb\n",
        "total_lines": 2,
        "next_offset": None,
    }
    full = agent.scratchpad_get(scratchpad_id=pad)
    assert (full["mode"], full["tags"], full["status"]) == ("full", ["plan"], "active")
    assert {"created_at", "updated_at", "url", "linked_todos"} <= full.keys()


@pytest.mark.parametrize("filler", ["line\n" * 200, "x" * 16_384 + "\n"])
def test_a_long_scratchpad_comes_as_its_outline_or_else_its_first_page(agent, filler):
    reply = agent.scratchpad_get(scratchpad_id=agent.new_pad(f"Title\n=====\n{filler}## End\n"))
    assert (reply["mode"], reply["content"]) == ("headings", "# Title\n## End")
    assert reply["heading_offsets"] == [0, 2 + filler.count("\n")]
    assert reply["hint"]
    plain = agent.scratchpad_get(scratchpad_id=agent.new_pad(filler * 3))
    assert (filler * 3).startswith(plain["content"])
    assert plain["next_offset"] > 0


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("scratchpad_update", {"content": "new"}),
        ("scratchpad_update", {"clear": True}),
        ("scratchpad_edit", {"content": "new", "old_text": "old"}),
        ("scratchpad_history", {"at_revision": 1, "restore": True}),
        ("scratchpad_import", {"path": "new.md"}),
        ("scratchpad_delete", {}),
        ("scratchpad_write", {"content": "new"}),
        ("scratchpad_clear", {}),
    ],
)
def test_whatever_loses_text_needs_the_current_revision(agent, folder, tool, arguments):
    (folder / "new.md").write_text("new", encoding="utf-8")
    pad = agent.new_pad("old")
    agent.scratchpad_append(scratchpad_id=pad, content="more")
    for revision in (None, 1):
        error = agent.refused("conflict", tool, id=pad, expected_revision=revision, **arguments)
        assert error["current_revision"] == 2
    agent.call(tool, id=pad, expected_revision=2, **arguments)


def test_a_revision_is_checked_whenever_it_is_sent(agent, other_project):
    stale = {"scratchpad_id": agent.new_pad("old"), "expected_revision": 7}
    agent.refused("conflict", "scratchpad_append", **stale, content="more")
    agent.refused("conflict", "scratchpad_update", **stale, pinned=True)
    target = other_project.project_id
    agent.refused("conflict", "scratchpad_transfer", **stale, target_project_id=target)


def test_a_list_filters_by_words_tags_and_status(agent):
    plan = agent.new_pad("Use SQLite", tags=["db"])
    old = agent.new_pad("Use files", name="Old", tags=["draft"])
    agent.scratchpad_update(scratchpad_id=old, status="archived", title="Older")

    def ids(**wanted):
        return [row["id"] for row in agent.scratchpad_list(**wanted)["scratchpads"]]

    assert ids() == ids(query="sqlite", status="all") == ids(tags="db", status="all") == [plan]
    assert ids(status="archived") == ids(query="older", status="all") == [old]
    listed = agent.scratchpad_list()
    assert listed["tags"] == ["db", "draft"]
    assert listed["scratchpads"][0].keys() == {
        *("id", "project_id", "name", "revision", "size", "updated_at", "tags")
    }


def test_history_lists_reads_and_restores_revisions(agent, other):
    pad = agent.new_pad("first")
    other.scratchpad_update(scratchpad_id=pad, content="second!", expected_revision=1)
    revisions = agent.scratchpad_history(scratchpad_id=pad)["revisions"]
    assert [(r["revision"], r["author"], r["size"]) for r in revisions] == [
        (2, "bob", 7),
        (1, "ada", 5),
    ]
    assert agent.scratchpad_history(scratchpad_id=pad, at_revision=1)["content"] == "first"
    restore = {"at_revision": 1, "restore": True, "expected_revision": 2}
    assert agent.scratchpad_history(scratchpad_id=pad, **restore)["revision"] == 3
    assert agent.text_of(pad) == "first"


def test_a_transfer_takes_a_scratchpad_out_of_reach_and_removes_links(agent, other_project):
    pad = agent.new_pad("text")
    todo = agent.new_todo(scratchpad_id=pad)
    agent.scratchpad_attach(scratchpad_id=pad)
    agent.scratchpad_transfer(scratchpad_id=pad, target_project_id=other_project.project_id)
    agent.refused("not_found", "scratchpad_get", scratchpad_id=pad)
    assert agent.todo_get(todo_id=todo)["links"] == []
    assert "Plan" not in agent.session_context()


def test_an_attached_scratchpad_comes_first_in_the_context_index(agent):
    older = agent.new_pad("x", name="Older")
    agent.new_pad("x", name="Newer")
    agent.scratchpad_attach(scratchpad_id=older)
    assert (block := agent.session_context()).index("Older") < block.index("Newer")
    agent.scratchpad_detach(scratchpad_id=older)
    assert (block := agent.session_context()).index("Newer") < block.index("Older")
