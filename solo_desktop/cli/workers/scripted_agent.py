"""`solo-desktop scripted-agent`, which `run --agent scripted` starts in each worktree."""

import argparse

from solo_desktop.cli.output import show
from solo_desktop.store.database import Store
from solo_desktop.workers.scripted import work


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes everything from its environment."""


def run(options: argparse.Namespace) -> int:
    with Store() as store:
        return work(store, show)
