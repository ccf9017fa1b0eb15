"""Real git repositories, as a person and their agents would use them."""

import os
import subprocess
import sys
from pathlib import Path


def link_folder(link, target):
    """On Windows a junction, which needs no rights and is what package managers make."""
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(str(target), str(link))
    else:
        link.symlink_to(target)


class Repository:
    def __init__(self, folder):
        self.folder = Path(folder).resolve()

    @classmethod
    def create(cls, folder, files=None):
        """On `main`, with one commit that holds `files`. With none, it has no commit."""
        folder.mkdir(parents=True, exist_ok=True)
        repository = cls(folder)
        repository.git("init", "--quiet", "--initial-branch=main", "--template=")
        with (folder / ".git" / "config").open("a", encoding="utf-8") as config:
            config.write("[user]\n\tname = Person\n\temail = person@example.com\n")
        if files:
            repository.commit(files, "Start")
        return repository

    def git(self, *arguments, check=True):
        result = subprocess.run(["git", *arguments], cwd=self.folder, capture_output=True)
        assert result.returncode == 0 or not check, result.stderr.decode(errors="replace")
        return os.fsdecode(result.stdout).rstrip("\n")

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            path = self.folder / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files, message="Change"):
        self.write(files)
        self.git("add", "--all")
        self.git("commit", "--quiet", "-m", message)
        return self.head

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def hook(self, name, script):
        self.write({f".git/hooks/{name}": f"#!/bin/sh\n{script}\n"})
        (self.folder / ".git" / "hooks" / name).chmod(0o755)

    def break_signing(self):
        self.git("config", "commit.gpgsign", "true")
        self.git("config", "gpg.program", "no-such-signing-program")

    @property
    def head(self):
        return self.git("rev-parse", "HEAD")

    def subjects(self, branch="main"):
        """Oldest first."""
        return self.git("log", "--reverse", "--format=%s", branch).splitlines()

    def names(self, commit="main"):
        return self.git("ls-tree", "-r", "-z", "--name-only", commit).split("\0")[:-1]

    def branches(self):
        return self.git("branch", "--format=%(refname:short)").splitlines()

    def uncommitted(self):
        """Everything that the person could lose: each file's bytes, and what is staged."""
        changed = self.git("ls-files", "-z", "--modified", "--others").split("\0")[:-1]
        paths = {name: self.folder / name for name in changed}
        files = {name: path.read_bytes() if path.exists() else None for name, path in paths.items()}
        return files, self.git("diff", "--cached"), self.git("stash", "list")
