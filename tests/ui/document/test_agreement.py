"""The reader shows exactly the headings and task boxes that the tools can address."""

import pytest
from hypothesis import example, given, settings

from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.sections import resolve, section_name
from solo_desktop.markdown.tasks import task_boxes
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.document.reading import pieces
from tests.markdown.documents import documents, real_documents


@pytest.fixture
def reader(qtbot, context):
    reader = MarkdownReader(context)
    qtbot.addWidget(reader)
    return reader


def show(qtbot, reader, text):
    """What is laid out: (line, level) of each heading, and (line, checked) of each box."""
    reader.set_text(text)
    qtbot.waitUntil(lambda: reader.is_read)
    blocks = [(reader.page.line_of(at), at, block) for at, block in enumerate(reader.blocks)]
    headings = [(line, block.level) for line, _, block in blocks if block.kind == "heading"]
    return headings, [(line, block.checked) for line, at, block in blocks if reader.item(at).box]


def assert_agreement(qtbot, reader, text):
    headings, boxes = show(qtbot, reader, text)
    assert boxes == [(box.line, box.checked) for box in task_boxes(text)]
    for (line, level), heading in zip(headings, outline(text), strict=True):
        # Of an underlined title too long for one block, the last block is the heading.
        assert heading.line <= line < heading.body_line
        assert heading.level == level
        assert resolve(text, *section_name(text, heading)) == heading


@pytest.mark.parametrize("lines_in_a_piece", [3, pieces.MOST_LINES])
@settings(max_examples=150)
@given(first=documents(), second=documents())
@example(first="---\n" + "key: value\n" * 500 + "# comment\n---", second="# A")
@example(first="word " * 2000 + "\n===", second="- [ ] " + "word " * 2000)
@example(first="|a" * 30 + "\n" + "|-" * 30 + "\nrow\n---", second="- " * 30 + "[x] deep")
def test_any_text_and_any_edit_of_it(qtbot, reader, monkeypatch, lines_in_a_piece, first, second):
    monkeypatch.setattr(pieces, "MOST_LINES", lines_in_a_piece)
    for text in (first, f"{first}\n{second}", second):
        assert_agreement(qtbot, reader, text)


def test_real_documents(qtbot, reader):
    for text in real_documents():
        assert_agreement(qtbot, reader, text)


@pytest.mark.parametrize(
    ("text", "headings", "boxes"),
    [
        ("<details>\n## Plan\n- [ ] step", [], []),
        ("<details>\n\n## Plan\n- [ ] step", [(2, 2)], [(3, False)]),
        ("<!--\n```\n-->\n## Plan", [(3, 2)], []),
        ("> ## Plan\n> - [x] step", [], [(1, True)]),
    ],
)
def test_html_and_quotes_hold_no_section_but_still_show(qtbot, reader, text, headings, boxes):
    assert show(qtbot, reader, text) == (headings, boxes)
    assert any("Plan" in reader.item(at).text for at in range(len(reader.blocks)))
