from datetime import UTC, datetime

import pytest

from solo_desktop.core.times import read_time
from tests.support import refused

WEDNESDAY = datetime(2026, 3, 4, 15, 30)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("90m", datetime(2026, 3, 4, 17)),
        ("in 2 days", datetime(2026, 3, 6, 15, 30)),
        (" Tomorrow", datetime(2026, 3, 5, 9)),
        ("wed", datetime(2026, 3, 11, 9)),
        ("next week", datetime(2026, 3, 9, 9)),
        ("2026-05-01", datetime(2026, 5, 1, 9)),
        ("2026-05-01 14:30", datetime(2026, 5, 1, 14, 30)),
        ("2026-05-01T14:30Z", datetime(2026, 5, 1, 14, 30, tzinfo=UTC)),
    ],
)
def test_a_time_is_read_as_people_say_it(typed, expected):
    assert read_time(typed, WEDNESDAY.timestamp()) == expected.timestamp()


@pytest.mark.parametrize("typed", ["", "soon", "3 months", "2026-02-30"])
def test_what_is_no_time_is_refused_with_examples(typed):
    with refused("invalid", "tomorrow"):
        read_time(typed, WEDNESDAY.timestamp())
