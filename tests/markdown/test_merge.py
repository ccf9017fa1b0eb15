import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_desktop.markdown.diff import Hunk, changes, line_diff, split_lines
from solo_desktop.markdown.merge import merge

TEXTS = st.lists(st.sampled_from(["", "a", "b", "c", "d", "e"]), max_size=12).map("\n".join)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n", "A\nb\nC\n"),
        ("a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n"),
        ("a", "a typed", "a\nappended", "a typed\nappended"),
        ("a\n", "a\ntyped", "a\nappended\n", "a\ntyped\nappended"),
        ("a\nb\nc", "A\nb\nc", "A\nb\nC", "A\nb\nC"),
        ("a\n", "a\nb\nc\n", "a\nb\n", "a\nb\nc\n"),
        ("a\nb\nc\n", "a\nc\n", "a\nb\nc\nd\n", "a\nc\nd\n"),
        ("a\nb\n", "a\nours\n", "a\ntheirs\n", None),
        ("a\nb\nc\n", "a\nB\nc\n", "a\nc\n", None),
        ("a\nb\nc\n", "a\nb\nnew\nc\n", "a\n", None),
    ],
)
def test_changes_merge_unless_they_overlap(base, ours, theirs, merged):
    assert merge(base, ours, theirs) == merged


@given(TEXTS, TEXTS, TEXTS)
def test_a_merge_loses_no_new_line_of_either_side(base, ours, theirs):
    merged = merge(base, ours, theirs)
    added = {*split_lines(ours), *split_lines(theirs)} - {*split_lines(base), ""}
    assert merged is None or added <= set(split_lines(merged))


@given(TEXTS, TEXTS)
def test_a_whole_diff_holds_both_texts(old, new):
    rows = line_diff(old, new, context=None)
    assert [(r.old_line, r.text) for r in rows if r.kind != "added"] == [
        *enumerate(split_lines(old))
    ]
    assert [(r.new_line, r.text) for r in rows if r.kind != "removed"] == [
        *enumerate(split_lines(new))
    ]


def test_a_diff_leaves_out_lines_far_from_a_change():
    rows = line_diff("1\n2\n3\n4\n5", "1\n2\nthree\n4\n5", context=1)
    assert [row.kind for row in rows] == ["gap", "same", "removed", "added", "same", "gap"]


def test_edits_at_both_ends_of_a_large_repetitive_text_stay_two_small_changes():
    middle = ["same", ""] * 20_000
    assert changes(["a", *middle, "z"], ["A", *middle, "Z"]) == [
        Hunk(0, 1, 0, 1),
        Hunk(40_001, 40_002, 40_001, 40_002),
    ]
