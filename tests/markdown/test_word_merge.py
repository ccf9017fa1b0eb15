import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_desktop.markdown.merge import merge
from solo_desktop.markdown.word_merge import merge_words

TEXTS = st.lists(st.sampled_from(["a ", "b ", "c ", "d ", "e\n", "\n"]), max_size=14).map("".join)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("the red cart\n", "a red cart\n", "the red bag\n", "a red bag\n"),
        ("- [ ] pay now", "- [ ] pay later", "- [x] pay now", "- [x] pay later"),
        ("购物车是空的", "我的购物车是空的", "购物车是满的", "我的购物车是满的"),
        ("one two\n", "one two too\n", "1 two\nthree\n", "1 two too\nthree\n"),
        ("a b\nc d\n", "A b\nc d\n", "a B\nc D\n", "A B\nc D\n"),
        ("a b c d\n", "A b c D\n", "A b c d\nf\n", "A b c D\nf\n"),
    ],
)
def test_different_words_of_a_line_merge_here_but_not_by_lines(base, ours, theirs, merged):
    assert merge_words(base, ours, theirs) == (merged, [])
    assert merge(base, ours, theirs) is None


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        ("use 1.5 now", "use 2.5 now", "use 1.6 now"),
        ("one", "one mine", "one theirs"),
        ("keep the cart", "drop all bags", "keep the old cart"),
        ("a line", "a long line", ""),
    ],
)
def test_the_same_word_or_place_conflicts_and_keeps_ours(base, ours, theirs):
    assert merge_words(base, ours, theirs) == (ours, [range(1)])


def test_a_conflict_names_our_lines_and_keeps_their_other_changes():
    found = merge_words("a\nb\nc\nd\ne\n", "new\na\nours\nmore\nc\nd\ne\n", "a\ntheirs\nc\nd\nE\n")
    assert found == ("new\na\nours\nmore\nc\nd\nE\n", [range(2, 4)])


@given(TEXTS, TEXTS, TEXTS)
def test_whatever_merges_by_lines_merges_the_same_here(base, ours, theirs):
    by_lines = merge(base, ours, theirs)
    assert by_lines is None or merge_words(base, ours, theirs) == (by_lines, [])


@given(TEXTS, TEXTS, TEXTS, st.data())
def test_a_new_word_of_ours_is_never_lost_and_theirs_only_in_a_conflict(base, ours, theirs, data):
    def with_word(text, word):
        at = data.draw(st.integers(0, len(text)))
        return f"{text[:at]} {word} {text[at:]}"

    merged, conflicts = merge_words(base, with_word(ours, "OURS"), with_word(theirs, "THEIRS"))
    assert merged.count("OURS") == 1
    assert conflicts or merged.count("THEIRS") == 1
