import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_desktop.errors import SoloError
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.lines import count_lines, line_start
from solo_desktop.markdown.sections import (
    append,
    append_to_section,
    read_section,
    replace_section,
    resolve,
    section_at,
    section_name,
)
from tests.markdown.documents import documents, real_documents

SWALLOWERS = ("```", "~~~", "<!--", "<pre>", "---", "...")


def edit(text, name, content, occurrence=None):
    return replace_section(text, resolve(text, name, occurrence), content)


def refusal(function, *arguments):
    with pytest.raises(SoloError) as caught:
        function(*arguments)
    return caught.value


def titles(text, first=0, end=float("inf")):
    return [(each.level, each.title) for each in outline(text) if first <= each.line < end]


def assert_same_outside(old, new, first, end):
    """Lines before `first` and from `end` on are untouched, and so are their headings."""
    after = old[line_start(old, end) :]
    assert new.startswith(old[: line_start(old, first)])
    assert new.endswith(after)
    assert titles(new, end=first) == titles(old, end=first)
    assert titles(new, count_lines(new) - count_lines(after)) == titles(old, end)


def test_an_append_to_a_section_lands_on_its_own_line():
    text, created = append_to_section("## Goal\nship\n## Risks\nnone", "Goal", "by Friday")
    assert (text, created) == ("## Goal\nship\nby Friday\n## Risks\nnone", False)


def test_two_spellings_of_a_name_reach_the_one_section():
    text, _ = append_to_section("# Plan\n## Decisions\n- WAL\n", "Decisions", "- one")
    text, _ = append_to_section(text, "## decisions", "- two")
    assert text == "# Plan\n## Decisions\n- WAL\n- one\n- two"


def test_part_of_a_title_matches_nothing_and_the_headings_are_listed():
    error = refusal(resolve, "## Next actions (week 2)\n- old\n", "Next actions")
    assert (error.code, error.facts["headings"]) == ("not_found", ["## Next actions (week 2)"])


def test_equal_titles_are_ambiguous_until_narrowed():
    text = "# A\n## Result\n1\n# B\n## Result\n2\n"
    error = refusal(resolve, text, "Result")
    assert (error.code, error.facts["lines"]) == ("ambiguous", [1, 4])
    assert edit(text, "Result", "3", 2) == "# A\n## Result\n1\n# B\n## Result\n3\n"
    assert resolve(text, "b>result").line == resolve(text, "# B > ## Result").line == 4
    assert refusal(resolve, text, "Result", 3).code == "not_found"
    assert refusal(append_to_section, text, "Result", "x").code == "ambiguous"


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("## The `fast` **path**", "the  FAST path"),
        ("## The fast path", "### The `fast` path ###"),
        ("## Goal", "##Goal"),
        ("## #1 bug", "#1 bug"),
        ("## In > Out", "in > out"),
        ("## `__init__.py`", "__init__.py"),
        ("## Cafe\u0301", "CAF\u00c9"),
        ("## " + "long " * 500, "long " * 500),
    ],
    ids=range(8),
)
def test_a_name_matches_whatever_its_marks_case_and_spacing(heading, name):
    assert resolve(f"# Other\n{heading}\n", name).line == 1


def test_hashes_choose_between_equal_titles():
    assert resolve("# Plan\n## Plan\n", "## Plan").line == 1


def test_a_refusal_stays_small_however_many_headings_there_are():
    text = f"# {'登' * 200}\n" * 1000
    for name in ("x" * 100_000, "登" * 200):
        error = refusal(resolve, text, name)
        assert len(json.dumps([error.message, error.facts], ensure_ascii=False).encode()) < 16_000


@pytest.mark.parametrize(
    ("text", "content", "result"),
    [
        (
            "## A\nv1\n### Auth\nold\n## UI\nkeep\n",
            "v2\n### Auth\nnew",
            "## A\nv2\n### Auth\nnew\n## UI\nkeep\n",
        ),
        ("## A\nold\n", "## A\nnew", "## A\nnew\n"),
        ("## A\nold\n", "# Renamed\nnew", "# Renamed\nnew\n"),
        ("## A\n\nold\n\n## B\n", "new", "## A\n\nnew\n\n## B\n"),
        ("## A\n\nold\n\n## B\n", "## A\nnew", "## A\nnew\n\n## B\n"),
        ("## A\n\nold\n\n## B\n", "", "## A\n\n## B\n"),
        ("## A\n  ## B\n", "- new", "## A\n\n- new\n\n[//]: #\n\n  ## B\n"),
        ("## A", "new", "## A\nnew"),
        ("## A\nold", r"\1 \g<0> $&", "## A\n" + r"\1 \g<0> $&"),
        ("## A\n\n---\nB\n---\n", "new", "## A\n\nnew\n\nB\n---\n"),
        ("## A\nold\n## B\n", "<div>", "## A\n<div>\n\n## B\n"),
    ],
)
def test_an_edit_replaces_just_its_section(text, content, result):
    assert edit(text, "A", content) == result


def test_a_section_is_read_with_the_whole_of_its_code_fence():
    section = "## Run\n```sh\n# reset db\n```\n"
    text = f"{section}## Next\n"
    assert read_section(text, resolve(text, "Run")) == section


@pytest.mark.parametrize(
    ("text", "content", "result"),
    [
        ("done", "---\nnext", "done\n\n---\nnext"),
        ("done\n", "Title\n===", "done\n\nTitle\n==="),
        ("</details>\n", "## Next", "</details>\n\n## Next"),
        ("- a", "- b\n", "- a\n- b\n"),
        ("```\nlog", "# more log", "```\nlog\n# more log"),
        ("", "first", "first"),
        ("kept", "", "kept"),
    ],
)
def test_an_append_adds_a_blank_line_only_where_lines_would_join(text, content, result):
    assert append(text, content) == result


@pytest.mark.parametrize("content", ["```\nopen", "<!-- open", "<pre>"])
def test_text_that_would_swallow_later_headings_is_refused(content):
    text = "## A\n## B\n"
    assert refusal(edit, text, "A", content).code == "invalid"
    assert refusal(append_to_section, text, "A", content).code == "invalid"


@pytest.mark.parametrize(
    ("text", "name", "content", "result"),
    [
        ("", "Log", "x", "## Log\nx"),
        ("intro", "### Log", "x", "intro\n\n### Log\nx"),
        ("intro\n\n", "## Log", "## Log\nx", "intro\n\n## Log\nx"),
        ("## A\na\n## B\n", "A > Log", "x", "## A\na\n\n### Log\nx\n\n## B\n"),
        ("", "Issue #", "x", "## Issue # #\nx"),
        ("# Top\n", "Week 2 > Log", "x", "# Top\n\n## Week 2 > Log\nx"),
    ],
)
def test_a_missing_section_is_added_and_then_found(text, name, content, result):
    assert append_to_section(text, name, content) == (result, True)
    assert append_to_section(result, name, "y")[1] is False


def test_no_section_is_added_inside_an_open_fence_or_without_a_name():
    assert refusal(append_to_section, "```\nlog", "Next", "x").code == "invalid"
    assert refusal(append_to_section, "text", "##", "x").code == "invalid"


def test_the_section_at_a_line_is_the_innermost():
    text = "intro\n# A\n## B\nb\n"
    assert (section_at(text, 0), section_at(text, 3).title) == (None, "B")


@given(documents())
def test_writing_back_what_was_read_changes_nothing(text):
    for heading in outline(text):
        assert replace_section(text, heading, read_section(text, heading)) == text


@given(documents())
def test_every_heading_has_a_name_that_resolves_to_it(text):
    for heading in outline(text):
        assert resolve(text, *section_name(text, heading)) == heading


@given(documents(), documents(max_lines=4))
def test_an_edit_touches_no_other_section(text, content):
    for heading in outline(text):
        try:
            result = replace_section(text, heading, content)
        except SoloError:
            assert any(opener in content for opener in SWALLOWERS)
        else:
            assert content in result
            assert_same_outside(text, result, heading.line, heading.end_line)


@given(documents(), documents(max_lines=4))
def test_an_append_to_a_section_touches_no_other(text, content):
    for heading in outline(text):
        name, occurrence = section_name(text, heading)
        try:
            result, created = append_to_section(text, name, content, occurrence)
        except SoloError:
            assert any(opener in content for opener in SWALLOWERS)
        else:
            kept = count_lines(text[: line_start(text, heading.end_line)].rstrip(" \t\n"))
            assert not created
            assert content in result
            assert_same_outside(text, result, kept, heading.end_line)


@given(documents(), documents(max_lines=4))
def test_an_append_keeps_the_text_and_its_headings(text, content):
    result = append(text, content)
    assert result.endswith(content)
    assert_same_outside(text, result, count_lines(text), count_lines(text))


@given(documents(), st.text(max_size=12))
def test_appending_twice_under_any_name_makes_at_most_one_section(text, name):
    try:
        once, _ = append_to_section(text, name, "x")
    except SoloError as error:
        assert error.code in ("invalid", "ambiguous")
    else:
        assert append_to_section(once, name, "y")[1] is False


def test_every_section_of_real_files_can_be_named_rewritten_and_appended_to():
    for text in real_documents():
        for heading in outline(text):
            name, occurrence = section_name(text, heading)
            assert resolve(text, name, occurrence) == heading
            assert replace_section(text, heading, read_section(text, heading)) == text
            edited = replace_section(text, heading, "new")
            assert_same_outside(text, edited, heading.body_line, heading.end_line)
            assert titles(append_to_section(text, name, "more", occurrence)[0]) == titles(text)
