import pytest

from solo_desktop.core.scratchpads.editing import update_scratchpad


def test_piped_text_becomes_a_scratchpad_named_by_its_heading(solo):
    piped = "# Build log\r\nCafé\r\n".encode("utf-16")
    assert solo("pad", "create", "--tag", "ci", stdin=piped).out == "Created #1 Build log\n"
    assert solo("pad", "show", "build LOG").out == "# Build log\nCafé\n"
    assert solo("pad", "list").out.endswith("s ago  Build log  (+ci)\n")


def test_a_log_with_stray_bytes_is_kept_with_a_warning(solo):
    ran = solo("pad", "create", "log", stdin=b"ok\ncaf\xe9\0")
    assert (ran.code, ran.err[:19]) == (0, "Line 2 is not UTF-8")
    assert solo("pad", "show", 1, "--json").json["content"] == "ok\ncaf\\xe9\\x00"


@pytest.mark.parametrize("size", [262_145, 5_000_000])
def test_input_over_the_limit_is_refused_by_name(solo, size):
    ran = solo("pad", "create", stdin=b"x" * size)
    assert (ran.code, "262,144" in ran.err) == (1, True)


def test_text_is_appended_to_the_end_or_to_a_section(solo):
    solo("pad", "create", "Plan", "## Goal\nship\n## Risks\nnone")
    assert solo("pad", "append", "Plan", "by Friday", "--section", "goal").code == 0
    assert "in a new section" in solo("pad", "append", 1, "--section", "Log", stdin=b"one\n").out
    solo("pad", "append", 1, "-", stdin=b"two\n")
    assert solo("pad", "show", 1, "--section", "Goal").out == "## Goal\nship\nby Friday\n"
    assert solo("pad", "show", 1, "--section", "Log").out == "## Log\none\ntwo\n"
    assert solo("pad", "show", 1, "--headings").out == "## Goal\n## Risks\n## Log\n"


def test_nothing_is_made_from_nothing(solo):
    assert solo("pad", "create").code == 1
    solo("pad", "create", "Plan", "--template", "state")
    assert solo("pad", "append", "Plan").code == 1
    assert solo("pad", "show", "Plan").out.startswith("## Plan\n")


def test_a_name_must_mean_one_scratchpad_and_active_ones_come_first(solo, person):
    for text in ("old", "new"):
        solo("pad", "create", "Plan", text)
    assert "#1, #2 are all called 'plan'" in solo("pad", "show", "plan").err
    assert solo("pad", "show", "other", "--json").json["error"] == "not_found"
    update_scratchpad(person, 1, archived=True)
    assert solo("pad", "show", "plan").out == "new\n"
    assert [solo("pad", "list", "--json", *more).json["total"] for more in ([], ["--all"])] == [
        1,
        2,
    ]
