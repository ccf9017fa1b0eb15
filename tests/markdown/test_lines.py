import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_desktop.errors import SoloError
from solo_desktop.markdown.lines import Page, count_lines, page, replace_lines, replace_once

TEXTS = st.text(st.sampled_from('ab \n\n"\\\x01\x0c\u2028登✅😀'), max_size=80)


@given(TEXTS, st.none() | st.integers(1, 4), st.integers(6, 40))
def test_pages_fit_and_join_to_the_text(text, limit, max_bytes):
    joined, offset, column = "", 0, None
    while offset is not None:
        content, total, offset, column = page(text, offset, limit, column or 0, max_bytes=max_bytes)
        assert len(json.dumps(content, ensure_ascii=False).encode()) - 2 <= max_bytes
        assert total == count_lines(text)
        assert count_lines(content) <= (limit or total)
        joined += content
    assert joined == text


def test_only_a_line_that_cannot_fit_is_cut():
    text = "short\n" + "x" * 30
    assert page(text, max_bytes=20) == Page("short\n", 2, 1, None)
    assert page(text, 1, max_bytes=20) == Page("x" * 20, 2, 1, 20)
    assert page(text, 1, column=20, max_bytes=20) == Page("x" * 10, 2, None, None)


def test_a_page_stops_at_the_end_it_is_given():
    assert page("a\nb\nc\n", 1, max_bytes=99, end=2) == Page("b\n", 3, None, None)
    assert page("a\n", 10**30, 10**30, max_bytes=99) == Page("", 1, None, None)


@pytest.mark.parametrize("place", [{"offset": -1}, {"limit": 0}, {"column": 3}, {"column": 10**30}])
def test_a_place_that_cannot_exist_is_invalid(place):
    with pytest.raises(SoloError) as caught:
        page("ab\ncd\n", max_bytes=99, **place)
    assert caught.value.code == "invalid"


def test_only_lf_ends_a_line():
    assert [count_lines(text) for text in ("", "\n", "a", "a\n", "a\u2028\x0c\nb")] == [
        0,
        1,
        1,
        1,
        2,
    ]


@pytest.mark.parametrize(
    ("offset", "limit", "content", "result"),
    [
        (1, 1, "X", "a\nX\nc"),
        (1, 1, "", "a\nc"),
        (1, 0, "X\n", "a\nX\nb\nc"),
        (1, 10**30, "X", "a\nX"),
        (3, 1, "X", "a\nb\nc\nX"),
    ],
)
def test_replaced_lines_leave_their_neighbours_whole(offset, limit, content, result):
    assert replace_lines("a\nb\nc", offset, limit, content) == result


def test_lines_past_the_end_cannot_be_replaced():
    with pytest.raises(SoloError, match="has 1 lines"):
        replace_lines("a\n", 2, 1, "x")


def test_text_is_replaced_literally():
    assert replace_once("a.c abc", "a.c", r"\1") == r"\1 abc"


@pytest.mark.parametrize(
    ("old", "code"), [("z", "not_found"), ("aa", "ambiguous"), ("", "invalid")]
)
def test_text_to_replace_must_occur_exactly_once(old, code):
    with pytest.raises(SoloError) as caught:
        replace_once("aaa", old, "b")
    assert caught.value.code == code
