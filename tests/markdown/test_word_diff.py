import pytest

from solo_desktop.markdown.word_diff import changed_words, paired_lines


@pytest.mark.parametrize(
    ("old", "new", "removed", "added"),
    [
        ("price = net(a)", "price = gross(a)", ["net"], ["gross"]),
        ("keep these two words here", "keep these other ones here", ["two words"], ["other ones"]),
        ("return a", "return a  ", [], ["  "]),
        ("import os", "def unrelated(thing):", [], []),
        ("a" * 6000 + "1z", "a" * 6000 + "22z", ["1"], ["22"]),
    ],
    ids=["a word", "neighbours", "spaces", "nothing in common", "very long"],
)
def test_the_words_that_differ_are_marked(old, new, removed, added):
    in_old, in_new = changed_words(old, new)
    assert ([old[a:b] for a, b in in_old], [new[a:b] for a, b in in_new]) == (removed, added)


def test_lines_are_paired_in_order_with_the_most_alike():
    removed, added = ["x = f(1)", "gone", "y = g(2)"], ["# new", "x = f(1, 3)", "# too", "y = g(4)"]
    assert paired_lines(removed, added) == [(0, 1), (2, 3)]
