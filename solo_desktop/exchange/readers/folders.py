"""Finding the files to import in a folder, and reporting those that are passed over."""

import os
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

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
    # Each folder waits with the ignore rules of those above it, by the folder that they are in.
    waiting: list[tuple[Path, dict[Path, GitIgnoreSpec]]] = [(top, {})]
    while waiting:
        folder, rules = waiting.pop()
        try:
            rules = _own_rules(folder) | rules
            found = [_Walked(p, _why_not(p, suffixes, rules)) for p in sorted(folder.iterdir())]
        except OSError as error:
            if folder == top:
                raise
            found = [_Walked(folder, f"It cannot be read: {error.strerror}.")]
        subfolders = [path for path, why_not in found if not why_not and path.is_dir()]
        yield from (each for each in found if each.why_not or not each.path.is_dir())
        waiting += [(path, rules) for path in reversed(subfolders)]


def _why_not(path: Path, suffixes: tuple[str, ...], rules: Mapping[Path, GitIgnoreSpec]) -> str:
    is_folder = path.is_dir()
    if _is_ignored(path, is_folder, rules):
        return "Git ignores it. To import it, give its path."
    is_python_environment = is_folder and os.access(path / "pyvenv.cfg", os.F_OK)
    if path.name in _KEPT_BY_TOOLS or path.name.startswith("._") or is_python_environment:
        return "It belongs to another program."
    if is_folder:
        return "Links to folders are not followed." if path.is_symlink() else ""
    return "" if path.name.lower().endswith(suffixes) else "Only Markdown is read."


def _is_ignored(path: Path, is_folder: bool, rules: Mapping[Path, GitIgnoreSpec]) -> bool:
    """The nearest `.gitignore` that mentions the path decides."""
    for folder, spec in rules.items():
        name = path.relative_to(folder).as_posix() + ("/" if is_folder else "")
        if (is_ignored := spec.check_file(name).include) is not None:
            return is_ignored
    return False


def _own_rules(folder: Path) -> dict[Path, GitIgnoreSpec]:
    file = folder / ".gitignore"
    if not file.is_file():
        return {}
    lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return {folder: GitIgnoreSpec.from_lines(filter(_is_pattern, lines))}


def _is_pattern(line: str) -> bool:
    """Git passes over a pattern that makes no sense, where `pathspec` refuses the whole file."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
