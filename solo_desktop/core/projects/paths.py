"""The files that a caller may read and write. An agent is confined to its own worktree."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solo_desktop.core import limits
from solo_desktop.core.projects.registry import working_folder
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError

_LONGEST_PATH = 4096


def confined(scope: Scope, path: str | Path) -> Path:
    limits.within(len(str(path)), _LONGEST_PATH, "The path")
    given = Path(path).expanduser()
    if scope.actor.is_person:
        return given.resolve()
    root = working_folder(scope).resolve()
    target = (root / given).resolve()
    inside = target.is_relative_to(root)
    if not inside and not (given.is_absolute() and load_settings(scope.store).outside_files):
        raise SoloError(
            "forbidden",
            f"That path leads outside {root}. Use one inside it, or ask the person to allow "
            "files outside the project in Settings.",
        )
    if is_in_git_folder(target.relative_to(root) if inside else target):
        raise SoloError("forbidden", "Files inside .git are off limits. Give another path.")
    if inside and not root.is_dir():
        message = (
            f"The project's folder {root} is missing. Ask the person to locate it in Projects."
        )
        raise SoloError("not_found", message)
    return target


def is_in_git_folder(path: Path) -> bool:
    # Windows drops a name's trailing dots and spaces, and what follows a colon names a stream.
    return any(part.partition(":")[0].rstrip(". ").lower() == ".git" for part in path.parts)


@contextmanager
def file_errors(path: str | Path) -> Iterator[None]:
    shown = limits.shortened(str(path), 300)
    try:
        yield
    except FileNotFoundError as error:
        advice = "A relative path starts at the project's root."
        raise SoloError("not_found", f"There is no file {shown}.", advice) from error
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "it is not a usable path"
        raise SoloError("invalid", f"Cannot use {shown}: {cause}. Give another path.") from error
