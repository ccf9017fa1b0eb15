import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_desktop.ui.widgets.rows import RowModel, RowTable
from solo_desktop.ui.wording import ago, time_left

KEYS = st.lists(st.integers(0, 12), unique=True)


@given(before=KEYS, after=KEYS)
def test_the_selection_follows_its_record_through_any_change(before, after):
    model, table = RowModel(int, str), RowTable()
    table.setModel(model)
    model.set_rows([*before, 99])
    table.select_row(len(before))
    model.set_rows([*after[:2], 99, *after[2:]])
    assert model.rows == [*after[:2], 99, *after[2:]]
    assert [model.rows[index.row()] for index in table.selectedIndexes()] == [99]
    assert model.rows[table.current_row()] == 99


def test_the_row_model_keeps_qts_rules(qtmodeltester):
    model = RowModel(int, str)
    model.set_rows([1, 2, 3])
    qtmodeltester.check(model)
    model.set_rows([4, 3, 1])
    assert model.index(0, 0).data() == "4"


@pytest.mark.parametrize(
    ("age", "text"), [(-5, "now"), (59, "now"), (60, "1m"), (3600, "1h"), (86400 * 29, "29d")]
)
def test_an_age_is_written_in_its_largest_unit(age, text):
    assert ago(1_800_000_000 - age, now=1_800_000_000) == text


def test_time_left_reads_like_a_clock():
    assert [time_left(s) for s in (-1, 252, 3725)] == ["0:00", "4:12", "1:02:05"]
