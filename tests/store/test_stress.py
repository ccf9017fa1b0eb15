from stress import Ledger, broken_promises, stress

from solo_desktop.store.home import Home


def test_writers_that_are_killed_lose_no_acknowledged_write(tmp_path):
    results = stress(tmp_path / "run", writers=4, kills=6)
    assert (results["kills"], results["broken"]) == (6, [])
    assert min(results["plans"], results["appends"], results["leases"]) > 0

    never_written = Ledger(planned={"w-1"}, appended={"<w-1>"})
    assert len(broken_promises(Home(tmp_path / "run" / "home" / "solo"), never_written)) == 2
