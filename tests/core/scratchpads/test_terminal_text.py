import textwrap

import pytest

from solo_desktop.core.scratchpads.terminal_text import fenced_output
from solo_desktop.markdown.headings import outline

REPLY = (
    "● The cart loses its items because the session cookie is written before the redirect and "
    "the browser drops it on the way back from the payment page, so I moved the write."
)


@pytest.mark.parametrize("columns", [60, 80, 120])
def test_a_reply_that_an_agent_wrapped_is_one_line_again(columns):
    shown = textwrap.fill(REPLY, columns - 2, subsequent_indent="  ")
    assert "\n" in shown
    assert fenced_output(f"{shown}\n\n> next", columns) == f"```\n{REPLY}\n\n> next\n```\n"


@pytest.mark.parametrize(
    "output",
    [
        "tests/test_cart.py ..............                 [100%]\nshort test summary",
        "INFO the server is now listening on the port that you chose\nWARN it is slow",
        "if the_cart is not None and the_user is not None and ready\n    return total",
        "- move the write of the session cookie to after the redirect\n- test it",
        "a short line of plain words here\nand another",
    ],
)
def test_code_logs_and_lists_keep_their_lines(output):
    assert fenced_output(output, 60) == f"```\n{output}\n```\n"


def test_a_fence_in_the_output_does_not_end_the_code():
    assert outline(fenced_output("```\n# comment\n````\n# another", 80)) == ()
