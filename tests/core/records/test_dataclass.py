import dataclasses

import pytest

from solo_desktop.core.records import dataclass as light
from solo_desktop.core.todos.model import TodoRow


@pytest.mark.parametrize("module", [dataclasses, light])
def test_it_behaves_as_the_real_module_does(module):
    @module.dataclass(frozen=True)
    class Base:
        title: str
        _: module.KW_ONLY
        size: int = 1

    @module.dataclass(frozen=True, kw_only=True)
    class Longer(Base):
        body: str = ""

    record = Longer("a", body="b")
    assert vars(record) == {"title": "a", "size": 1, "body": "b"}
    assert module.replace(record, size=2) == Longer(title="a", size=2, body="b") != record
    assert Base("a") != Longer("a")
    for wrong in (Longer, lambda: Longer("a", 2), lambda: module.replace(record, sise=2)):
        with pytest.raises((TypeError, ValueError)):
            wrong()
    with pytest.raises(AttributeError):
        record.size = 3


def test_equal_records_hash_alike():
    assert len({TodoRow(title="One"), TodoRow(title="One"), TodoRow(title="Two")}) == 2
