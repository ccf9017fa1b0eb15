"""Regenerate docs/images/ from the demo's sample project."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.settings import change_settings
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui.places import Place
from solo_desktop.ui.sample.shop import sample_project
from solo_desktop.ui.shell.window import USUAL_SIZE, MainWindow
from solo_desktop.ui.theme.appearance import Appearance
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.settings.view import PAGES
from solo_desktop.ui.views.table import VIEWS

PLACES = {
    **{name: Place(name) for name in VIEWS if name != "settings"},
    **{f"settings-{page}": Place("settings", section=page) for page in PAGES},
    "todos": Place("todos", 8),
    "scratchpads": Place("scratchpads", 3),
}
FOR_THE_DOCS = {"todos": "light", "scratchpads": "dark", "needs_you": "light"}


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
        os.environ.update(
            HOME=folder, USERPROFILE=folder, PYTHON_KEYRING_BACKEND="keyring.backends.null.Keyring"
        )
        take(shots, Path(folder), options.size)


def take(shots: list[tuple[str, str, Path]], folder: Path, size: tuple[int, int]) -> None:
    application, home = QApplication([]), Home(folder / "data")
    with (
        sample_project(home, folder),
        Store(home) as store,
    ):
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


def settle(services: Services) -> None:
    QTest.qWait(300)
    while not (services.jobs.idle and services.live.idle):
        QTest.qWait(20)


def save(image: QImage, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(file), quality=0):
        raise SystemExit(f"Cannot write {file}")
    print(file)


if __name__ == "__main__":
    main()
