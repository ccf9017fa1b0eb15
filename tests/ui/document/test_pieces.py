import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from solo_desktop.markdown.blocks import DEEPEST
from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.links import WikiLink
from solo_desktop.markdown.scanning import links_in
from solo_desktop.ui.document.reading import pieces
from solo_desktop.ui.document.reading.pieces import ParsedNote
from solo_desktop.ui.document.reading.spans import spans
from tests.markdown.documents import real_documents

PARTS = [
    "# Title\n",
    "\n",
    "Some words.\n\n",
    "- one\n",
    "  - nested\n",
    "1. first\n",
    "- [x] done\n",
    "> quoted\n\n",
    "\nUnderlined\n---\n",
    "\n\tindented\n\n\t\tcode\n",
    "\n7.\n   below its number\n",
    "\n<details>\n## In HTML\n\n",
    "\n```py\na = 1\n\n# no heading\n```\n",
    "\n```mermaid\n" + "A --> B\n" * 12 + "```\n",
    "- item\n  ```\n  in a list\n  more\n  ```\n",
    "\n| A | B |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n\n",
]
notes = st.lists(st.sampled_from(PARTS), max_size=30).map("".join)


def read(text, earlier=None):
    page = ParsedNote(text)
    steps = sum(1 for _ in page.read(earlier or ParsedNote("")))
    return page, steps


def addresses(found, kind):
    return [span.link.address for span in found if span.link and span.link.kind == kind]


def rows(blocks):
    """What is shown, however code was cut into blocks."""
    return [
        (block.kind, block.nesting, block.markers if not n else (), block.checked, line)
        for block in blocks
        for n, line in enumerate(block.text.split("\n"))
    ]


def shown_lines(text):
    """Each line that the reader shows, with the number of quotes and items around it."""
    boxes = {None: "", False: "[ ] ", True: "[x] "}
    return [
        (len(block.nesting), line.strip())
        for block in read(text)[0].blocks
        for line in (boxes[block.checked] + block.text).split("\n")
        if line.strip()
    ]


def markdown_it_lines(text):
    depth, cells, found = 0, None, []
    for token in MarkdownIt("commonmark").enable("table").disable("inline").parse(text):
        content = token.content
        if token.tag in ("li", "blockquote"):
            depth += token.nesting
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close":
            content, cells = "\t".join(cells), None
        if cells is None:
            found += [(depth, line.strip()) for line in content.split("\n") if line.strip()]
        elif token.type == "inline":
            cells.append(content)
    return found


@settings(max_examples=60)
@given(notes, notes, st.integers(0, 30))
def test_a_note_read_in_pieces_and_then_edited_shows_what_one_parse_would(text, inserted, line):
    lines = text.splitlines(keepends=True)
    edited = "".join([*lines[:line], inserted, *lines[line:]])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "MOST_LINES", 9)
        before, _ = read(text)
        after, _ = read(edited, before)
    assert rows(before.blocks) == rows(read(text)[0].blocks)
    assert rows(after.blocks) == rows(read(edited)[0].blocks)


@given(notes)
def test_the_blocks_are_those_that_markdown_it_finds(text):
    assert shown_lines(text) == markdown_it_lines(text)


def test_real_documents_have_the_blocks_that_markdown_it_finds():
    for text in real_documents():
        # Callouts are no part of CommonMark.
        body = split_front_matter(text)[1].replace("> [!", "> [")
        assert shown_lines(body) == markdown_it_lines(body)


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
    assert max(len(block.text) for block in blocks) <= pieces.MOST_CHARACTERS
    assert (
        "".join(block.text for block in blocks).replace("\n", "").endswith(text[-5000:] + "after")
    )


def test_text_nested_beyond_the_limit_is_still_shown():
    text = "".join(f"{'  ' * depth}- level {depth}\n" for depth in range(60))
    last = read(text)[0].blocks[-1]
    assert len(last.nesting) == DEEPEST
    assert last.text.endswith("- level 59")


def test_code_keeps_its_tabs_and_loses_only_the_indent_of_its_fence():
    (block,) = read("- ```make\n  all:\n  \tcc  \n\n  ```")[0].blocks
    assert (block.language, block.text) == ("make", "all:\n\tcc  \n")


def test_link_definitions_are_hidden_and_serve_the_whole_note():
    note, _ = read(
        "[one][a] [two][b]\n\n[a]: https://a.test\n  'Title'\n\n[b]:\n  https://b.test\n"
    )
    (block,) = note.blocks
    urls = addresses(spans(block.text, note.references), "web")
    assert urls == ["https://a.test", "https://b.test"]


def test_a_table_is_aligned_and_padded_unless_it_is_too_wide():
    header, row = read("a | b | c\n:-:|--:|--\nx \\| y\n")[0].blocks
    assert [column.align for column in header.columns] == ["center", "right", "left"]
    assert row.cells == ("x | y", "", "")
    wide = "|a" * 25 + "\n" + "|-" * 25
    assert [(block.kind, block.text) for block in read(wide)[0].blocks] == [("text", wide)]


def test_html_stays_text_and_only_safe_addresses_become_links():
    source = (
        "List<String> <b>x</b> [a](file:///etc/hostname) [b](javascript:x) [c](../local.md) "
        "![pic](/tmp/a.png) [d](https://example.com/d) <me@example.com> (see https://example.com/e)."
    )
    found = spans(source, {})
    assert "".join(span.text for span in found).startswith("List<String> <b>x</b> ")
    urls = addresses(found, "web")
    assert urls == ["https://example.com/d", "mailto:me@example.com", "https://example.com/e"]


def test_only_a_bare_number_sign_and_number_is_a_todo():
    source = r"#1, (#2) `#3` \#4 repo#5 #6a https://example.com/#7 [#8](https://example.com) **#9**"
    assert addresses(spans(source, {}), "todo") == ["1", "2", "9"]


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


@pytest.mark.parametrize("above", ["", "words\n\n" * 25, "-\n  "])
def test_a_diagram_longer_than_a_piece_is_kept_whole(above):
    source = "\n".join(f"node{n} --> node{n + 1}" for n in range(400))
    fence = f"```mermaid\n{source}\n```".replace("\n", "\n  " if "-" in above else "\n")
    blocks = read(f"{above}{fence}\n\nafter\n" + "more\n\n" * 99)[0].blocks
    code = [block for block in blocks if block.kind == "code"]
    assert {block.diagram for block in code} == {source}
    assert "\n".join(block.text for block in code) == source


def test_a_callout_lasts_as_long_as_its_quote():
    text = "> [!WARNING]\n> Careful\n>\n> - item\n\n> plain [!NOTE]\n\n> [!bug]- Own title\n"
    assert [
        (block.kind, block.text, [callout.tone for _, callout in block.callouts])
        for block in read(text)[0].blocks
    ] == [
        ("callout", "Warning", ["warning"]),
        ("text", "Careful", ["warning"]),
        ("text", "item", ["warning"]),
        ("text", "plain [!NOTE]", []),
        ("callout", "Own title", ["danger"]),
    ]


def test_footnotes_are_numbered_and_an_undefined_one_stays_text():
    note, _ = read("a[^why] b[^2] c[^no]\n\n[^Why]: It is **so**,\nreally.\n[^2]: word\n")
    found = spans(note.blocks[0].text, note.references)
    assert "".join(span.text for span in found) == "a1 b2 c[^no]"
    assert [span.link.label for span in found if span.link] == ["It is so, really.", "word"]
    assert [(block.footnote, note.line_of(n)) for n, block in enumerate(note.blocks)] == [
        ("", 0),
        ("Why", 2),
        ("2", 4),
    ]


@given(
    st.lists(
        st.sampled_from(
            [
                *("[[A]]", "[[B#Goal|x]]", "[[C# notes]]", "`[[D]]`", "\\[[E]]", "[[ -f F ]]"),
                *("[[1]](https://a.test)", "**[[G]]**", "\n", "\n\n", "\n```\n", "\n> ", "\n- "),
            ]
        )
    ).map(" ".join)
)
def test_the_reader_shows_the_links_that_backlinks_count(text):
    prose = [block for block in read(text)[0].blocks if block.kind != "code"]
    shown = [name for block in prose for name in addresses(spans(block.text, {}), "name")]
    assert shown == [WikiLink.of(found).name for found in links_in(text)]
