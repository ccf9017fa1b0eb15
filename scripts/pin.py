#!/usr/bin/env python3
"""Write requirements/ from pyproject.toml. Arguments, such as --upgrade, go to uv."""

import subprocess
import sys

from bootstrap import ROOT, Environment

# The first file is the tested one. It constrains the others, so that they ship the same versions.
GROUPS = {"dev": ["editable", "dev"], "app": ["editable"], "bundle": ["editable", "bundle"]}


def main(uv_arguments: list[str]) -> None:
    environment = Environment()
    environment.install("dev")
    for name, groups in GROUPS.items():
        command = [
            *(str(environment.program("uv")), "pip", "compile", "pyproject.toml", "--quiet"),
            *("--universal", "--python-version=3.11", "--generate-hashes"),
            *("--no-header", "--no-annotate", f"--output-file=requirements/{name}.txt"),
            *(f"--group={group}" for group in groups),
            *([] if name == "dev" else ["--constraint=requirements/dev.txt"]),
        ]
        subprocess.run([*command, *uv_arguments], cwd=ROOT, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
