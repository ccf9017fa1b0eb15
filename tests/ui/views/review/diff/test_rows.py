import random

import pytest

from solo_desktop.markdown.diff import line_diff, split_lines
from solo_desktop.ui.views.review.diff.file_text import FileText
from solo_desktop.ui.views.review.diff.rows import CodeRow, GapRow
from solo_desktop.ui.views.review.diff.syntax import color_block
from solo_desktop.workers.git.diffs import FileDiff, FileSide


def file_text(old, new):
    sides = (FileSide(len(text), text, "UTF-8") for text in (old, new))
    return FileText(FileDiff("text", *sides, line_diff(old, new)))


def rebuilt(rows, side, lines):
    """One side's text, from the rows and from the lines that each gap stands for."""
    text = ""
    for row in rows:
        if isinstance(row, GapRow):
            first = getattr(row, f"{side}_line")
            text += "".join(f"{line}\n" for line in lines[first : first + row.length])
        elif isinstance(row, CodeRow) and (piece := getattr(row, side)):
            assert getattr(piece.line, f"{side}_line") == text.count("\n")
            text += piece.text + ("\n" if piece.ends_line else "")
    return text


@pytest.mark.parametrize("seed", range(40))
def test_both_layouts_hold_every_line_of_both_files_once_however_gaps_are_opened(seed):
    chance = random.Random(seed)
    words = ["", "a b", "a c", "x" * 1000, "y " * 1300, *(f"line {n}" for n in range(200))]
    old = [chance.choice(words) for _ in range(chance.randrange(200))]
    new = list(old)
    for _ in range(chance.randrange(5)):
        at = chance.randrange(len(new) + 1)
        new[at : at + chance.randrange(4)] = chance.choices(words[:9], k=chance.randrange(4))
    texts = {
        side: "".join(f"{each}\n" for each in lines) for side, lines in (("old", old), ("new", new))
    }
    shown = file_text(*texts.values())
    while True:
        for rows in shown.rows:
            for side, text in texts.items():
                assert rebuilt(rows, side, split_lines(text)) == text
        if not (gaps := shown.gaps()):
            break
        gap = chance.choice(gaps)
        shown.reveal_more(gap) if chance.random() < 0.5 else shown.reveal_line(
            gap.new_line + chance.randrange(gap.length)
        )


def test_side_by_side_a_changed_line_stands_beside_what_it_became():
    rows = file_text("total = price(a)\n", "log(a)\ntotal = price(a, b)\n").rows.split
    assert [[piece and piece.text for piece in row] for row in rows] == [
        [None, "log(a)"],
        ["total = price(a)", "total = price(a, b)"],
    ]


def test_a_gap_names_the_function_that_it_ends_in():
    body = "class A:\n    def first(self):\n" + "        pass\n" * 10
    shown = file_text(body + "        return 1\n", body + "        return 2\n")
    assert shown.heading_of(shown.gaps()[0]) == "def first(self):"


def test_a_string_that_spans_two_blocks_of_a_long_file_is_coloured_as_a_string():
    lines = ["x = 1"] * 995 + ["", 'text = """', *["    if this"] * 10, '"""', "if x: pass"]
    colors = color_block("a.py", lines, 1000)
    assert {run.color for run in colors[0]} == {"string"}
    assert colors[-1][0] == (0, 2, "keyword")
