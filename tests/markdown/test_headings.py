import re
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from markdown_it import MarkdownIt

from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.headings import Heading, leading_title, outline
from solo_desktop.markdown.inline import LONGEST_TITLE, plain
from tests.markdown.documents import documents, real_documents

PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
# markdown-it continues a quote at an indented `>`, which CommonMark does not.
INDENTED_QUOTE = re.compile(r"(    |\t) *>")
FULL = 262_144


def parsed(text):
    front_matter, body = split_front_matter(text)
    tokens = PARSER.parse("\n" * front_matter.count("\n") + body)
    top = [token for token in tokens if token.type == "heading_open" and token.level == 0]
    return [(int(token.tag[1]), *token.map) for token in top]


def scanned(text):
    return [(heading.level, heading.line, heading.body_line) for heading in outline(text)]


def titles(text):
    return [heading.title for heading in outline(text)]


@settings(max_examples=400)
@given(documents())
def test_headings_are_those_that_markdown_it_finds(text):
    assume(not INDENTED_QUOTE.search(text))
    assert scanned(text) == parsed(text)


def test_real_files_have_the_headings_that_markdown_it_finds():
    for text in real_documents():
        assert scanned(text) == parsed(text) != []


def test_a_section_ends_at_the_next_heading_of_its_rank_or_higher():
    assert outline("# A\n### B\nb\n\nC\n---\n# D\n") == (
        Heading(1, "A", 0, 1, 6),
        Heading(3, "B", 1, 2, 4),
        Heading(2, "C", 4, 6, 6),
        Heading(1, "D", 6, 7, 7),
    )


@pytest.mark.parametrize(
    "block",
    [
        "```\n# no\n```",
        "    # no",
        "> # no",
        "- item\n  # no",
        "<details>\n# no",
        "<!--\n\n# no\n-->",
        "---\n# a comment\ntitle: no\n---",
        "| a |\n|---|\n| no |\n---",
        "[no]: /url\n---",
        "[no]: /url\n'title'\n---",
    ],
)
def test_nothing_inside_another_block_is_a_heading(block):
    assert titles(f"{block}\n\n# yes") == ["yes"]


def test_a_note_that_opens_with_a_rule_has_no_front_matter():
    assert titles("---\n# One\nsome text\n\n---\n# Two") == ["One", "Two"]


@pytest.mark.parametrize("opener", ["```", "<pre>", "- item", "title"])
def test_a_block_longer_than_the_scanner_s_pieces_stays_one_block(opener):
    text = opener + "\n" + "a line\n" * 2000 + "===\n# next\n"
    assert scanned(text) == parsed(text)


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("**Bold** and *italic* and ~~gone~~", "Bold and italic and gone"),
        ("***Both*** _under_ __lined__", "Both under lined"),
        ("`a *b* <i>` ``c`d``", "a *b* <i> c`d"),
        ("[![CI](b.svg)](https://e.test/a_(b)) [docs](d)", "CI docs"),
        ("snake_case_name and 2 * 3 * 4", "snake_case_name and 2 * 3 * 4"),
        ('<a name="x"></a>List<String>', "List<String>"),
        (r"\*kept\* &amp; &#35;1 <https://e.test>", "*kept* & #1 https://e.test"),
        ("two\n lines", "two lines"),
    ],
)
def test_a_title_is_what_a_reader_sees(source, title):
    assert plain(source) == title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("\n# *Plan*\n", "Plan"),
        ("---\nk: v\n---\n\nPlan\n====", "Plan"),
        ("intro\n# Plan", None),
        ("## Plan", None),
        ("#\n", None),
    ],
)
def test_only_an_opening_h1_is_a_leading_title(text, title):
    assert leading_title(text) == title


@pytest.mark.parametrize("unit", [">", "- ", "> - ", "1. ", "[", "*a ", "a`", "<a ", " ", "|-"])
def test_markdown_built_to_be_slow_keeps_the_headings_around_it(unit):
    middle = unit * (FULL // 2 // len(unit)) + "x -"
    text = f"# First\n\n{middle}\n" + "\n" * 5000 + f"## {middle}\n\n# Last\n"
    first, long, last = titles(text)
    assert (first, last) == ("First", "Last")
    assert len(long) <= LONGEST_TITLE


def test_lists_nested_beyond_any_parser_s_limit_hide_no_later_heading():
    nested = "".join("  " * depth + "- item\n" for depth in range(300))
    assert titles(f"{nested}\n# After") == ["After"]


def test_outlines_load_no_parser():
    code = (
        "import sys; from solo_desktop.markdown import sections, tasks;"
        "sections.resolve('---\\na: b\\n---\\n# `A` *b*', 'a b');"
        "print(sorted({'yaml', 'markdown_it', 'dataclasses'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
