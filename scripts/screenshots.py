"""Regenerate docs/images/ from the demo's sample project."""

import argparse
import os
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.line_comments import LineComment, save_line_comment
from solo_desktop.core.work.outlook import outlook
from solo_desktop.store.database import Store
from solo_desktop.store.home import HOME_VARIABLE, Home
from solo_desktop.ui.document.pictures.diagram_queue import diagram_queue
from solo_desktop.ui.places import Place
from solo_desktop.ui.sample.shop import sample_project
from solo_desktop.ui.shell.window import USUAL_SIZE, MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.settings.view import PAGES
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.workers.running.launcher import HeadlessLauncher
from solo_desktop.workers.running.runner import Runner

REVIEWED_ID = 19
LINE_COMMENT = LineComment(
    "auth/login.py",
    20,
    False,
    '            log_failure(request, email, reason="unknown user")',
    "People type their password into this field by mistake. Log only known users' emails.",
)
PLACES = {
    **{name: Place(name) for name in VIEWS if name != "settings"},
    **{f"settings-{page}": Place("settings", section=page) for page in PAGES},
    "todos": Place("todos", 8),
    "scratchpads": Place("scratchpads", 3),
    "review": Place("review", REVIEWED_ID),
}
FOR_THE_DOCS = {"todos": "light", "scratchpads": "dark", "needs_you": "light", "review": "light"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="every view, light and dark")
    parser.add_argument("--size", type=int, nargs=2, default=USUAL_SIZE, metavar=("W", "H"))
    options = parser.parse_args()
    if options.all:
        themes = ("light", "dark")
        shots = [
            (name, each, options.all / f"{name}-{each}.png") for each in themes for name in PLACES
        ]
    else:
        images = Path(__file__).parent.parent / "docs" / "images"
        shots = [(name, each, images / f"{name}.png") for name, each in FOR_THE_DOCS.items()]
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        # Settings would otherwise show the real clients' state, and touch the real keyring.
        os.environ[HOME_VARIABLE] = str(Path(folder) / "data")
        os.environ.update(
            HOME=folder, USERPROFILE=folder, PYTHON_KEYRING_BACKEND="keyring.backends.null.Keyring"
        )
        take(shots, Path(folder), options.size)


def take(shots: list[tuple[str, str, Path]], folder: Path, size: tuple[int, int]) -> None:
    application, home = QApplication([]), Home.default()
    with (
        sample_project(home, folder) as person,
        Store(home) as store,
    ):
        work_until_review(person)
        window = MainWindow(Services(store), Appearance(application))
        try:
            window.navigator.start()
            window.resize(*size)
            window.present()
            for name, theme, file in shots:
                change_settings(store, theme=theme)
                settle(window.services)
                window.navigator.go(PLACES[name])
                settle(window.services)
                save(window.grab().toImage(), file)
        finally:
            window.shut_down()


def work_until_review(person: Scope) -> None:
    """The scripted workers do their part, and the person comments on a line."""
    with closing(Runner(person, HeadlessLauncher(person.store.home))) as runner:
        runner.start()
        while outlook(person).is_moving:
            time.sleep(0.2)
    if not load_todo(person, REVIEWED_ID).in_review:
        raise SystemExit(f"The sample's #{REVIEWED_ID} did not reach review. Is git installed?")
    save_line_comment(person, REVIEWED_ID, LINE_COMMENT)


def settle(services: Services) -> None:
    QTest.qWait(300)
    while not (services.jobs.idle and services.live.idle and diagram_queue().idle):
        QTest.qWait(20)
    QTest.qWait(100)


def save(image: QImage, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(file), quality=0):
        raise SystemExit(f"Cannot write {file}")
    print(file)


if __name__ == "__main__":
    main()
