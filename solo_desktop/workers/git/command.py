"""Running the real git: no shell, no prompt, no inherited stream, and a time limit."""

import os
import re
import tempfile
import threading
import time
import weakref
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from copy import copy
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from solo_desktop.agents.environment import find_program, user_environment
from solo_desktop.errors import SoloError
from solo_desktop.workers.processes import end_tree, start_process

# The first with `merge-tree --write-tree`.
OLDEST_VERSION = (2, 38)
# Hooks, signing and large checkouts all run within it.
TIME_LIMIT_SECONDS = 600
# Set when the app is started from a git hook. They would aim git at another repository or index.
_LOCATING_VARIABLES = frozenset(
    f"GIT_{name}"
    for name in (
        *("DIR", "COMMON_DIR", "WORK_TREE", "INDEX_FILE", "PREFIX", "NAMESPACE"),
        *("OBJECT_DIRECTORY", "ALTERNATE_OBJECT_DIRECTORIES"),
    )
)
_VARIABLES = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "GIT_EDITOR": ":",
    # Looking must not take the index's lock from under the person or an agent.
    "GIT_OPTIONAL_LOCKS": "0",
    "LANGUAGE": "en",
}
# The first three would leave processes running in a worktree that is about to be removed.
_SETTINGS = ("gc.auto=0", "maintenance.auto=false", "core.fsmonitor=false", "core.longpaths=true")
# Another git holds a lock, or is halfway through adding or removing a worktree.
_BUSY = re.compile(r"\.lock': File exists|failed to read .*commondir|Invalid path .*worktrees")
_BUSY_PAUSES = (0.05, 0.1, 0.25, 0.5, 1)
_SHOWN_CHARACTERS = 2000


class GitError(SoloError):
    """Git failed, or the repository is in a state that only the person can mend."""

    def __init__(self, message: str) -> None:
        super().__init__("conflict", message)


class GitResult(NamedTuple):
    exit_code: int
    output: bytes
    errors: str

    @property
    def text(self) -> str:
        return os.fsdecode(self.output).removesuffix("\n")

    @property
    def complaint(self) -> str:
        said = f"{self.output.decode(errors='replace')}\n{self.errors}".strip()
        return said[-_SHOWN_CHARACTERS:]


class Git:
    """Git in one folder. Never call it in a transaction, or on the window's thread."""

    def __init__(self, folder: Path, variables: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.variables = dict(variables or {})

    def at(self, folder: Path) -> "Git":
        return Git(folder, self.variables)

    def using(self, variables: Mapping[str, str]) -> "Git":
        git = copy(self)
        git.variables = {**self.variables, **variables}
        return git

    def without_writing(self) -> "Git":
        """A git whose new objects go to a temporary folder, which lasts as long as it does."""
        shared = os.fsencode(self.shared_folder / "objects")
        objects = tempfile.TemporaryDirectory(prefix="solo-objects-", ignore_cleanup_errors=True)
        alternates = Path(objects.name, "info", "alternates")
        alternates.parent.mkdir()
        alternates.write_bytes(shared)
        git = self.using({"GIT_OBJECT_DIRECTORY": objects.name})
        weakref.finalize(git, objects.cleanup)
        return git

    def attempt(self, *arguments: str, given: bytes = b"") -> GitResult:
        """Run it, whatever its exit code. `given` is its input."""
        for pause in _BUSY_PAUSES:
            result = self._run_once(arguments, given)
            if result.exit_code == 0 or not _BUSY.search(result.errors):
                return result
            time.sleep(pause)
        return self._run_once(arguments, given)

    def run(self, *arguments: str, given: bytes = b"") -> GitResult:
        result = self.attempt(*arguments, given=given)
        if result.exit_code != 0:
            raise GitError(f"git {arguments[0]} failed in {self.folder}:\n{result.complaint}")
        return result

    def text(self, *arguments: str, given: bytes = b"") -> str:
        return self.run(*arguments, given=given).text

    def fields(self, *arguments: str) -> list[str]:
        """The output of a command that was given -z."""
        return os.fsdecode(self.run(*arguments).output).split("\0")[:-1]

    def resolve(self, name: str) -> str | None:
        """The id of a commit, a tree or a ref, if there is one."""
        result = self.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", name)
        return result.text if result.exit_code == 0 else None

    def tree_of(self, commit: str) -> str:
        return self.text("rev-parse", "--verify", f"{commit}^{{tree}}")

    @cached_property
    def own_folder(self) -> Path:
        """Where git keeps this worktree's HEAD, its index and whatever is under way."""
        return Path(self.text("rev-parse", "--absolute-git-dir")).resolve()

    @cached_property
    def shared_folder(self) -> Path:
        """The `.git` folder that all of the repository's worktrees share."""
        pointer = self.own_folder / "commondir"
        shared = os.fsdecode(pointer.read_bytes()).strip() if pointer.exists() else ""
        return (self.own_folder / shared).resolve()

    def contains(self, commit: str, ancestor: str) -> bool:
        return self.attempt("merge-base", "--is-ancestor", ancestor, commit).exit_code == 0

    def _run_once(self, arguments: Sequence[str], given: bytes) -> GitResult:
        options = [word for setting in _SETTINGS for word in ("-c", setting)]
        words = [git_program(), *options, *arguments]
        environment = outside_git(user_environment()) | _VARIABLES | self.variables
        try:
            return _run(words, self.folder, environment, given)
        except OSError as error:
            raise GitError(f"Git cannot run in {self.folder}: {error.strerror}.") from error


def outside_git(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if name not in _LOCATING_VARIABLES}


def nul_separated(paths: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)


def git_program() -> str:
    needed = "Workers and diffs need git {}.{} or later".format(*OLDEST_VERSION)
    program = find_program("git")
    if program is None:
        raise GitError(f"{needed}, and there is none on your PATH. Install it.")
    if _version(program) < OLDEST_VERSION:
        raise GitError(f"{needed}, and {program} is older or does not run. Upgrade it.")
    return program


@cache
def _version(program: str) -> tuple[int, ...]:
    said = _run([program, "version"], Path(program).parent, user_environment(), b"").text
    return tuple(int(number) for number in re.findall(r"\d+", said)[:2])


def _run(words: list[str], folder: Path, environment: Mapping[str, str], given: bytes) -> GitResult:
    with ExitStack() as stack:
        source, output, errors = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))
        source.write(given)
        source.seek(0)
        started = time.monotonic()
        process = start_process(
            words, folder, environment, source=source, output=output, errors=errors
        )
        # A wait with a timeout polls, which would double the time of a quick command.
        limit = threading.Timer(TIME_LIMIT_SECONDS, end_tree, kwargs={"leader": process.pid})
        limit.daemon = True
        limit.start()
        try:
            exit_code = process.wait()
        finally:
            limit.cancel()
        if exit_code != 0 and time.monotonic() - started >= TIME_LIMIT_SECONDS:
            message = f"Git did not end in {TIME_LIMIT_SECONDS} seconds. A hook or a signing "
            raise GitError(f"{message}program may be waiting for an answer.")
        output.seek(0)
        errors.seek(0)
        return GitResult(exit_code, output.read(), errors.read().decode(errors="replace"))
