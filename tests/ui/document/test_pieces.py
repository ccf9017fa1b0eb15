from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.ui.document.reading import pieces
from solo_desktop.ui.document.reading.parsing import Context, parse
from solo_desktop.ui.document.reading.pieces import Page
from solo_desktop.ui.document.reading.spans import spans

REAL = Path(__file__).parents[4] / "shared" / "real-markdown"
PARTS = [
    "# Title\n",
    "\n",
    "Some words.\n\n",
    "- one\n",
    "  - nested\n",
    "1. first\n",
    "- [x] done\n",
    "> quoted\n\n",
    "\n```py\na = 1\n\n# no heading\n```\n",
    "- item\n  ```\n  in a list\n  more\n  ```\n",
    "\n| A | B |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n\n",
]
notes = st.lists(st.sampled_from(PARTS), max_size=30).map("".join)


def read(text, earlier=None):
    page = Page(text)
    steps = sum(1 for _ in page.read(earlier or Page("")))
    return page, steps


def rows(blocks):
    """What is shown, however code was cut into blocks."""
    return [
        (block.kind, block.nesting, block.markers if not n else (), block.checked, line)
        for block in blocks
        for n, line in enumerate(block.text.split("\n"))
    ]


def in_one_go(text):
    return [each.block for each in parse(text, Context(), {}) if each.block]


@settings(max_examples=60)
@given(notes, notes, st.integers(0, 30))
def test_a_note_read_in_pieces_and_then_edited_shows_what_one_parse_would(
    monkeypatch, text, inserted, line
):
    monkeypatch.setattr(pieces, "_MOST_WORK", 24)
    monkeypatch.setattr(pieces, "LONGEST_WINDOW", 80)
    page, _ = read(text)
    assert rows(page.blocks) == rows(in_one_go(text))
    lines = text.splitlines(keepends=True)
    line = next((n for n in range(line, len(lines)) if lines[n] == "# Title\n"), len(lines))
    edited = "".join([*lines[:line], inserted, *lines[line:]])
    assert rows(read(edited, page)[0].blocks) == rows(in_one_go(edited))


@pytest.mark.skipif(not REAL.is_dir(), reason="the public documents are not here")
def test_real_documents_read_in_pieces_as_they_do_whole():
    for file in REAL.glob("*.md"):
        text = split_front_matter(file.read_text(encoding="utf-8-sig"))[1]
        assert rows(read(text)[0].blocks) == rows(in_one_go(text)), file.name


def test_a_long_list_keeps_counting_and_a_long_table_keeps_its_columns():
    numbered, steps = read("1. step\n" * 300)
    assert steps > 2
    assert numbered.blocks[-1].markers == ((0, "300."),)
    table, _ = read("| A | B |\n|---|--:|\n" + "| 1 | 2 |\n" * 300)
    assert len(table.blocks) == 301
    assert len({block.columns for block in table.blocks}) == 1
    assert table.line_of(300) == 301


def test_an_edit_parses_only_the_pieces_near_it():
    text = "".join(f"- [ ] task {n} with some words\n" for n in range(3000))
    page, all_steps = read(text)
    assert all_steps > 30
    assert read(text + "more\n", page)[1] <= 4
    assert read(text.replace("task 1500 ", "task 1500\n- new "), page)[1] <= 5


@pytest.mark.parametrize("text", ["x" * 20_000, "# a" + " b" * 9000, "- " * 5000 + "end"])
def test_a_very_long_line_is_cut_into_blocks_without_losing_its_end(text):
    blocks = read(text + "\nafter")[0].blocks
    assert max(len(block.text) for block in blocks) <= pieces.LONGEST_WINDOW
    assert "".join(block.text for block in blocks).endswith(text[-5000:] + "after")


def test_text_nested_beyond_the_limit_is_still_shown():
    text = "".join(f"{'  ' * depth}- level {depth}\n" for depth in range(60))
    assert "level 59" in read(text)[0].blocks[-1].text


def test_html_stays_text_and_only_safe_addresses_become_links():
    source = (
        "List<String> <b>x</b> [a](file:///etc/hostname) [b](javascript:x) [c](../local.md) "
        "![pic](/tmp/a.png) [d](https://example.com/d) <me@example.com> (see https://example.com/e)."
    )
    found = spans(source, {})
    assert "".join(span.text for span in found).startswith("List<String> <b>x</b> ")
    urls = [span.url for span in found if span.url]
    assert urls == ["https://example.com/d", "mailto:me@example.com", "https://example.com/e"]


def test_only_a_bare_number_sign_and_number_is_a_todo():
    source = r"#1, (#2) `#3` \#4 repo#5 #6a https://example.com/#7 [#8](https://example.com) **#9**"
    assert [span.todo_id for span in spans(source, {}) if span.todo_id] == [1, 2, 9]


@pytest.mark.parametrize(
    ("source", "breaks"),
    [
        (f"{'word ' * 14}and\nso it ends.", 0),
        (f"{'word ' * 14}ends.\nAnother one.", 1),
        (f"{'word ' * 14}and  \nso it ends.", 1),
        (f"error: {'word ' * 14}x\nwarning: more", 1),
        ("Owner: you\nDue: Friday.", 1),
    ],
)
def test_only_a_break_that_wraps_a_sentence_at_a_margin_is_closed_up(source, breaks):
    assert "".join(span.text for span in spans(source, {})).count("\n") == breaks
