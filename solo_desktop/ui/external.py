"""Handing links and folders to the desktop."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

EXTERNAL_SCHEMES = ("http", "https", "mailto")


def open_external(url: str) -> bool:
    """Open a web or mail link. Any other kind could run a program, and is refused."""
    address = QUrl(url.strip())
    return address.isValid() and address.scheme() in EXTERNAL_SCHEMES and _open(address)


def open_folder(path: Path) -> bool:
    return path.is_dir() and _open(QUrl.fromLocalFile(path))


def _open(address: QUrl) -> bool:
    return QDesktopServices.openUrl(address)
