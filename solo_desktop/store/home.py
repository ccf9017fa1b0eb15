"""Where the app keeps its files."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

HOME_VARIABLE = "SOLO_DESKTOP_HOME"
_MOST_MOVES = 20


class Home(NamedTuple):
    path: Path
    is_default: bool = False

    @classmethod
    def default(cls) -> "Home":
        if chosen := os.environ.get(HOME_VARIABLE):
            return cls(Path(chosen).expanduser().absolute()).after_moves()
        return cls(_default_folder(), is_default=True).after_moves()

    @property
    def database(self) -> Path:
        return self.path / "solo.db"

    @property
    def write_lock(self) -> Path:
        return self.path / "write.lock"

    @property
    def watermark(self) -> Path:
        return self.path / "watermark"

    @property
    def forwarding_note(self) -> Path:
        """It names the folder to which the data was moved. Clients' entries still lead here."""
        return self.path / "moved-to.txt"

    def folder(self, name: str) -> Path:
        """A subfolder, made if need be, that only its owner can read."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.path / name).mkdir(mode=0o700, exist_ok=True)
        return self.path / name

    def moved_to(self) -> Path | None:
        with suppress(OSError):
            return Path(os.fsdecode(self.forwarding_note.read_bytes().strip()))
        return None

    def after_moves(self) -> "Home":
        """A missing folder is not followed, or an empty database would be made in its place."""
        home = self
        for _ in range(_MOST_MOVES):
            if (target := home.moved_to()) is None or not target.is_dir():
                break
            home = home._replace(path=target)
        return home


def windows_folder() -> Path:
    """Outside AppData, where a packaged app and its children keep each new file to themselves.

    Claude Desktop is such an app. Its MCP server would have a log and a lock that nobody else sees.
    """
    return Path.home() / ".solo-desktop"


def app_data_folders() -> list[Path]:
    """Where the first release kept the data on Windows, and then packaged apps' private copies."""
    local = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    return [local / "solo-desktop", *sorted(local.glob("Packages/*/LocalCache/Local/solo-desktop"))]


def default_on_windows() -> Path:
    """A folder that has data stays in use. So does an empty one, which hooks may already name."""
    if Home(windows_folder()).database.exists():
        return windows_folder()
    earlier = [folder for folder in app_data_folders() if folder.is_dir()]
    with_data = [folder for folder in earlier if Home(folder).database.exists()]
    return next(iter(with_data + earlier), windows_folder())


def _default_folder() -> Path:
    if sys.platform == "win32":
        return default_on_windows()
    # Importing platformdirs would slow every hook, so the usual case does without it.
    if sys.platform == "linux" and "XDG_DATA_HOME" not in os.environ:
        return Path.home() / ".local" / "share" / "solo-desktop"
    import platformdirs

    return platformdirs.user_data_path() / "solo-desktop"
