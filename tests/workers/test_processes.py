import os
import socket
import sys

import psutil
import pytest

from solo_desktop.workers.ports import free_ports
from solo_desktop.workers.processes import TREE_VARIABLE, end_tree, find_tree, wait_for
from solo_desktop.workers.shell import CancelledError, run_line

# Leaves behind a detached process, and prints its id.
DETACHES = (
    "import subprocess, sys; print(subprocess.Popen([sys.executable, '-c', "
    "'import time; time.sleep(99)'], start_new_session=True).pid, flush=True)"
)


def python(code):
    return f'"{sys.executable}" -c "{code}"'


def run(line, folder, name=None, seconds=60, is_cancelled=lambda: False):
    environment = os.environ | {TREE_VARIABLE: name or str(folder)}
    return run_line(line, folder, environment, seconds=seconds, is_cancelled=is_cancelled)


def test_a_tree_is_ended_after_its_parent_has_gone_and_no_other_is(tmp_path):
    ours, other = (
        psutil.Process(int(run(python(DETACHES), tmp_path, f"{tmp_path}{name}").output))
        for name in ("ours", "other")
    )
    end_tree(f"{tmp_path}ours")
    assert wait_for([ours], 0)
    assert other in find_tree(f"{tmp_path}other")
    end_tree(f"{tmp_path}other")


@pytest.mark.skipif(sys.platform == "win32", reason="needs sessions and signals")
def test_a_line_that_runs_out_of_time_is_killed_with_all_that_it_started(tmp_path, monkeypatch):
    monkeypatch.setattr("solo_desktop.workers.processes._GRACE_SECONDS", 0.2)
    outcome = run("trap '' TERM; (env -i sleep 99 & echo $!); sleep 99", tmp_path, seconds=0.5)
    assert outcome.ending == "ran out of time"
    pid = int(outcome.output)
    assert not psutil.pid_exists(pid) or wait_for([psutil.Process(pid)], 0)


def test_a_cancelled_line_is_ended(tmp_path):
    with pytest.raises(CancelledError):
        run(python("import time; time.sleep(99)"), tmp_path, is_cancelled=lambda: True)
    assert find_tree(str(tmp_path)) == []


def test_the_end_of_the_output_is_kept_as_plain_text(tmp_path):
    code = "print('x' * 99999 + chr(27) + '[31mred' + chr(7)); raise SystemExit(4)"
    outcome = run(python(code), tmp_path)
    assert (outcome.passed, outcome.exit_code) == (False, 4)
    assert outcome.output.endswith("xred")
    assert len(outcome.output) < 20_000


def test_ports_that_are_taken_or_in_use_are_passed_over(tmp_path):
    first = free_ports(str(tmp_path), [])
    assert free_ports(str(tmp_path), [first]) != first
    with socket.create_server(("127.0.0.1", first + 9)):
        assert free_ports(str(tmp_path), []) != first
