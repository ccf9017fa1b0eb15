"""Stopping a worker from changing what it shares with the person: their checkout, and the stash.

It catches mistakes, and is no sandbox: a shell command can still write anywhere that the client
lets it. It runs before tool calls, so it imports nothing slow, and that includes pathlib.
"""
# ruff: noqa: PTH111, PTH118, PTH119

import os
import re
from collections.abc import Iterator, Mapping

WORKTREE_VARIABLE = "SOLO_WORKTREE"
MAIN_CHECKOUT_VARIABLE = "SOLO_MAIN_CHECKOUT"

# Claude Code's, Codex's and Gemini CLI's names.
SHELL_TOOLS = ("Bash", "PowerShell", "run_shell_command")
EDIT_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit", "apply_patch", "write_file", "replace")
MOVING_TOOLS = ("EnterWorktree",)

_PATCHED_FILE = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\s*$"
_HERE_DOCUMENT = r"""(?ms)<<-?\s*(['"]?)(\w+)\1(.*?)\n.*?^\s*\2$"""
_READING_STASH = ("list", "show", "create", "-h", "--help")
_OPTIONS_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree")
_SHELLS = ("sh", "bash", "zsh")


def objection(tool: str, arguments: Mapping[str, object], folder: str) -> str:
    """Why a worker may not make this call. Empty if it may, or the agent is no worker."""
    worktree, main = os.getenv(WORKTREE_VARIABLE), os.getenv(MAIN_CHECKOUT_VARIABLE)
    if not (worktree and main):
        return ""
    if tool in MOVING_TOOLS:
        return f"You have a worktree already, and only what is in it gets merged: {worktree}"
    if tool in SHELL_TOOLS and _stashes(str(arguments.get("command", ""))):
        return (
            "One git stash serves the person's checkout and every worktree, so you could take or "
            "drop someone else's changes. Commit your changes, or copy the files, instead."
        )
    for name in edited_files(tool, arguments):
        path = os.path.join(folder, os.path.expanduser(name))
        if _is_inside(path, main) and not _is_inside(path, worktree):
            own = os.path.relpath(os.path.realpath(path), os.path.realpath(main))
            return (
                f"{name} is in the person's own checkout. Work only in your worktree, where that "
                f"file is {os.path.join(worktree, own)}"
            )
    return ""


def edited_files(tool: str, arguments: Mapping[str, object]) -> list[str]:
    if tool == "apply_patch":
        return re.findall(_PATCHED_FILE, str(arguments.get("command", "")))
    path = arguments.get("file_path") or arguments.get("notebook_path")
    return [str(path)] if path and tool in EDIT_TOOLS else []


def _is_inside(path: str, folder: str) -> bool:
    path, folder = (os.path.normcase(os.path.realpath(each)) for each in (path, folder))
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def _stashes(line: str) -> bool:
    return "stash" in line and any(map(_is_stash, _commands(line)))


def _commands(line: str) -> Iterator[list[str]]:
    """The words of each simple command. Quoted text stays one word, so a message is no command."""
    import shlex

    lexer = shlex.shlex(
        re.sub(_HERE_DOCUMENT, r"\3", line), posix=True, punctuation_chars=";&|()\n"
    )
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    words: list[str] = []
    try:
        for word in lexer:
            if word.strip(lexer.punctuation_chars):
                words.append(word)
            else:
                yield words
                words = []
    except ValueError:
        pass  # An open quote: the shell will not run the rest either.
    yield words


def _is_stash(words: list[str]) -> bool:
    names = [os.path.basename(word).removesuffix(".exe") for word in words]
    if names and names[0] in _SHELLS:
        return _stashes(words[-1]) if len(words) > 1 else False
    if "git" not in names or names[0] in ("echo", "printf", "#"):
        return False
    rest = words[names.index("git") + 1 :]
    while rest and rest[0].startswith("-"):
        rest = rest[2 if rest[0] in _OPTIONS_WITH_VALUE else 1 :]
    return rest[:1] == ["stash"] and not any(word in _READING_STASH for word in rest[1:2])
