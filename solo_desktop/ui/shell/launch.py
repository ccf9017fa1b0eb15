"""`solo-desktop open`. Qt is imported only once there is a display to use it on."""

import argparse
import os
import sys

from solo_desktop.cli.output import warn
from solo_desktop.store.home import Home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("link", nargs="?", default="", help="a solo-desktop:// link to open")


def run(options: argparse.Namespace) -> int:
    if has_display():
        from solo_desktop.ui.shell.import_hook import remove_import_hook

        # This early, it also speeds up the import of the window.
        remove_import_hook()
        from solo_desktop.ui.shell.application import run_window

        return run_window(Home.default(), options.link)
    return serve_without_window()


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in names)


def serve_without_window() -> int:
    from solo_desktop.cli import serve

    warn("There is no display, so Solo Desktop serves MCP without a window. Ctrl+C stops it.")
    parser = argparse.ArgumentParser()
    serve.configure(parser)
    return serve.run(parser.parse_args([]))
