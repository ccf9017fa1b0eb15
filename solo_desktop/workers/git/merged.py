"""Whether work is on the target branch, however it got there."""

from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.trees import merge_commits

# How far back on the target a squashed copy is looked for.
_RECENT_COMMITS = 500


def is_merged(git: Git, commit: str, target: str) -> bool:
    """By a merge, a rebase or a squash. Give it a git that does not write."""
    if git.contains(target, commit):
        return True
    tree, conflicts = merge_commits(git, target, commit)
    if not conflicts:
        # Had it been merged and then reverted, it would be missing all the same.
        return tree == git.tree_of(target)
    # The target has other text in those lines. It may have taken the work and changed it since.
    base = git.attempt("merge-base", commit, target).text
    if not base:
        return False
    on_target = _patch_ids(git, _commits(git, base, target))
    squashed, one_by_one = [f"{commit} {base}"], _commits(git, base, commit)
    return any(
        ids and ids <= on_target for ids in (_patch_ids(git, squashed), _patch_ids(git, one_by_one))
    )


def _commits(git: Git, base: str, tip: str) -> list[str]:
    limit = f"--max-count={_RECENT_COMMITS}"
    return git.text("rev-list", "--no-merges", limit, tip, f"^{base}").split()


def _patch_ids(git: Git, commits: list[str]) -> set[str]:
    """Each entry is a commit, perhaps followed by another to take as its parent."""
    given = "".join(f"{each}\n" for each in commits).encode()
    patches = git.run("diff-tree", "--stdin", "-r", "-U0", "--full-index", given=given).output
    lines = git.text("patch-id", "--stable", given=patches).splitlines()
    return {line.partition(" ")[0] for line in lines}
