import pytest

from solo_desktop.core.context.pointers import forget_pointers, prompt_pointers
from solo_desktop.core.scratchpads.notes import write_note

PROMPT = "Move the carts to Redis, says Zebediah"


@pytest.fixture
def point(person):
    write_note(person, "dead-end", "Carts in Redis\nwere evicted.")
    return lambda conversation="one", room=2000: prompt_pointers(person, conversation, PROMPT, room)


def test_a_pointer_is_one_line_and_is_given_once_until_the_context_is_emptied(person, point):
    _, line = point().split("\n")
    assert line.startswith("- note dead-end (")
    assert line.endswith("ago): Carts in Redis were evicted.")
    assert (point(), bool(point("another"))) == ("", True)
    forget_pointers(person, "one")
    assert point()


def test_there_are_at_most_three_and_a_repeated_prompt_brings_no_weaker_ones(person, point):
    for number in range(4):
        write_note(person, f"finding-{number}", "Redis loses carts")
    assert (point().count("\n- "), point()) == (3, "")


def test_a_pointer_that_did_not_fit_is_given_later(point):
    assert (point(room=80), bool(point())) == ("", True)


def test_the_prompt_is_not_stored(person, point):
    assert point()
    files = [path for path in person.store.home.path.rglob("*") if path.is_file()]
    assert [path for path in files if b"zebed" in path.read_bytes().lower()] == []
