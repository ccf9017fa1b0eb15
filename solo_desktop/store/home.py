"""Where the app keeps its files."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

HOME_VARIABLE = "SOLO_DESKTOP_HOME"


class Home(NamedTuple):
    path: Path
    is_default: bool = False

    @classmethod
    def default(cls) -> "Home":
        if chosen := os.environ.get(HOME_VARIABLE):
            return cls(Path(chosen).expanduser().absolute())
        return cls(_data_folder() / "solo-desktop", is_default=True)

    @property
    def database(self) -> Path:
        return self.path / "solo.db"

    def folder(self, name: str) -> Path:
        """A subfolder, made if need be, that only its owner can read."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.path / name).mkdir(mode=0o700, exist_ok=True)
        return self.path / name


def _data_folder() -> Path:
    # Importing platformdirs would slow every hook, so the usual case does without it.
    if sys.platform == "linux" and "XDG_DATA_HOME" not in os.environ:
        return Path.home() / ".local" / "share"
    import platformdirs

    return platformdirs.user_data_path()
