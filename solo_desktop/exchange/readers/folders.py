"""Finding the files to import in a folder, and reporting those that are passed over."""

import os
from collections import defaultdict
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from solo_desktop.exchange.readers.files import Input
from solo_desktop.exchange.readers.intake import Intake

_KEPT_BY_TOOLS = (
    *(".git", ".hg", ".svn", ".obsidian", ".trash"),
    *("node_modules", "__MACOSX", ".DS_Store"),
)
_MOST_NAMED = 10


class _Walked(NamedTuple):
    path: Path
    # Why it is passed over. Empty for a file that is wanted.
    why_not: str = ""


def markdown_files(
    folder: Input, suffixes: tuple[str, ...], intake: Intake, besides: Container[str] = ()
) -> list[Input]:
    """At any depth, in a stable order. All else is reported, in one line for each reason.

    `besides` names the other files that the caller reads.
    """
    wanted, passed_over = [], defaultdict(list)
    for path, why_not in _walk(folder.path, suffixes):
        file = Input(path, folder.encoding)
        if not why_not:
            wanted.append(file)
        elif (name := file.name_within(folder)) not in besides:
            passed_over[why_not].append(name)
    for why, names in passed_over.items():
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        intake.skip(", ".join(names[:_MOST_NAMED]) + more, why)
    return wanted


def _walk(top: Path, suffixes: tuple[str, ...]) -> Iterator[_Walked]:
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            found = [_Walked(path, _why_not(path, suffixes)) for path in sorted(folder.iterdir())]
        except OSError as error:
            if folder == top:
                raise
            found = [_Walked(folder, f"It cannot be read: {error.strerror}.")]
        yield from (each for each in found if each.why_not or not each.path.is_dir())
        waiting += [path for path, why_not in reversed(found) if not why_not and path.is_dir()]


def _why_not(path: Path, suffixes: tuple[str, ...]) -> str:
    is_folder = path.is_dir()
    is_python_environment = is_folder and os.access(path / "pyvenv.cfg", os.F_OK)
    if path.name in _KEPT_BY_TOOLS or path.name.startswith("._") or is_python_environment:
        return "It belongs to another program."
    if is_folder:
        return "Links to folders are not followed." if path.is_symlink() else ""
    return "" if path.name.lower().endswith(suffixes) else "Only Markdown is read."
