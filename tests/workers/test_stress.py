from workers_stress import WorkersStress, stress

from tests.workers.shop import needs_sh

pytestmark = needs_sh


def test_workers_whose_runner_is_killed_keep_every_promise(tmp_path):
    results = stress(tmp_path, todos=5, workers=3, kills=1)
    assert (results["kills"], results["merged"], results["broken"]) == (1, 5, [])
    assert results["lines_written"] > 6


def test_a_broken_promise_is_noticed(tmp_path):
    run = WorkersStress(tmp_path.resolve(), seed=1)
    with run.store:
        hopeless = run.plan(1)
        (run.sandbox.data / "logs").mkdir(exist_ok=True)
        (run.sandbox.data / "logs" / "worker-1.log").write_bytes(b"append own/1.txt start 1\n")
        (run.repository / "broken-1").touch()
        run.git("add", "broken-1")
        run.git("commit", "-m", "Fails, and takes the person's staged file with it")
        assert [each.partition(":")[0] for each in run.broken_promises(hopeless)] == [
            "not completed",
            "not exactly one commit",
            "commits that fail the check",
            "lines lost",
            "the person's edits changed",
        ]
