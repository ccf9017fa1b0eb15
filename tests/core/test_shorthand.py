import pytest

from solo_desktop.core.shorthand import TypedTodo, read_todo


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Fix it +Auth !HIGH @me", TypedTodo("Fix it", ("auth",), "high", is_mine=True)),
        ("!low Fix +登录 the +ui/list page", TypedTodo("Fix the page", ("登录", "ui/list"), "low")),
        ("!high or !low", TypedTodo("or", priority="low")),
        ("Run `chmod +x run` +ci", TypedTodo("Run `chmod +x run`", ("ci",))),
    ],
)
def test_marks_are_taken_out_of_the_title(line, expected):
    assert read_todo(line) == expected


@pytest.mark.parametrize(
    "line", ["C++ and a + b, +1", "Mail me@me.test @media", "No !important, !highest", "+only"]
)
def test_other_signs_stay_text(line):
    assert read_todo(line) == TypedTodo(line)
