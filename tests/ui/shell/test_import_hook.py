import subprocess
import sys

import pytest

PROBED = """
asked = []
def __getattr__(name):
    asked.append(name)
    raise AttributeError(name)
"""
SCRIPT = """
from solo_desktop.ui.shell.application import Application
from solo_desktop.ui.views.table import import_views
{start}
import_views()
import probed
print("__wrapped__" in probed.asked)
"""


@pytest.mark.parametrize(("start", "is_inspected"), [("", True), ("app = Application()", False)])
def test_pyside_inspects_no_module_once_the_application_has_started(tmp_path, start, is_inspected):
    (tmp_path / "probed.py").write_text(PROBED)
    command = [sys.executable, "-c", SCRIPT.format(start=start)]
    said = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert said.strip() == str(is_inspected)
