"""Markdown for tests: generated from awkward lines, and real files where they are at hand."""

from pathlib import Path

import pytest
from hypothesis import strategies as st

from solo_desktop.markdown.decoding import decode

HEADINGS = ["# A", "## B", "## b", "### C ###", "#", "###### *F*", "## A > B", "# \\#", "## `*x*`"]
UNDERLINES = ["===", "---", "-", "=", "--"]
TEXT = ["", "", "", "word", "two words", "#tag", "####### seven", "登录 ✅", "a\u2028b", "k: v"]
BLOCKS = ["```", "````", "```py", "~~~", "``` a`b", "***", "_ _ _", "[ ] box", "[x] box"]
HTML = ["<div>", "</div>", "<!--", "-->", "<!-- c -->", "<pre>", "</pre>", "<x-y a='b'>", "<b>b"]
OTHER = ["| a | b |", "|---|---|", "[a]: /b", "..."]
PREFIXES = ["> ", ">", "- ", "* ", "1. ", "2) ", " ", "  ", "   ", "    ", "\t", "-   "]


def documents(contents=(*HEADINGS, *UNDERLINES, *TEXT, *BLOCKS, *HTML, *OTHER), max_lines=14):
    prefix = st.one_of(st.just([]), st.just([]), st.lists(st.sampled_from(PREFIXES), max_size=2))
    content = st.one_of(st.sampled_from(contents), st.sampled_from(contents[: len(HEADINGS)]))
    line = st.builds(lambda marks, text: "".join(marks) + text, prefix, content)
    return st.lists(line, max_size=max_lines).map("\n".join)


def real_documents():
    paths = sorted((Path(__file__).parents[3] / "shared" / "real-markdown").glob("*.md"))
    if not paths:
        pytest.skip("the public Markdown samples are not beside this checkout")
    return [decode(path.read_bytes()) for path in paths]
