"""The window's first paint beside a bare PySide6 window's, then its memory and idle load.

    python benchmarks/window_start.py

It launches the real command on a project of 10,000 todos, and needs Linux and a display. Both
windows are timed from the start of their process, in turns.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import idle_percent, report, resident_mb
from plain_clients import Sandbox
from sample_data import fill

from solo_desktop.core.settings import change_settings
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

TODOS, LAUNCHES, SETTLING_SECONDS = 10_000, 11, 6
BARE = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel
class Window(QLabel):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: print("painted", flush=True))
application, window = QApplication([]), Window("Hello")
window.resize(1280, 780)
window.show()
application.exec()
"""
OURS = """
from solo_desktop.__main__ import main
from solo_desktop.ui.shell.window import MainWindow
present = MainWindow.present
def watched(window):
    window.painted.connect(lambda: print("painted", flush=True))
    present(window)
    window.navigator.view.browser.feed.loaded.connect(lambda: print("listed", flush=True))
MainWindow.present = watched
main([])
"""


@contextmanager
def launched(
    source: str, sandbox: Sandbox, words: set[str]
) -> Iterator[tuple[int, dict[str, float]]]:
    """Yield its process id, and how many milliseconds passed before it said each word."""
    start, times = time.perf_counter(), dict[str, float]()
    command = [sys.executable, "-c", source]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=sandbox.env) as process:
        try:
            for line in process.stdout or ():
                times.setdefault(line.strip(), (time.perf_counter() - start) * 1000)
                if words <= times.keys():
                    break
            yield process.pid, times
        finally:
            process.terminate()


def measure(sandbox: Sandbox) -> dict[str, float]:
    runs = []
    for _ in range(LAUNCHES):
        with launched(BARE, sandbox, {"painted"}) as (_, bare):
            pass
        with launched(OURS, sandbox, {"painted", "listed"}) as (_, ours):
            runs.append((bare["painted"], ours["painted"], ours["listed"]))
    base, painted, listed = map(statistics.median, zip(*runs, strict=True))
    with launched(OURS, sandbox, {"listed"}) as (pid, _):
        time.sleep(SETTLING_SECONDS)
        return {
            "bare_first_paint_ms": round(base),
            "first_paint_ms": round(painted),
            "todos_listed_ms": round(listed),
            "first_paint_ratio": round(painted / base, 2),
            "idle_percent": idle_percent(pid),
            "resident_mb": resident_mb(pid),
        }


def main() -> None:
    with TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        fill(sandbox, TODOS)
        with Store(Home(sandbox.data)) as store:
            change_settings(store, port=0)
        report(measure(sandbox))


if __name__ == "__main__":
    main()
