"""Paths in a text, such as `src/app.py:40`, and the files of the project that they name."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.projects.paths import is_in_git_folder
from solo_desktop.core.projects.registry import working_folder
from solo_desktop.core.scope import Scope

# After the path: `:40`, `:40:7`, `:40-52`, or GitHub's `#L40`. Any other `#anchor` is ignored.
_PLACE = re.compile(r"(?P<path>.+?)(?:(?::|#L)(?P<line>[0-9]{1,9})[-:L0-9]*|#[^/]*)?", re.DOTALL)


class FileLink(NamedTuple):
    path: Path
    line: int | None


def linked_file(scope: Scope, written: str) -> FileLink | None:
    found = _PLACE.fullmatch(written)
    if found and (path := file_in_project(scope, found["path"])):
        return FileLink(path, int(found["line"]) if found["line"] else None)
    return None


def file_in_project(scope: Scope, written: str) -> Path | None:
    """Anyone may have written the path, so it never leads outside the project, even for the person.

    As on GitHub, a leading `/` may stand for the project's folder.
    """
    try:
        root = working_folder(scope).resolve()
        for path in (root / written, root / written.lstrip("/")):
            # Checked before the disk is asked: on Windows, `//host/share` would contact that host.
            if Path(os.path.normpath(path)).is_relative_to(root):
                file = path.resolve()
                if file.is_relative_to(root) and file.is_file():
                    return None if is_in_git_folder(file.relative_to(root)) else file
    except (OSError, ValueError, RuntimeError):
        pass
    return None
