def test_search_says_where_each_match_is(solo):
    solo("todo", "add", "Fix the rate-limit")
    solo("todo", "done", 1, "--comment", "rate-limit raised")
    solo("pad", "create", "Plan", "## Risks\nthe rate-limit")
    lines = solo("search", "rate-limit").out.splitlines()
    assert {" ".join(line.split()) for line in lines if not line.startswith(" ")} == {
        "todo #1 Fix the rate-limit",
        "comment on #1 Fix the rate-limit",
        "scratchpad #1 Plan › Risks",
    }
    found = solo("search", "rate", "raised", "--kind", "comment", "--json").json
    assert (found["total"], found["results"][0]["snippet"]) == (1, "rate-limit raised")


def test_finding_nothing_is_no_error(solo, person):
    assert solo("search", "zebra") == (0, "", "No matches.\n")


def test_a_question_prints_near_matches_with_their_passage(solo):
    solo("todo", "add", "Retry uploads")
    solo("todo", "done", 1, "--comment", "Eight attempts")
    printed = solo("search", "how often is an upload retried?").out
    for part in ("Related:", "Retry uploads", "(completed, ", "Closed with: Eight attempts"):
        assert part in printed
    found = solo("search", "retried", "--json").json
    assert (found["total"], found["related"][0]["outcome"]) == (0, "Eight attempts")
