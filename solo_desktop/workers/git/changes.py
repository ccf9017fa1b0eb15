"""A change as a list of files, and its commits. Reading one writes nothing to the repository."""

from typing import Literal, NamedTuple

from solo_desktop.markdown.decoding import storable
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.trees import Difference, compare_trees

FileStatus = Literal["added", "modified", "deleted", "renamed"]
_STATUSES: dict[str, FileStatus] = {"A": "added", "D": "deleted", "R": "renamed"}
_LISTED_COMMITS = 200


class ChangedFile(NamedTuple):
    # For showing. `difference.path` is the name on the disk, which may not be valid text.
    path: str
    old_path: str
    status: FileStatus
    # Both are None where git takes the file for binary.
    added: int | None
    removed: int | None
    difference: Difference

    @property
    def version(self) -> str:
        """Changes whenever the file does: a mark as viewed holds while this stays the same."""
        return f"{self.difference.new_mode}:{self.difference.new_id}"


class CodeChange(NamedTuple):
    """From the commit or tree `base` to `tree`."""

    # It may be the only one that can read `tree`.
    git: Git
    base: str
    tree: str
    files: list[ChangedFile]

    @property
    def added(self) -> int:
        return sum(file.added or 0 for file in self.files)

    @property
    def removed(self) -> int:
        return sum(file.removed or 0 for file in self.files)

    def as_patch(self) -> bytes:
        """A unified diff that `git apply` reads, unless it has binary files."""
        options = ("-r", "-p", "-M", "--abbrev", "--ignore-submodules=none")
        git = self.git.using({"GIT_DIFF_OPTS": "-u3"})
        return git.run(
            "-c", "core.quotePath=false", "diff-tree", *options, self.base, self.tree
        ).output


class Commit(NamedTuple):
    id: str
    subject: str


def read_change(git: Git, base: str, tree: str) -> CodeChange:
    counts = _line_counts(git, base, tree)
    files = [
        ChangedFile(
            storable(each.path),
            storable(each.old_path),
            _STATUSES.get(each.status, "modified"),
            *counts.get(each.path, (0, 0)),
            each,
        )
        for each in compare_trees(git, base, tree, renames=True)
    ]
    return CodeChange(git, base, tree, files)


def list_commits(git: Git, base: str, head: str) -> list[Commit]:
    """Oldest first, without the merges of the target."""
    options = ("-z", "--reverse", "--no-merges", "--no-show-signature", f"-{_LISTED_COMMITS}")
    entries = git.fields("log", *options, "--format=tformat:%H %s", head, f"^{base}", "--")
    parts = (entry.partition(" ") for entry in entries)
    return [Commit(commit, storable(subject)) for commit, _, subject in parts]


def _line_counts(git: Git, base: str, tree: str) -> dict[str, tuple[int | None, int | None]]:
    counts: dict[str, tuple[int | None, int | None]] = {}
    fields = iter(git.fields("diff-tree", "-r", "-z", "--numstat", "-M", base, tree))
    for field in fields:
        added, removed, path = field.split("\t", 2)
        if not path:
            # A rename: its two names follow.
            _, path = next(fields), next(fields)
        counts[path] = (None, None) if added == "-" else (int(added), int(removed))
    return counts
