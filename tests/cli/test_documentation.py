import argparse
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from solo_desktop.__main__ import COMMANDS

PAGE = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")
ROWS = dict(re.findall(r"^\| `([a-z-]+(?: [a-z][a-z-]*)?)[^`]*` \|(.*\|.*)\|$", PAGE, re.MULTILINE))
EXPLAINED_ONCE = {"--help", "--json", "--project"}


def usages(name, parser):
    """Each command or action, with its long options."""
    groups = [each for each in parser._actions if isinstance(each, argparse._SubParsersAction)]
    for action, subparser in (pair for group in groups for pair in group.choices.items()):
        yield from usages(f"{name} {action}", subparser)
    if not groups:
        yield name, set(re.findall(r"--[a-z-]+", " ".join(parser._option_string_actions)))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_documented_with_exactly_the_options_it_has(command):
    parser = argparse.ArgumentParser()
    import_module(f"solo_desktop.{COMMANDS[command][0]}").configure(parser)
    for name, options in usages(command, parser):
        assert name in ROWS, f"Add `{name}` to docs/command-line.md"
        assert set(re.findall(r"`(--[a-z-]+)", ROWS[name])) == options - EXPLAINED_ONCE


def test_the_examples_print_what_the_page_shows(solo):
    sessions = "".join(re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL))
    examples = [each.split("\n", 1) for each in sessions.split("$ solo-desktop ")[1:]]
    assert examples
    for typed, printed in examples:
        assert solo(*shlex.split(typed)) == (0, printed, "")
