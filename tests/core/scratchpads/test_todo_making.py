from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.todo_making import make_todo

TEXT = "Intro\n\n## Plan\n\n- [ ] Sign **tokens**\n  with RS256\n"


def test_the_first_line_is_the_title_and_the_todo_links_to_the_section(person):
    pad = create_scratchpad(person, "Auth", TEXT)
    todo = make_todo(person, pad.id, TEXT, 4, "- [ ] Sign **tokens**\n  with RS256")
    assert (todo.title, todo.body) == ("Sign tokens", "  with RS256")
    assert [(link.scratchpad_id, link.section) for link in todo.links] == [(pad.id, "Plan")]


def test_a_first_line_that_is_cut_for_the_title_stays_whole_in_the_notes(person):
    pad, line = create_scratchpad(person, "Auth", TEXT), "word " * 40 + "end"
    todo = make_todo(person, pad.id, TEXT, 0, line)
    assert len(todo.title) <= 120 and todo.body == line
    assert [link.section for link in todo.links] == [""]
