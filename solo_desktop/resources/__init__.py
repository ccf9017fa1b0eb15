"""Files that the window needs at run time."""

from pathlib import Path

FOLDER = Path(__file__).parent
