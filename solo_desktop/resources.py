"""Where the window's icons, fonts and style sheets are.

A checkout has them in its top-level `resources/`. Wheels and bundles carry a copy in the package.
"""

from pathlib import Path

_PACKAGED = Path(__file__).parent / "_resources"
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent / "resources"
