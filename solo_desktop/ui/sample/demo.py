"""`solo-desktop demo`: a sample project in a home that is deleted afterwards."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from solo_desktop.core.settings import change_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.home import HOME_VARIABLE, Home
from solo_desktop.ui.sample.shop import sample_project
from solo_desktop.ui.shell.launch import has_display


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no options."""


def run(options: argparse.Namespace) -> int:
    if not has_display():
        raise SoloError("invalid", "The demo is a window, and there is no display to open it on.")
    from solo_desktop.ui.shell.application import run_window

    with TemporaryDirectory(prefix="solo-demo-", ignore_cleanup_errors=True) as folder:
        home = Home(Path(folder) / "data")
        # Agents started in the demo's terminals must use this home too.
        os.environ[HOME_VARIABLE] = str(home.path)
        # Nothing may be left in the real keyring, and the real port stays free.
        os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"
        with Store(home) as store:
            change_settings(store, port=0)
        with sample_project(home, Path(folder)):
            return run_window(home, demo=True)
