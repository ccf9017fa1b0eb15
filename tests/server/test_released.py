"""Whatever a released version offered is still offered. `released.txt` may only gain lines."""

from pathlib import Path

import pytest

from solo_desktop.core.settings import change_settings
from solo_desktop.server.tools import TOOLS
from tests.server.samples import furnish
from tests.surface import argument_lines, command_lines, reply_lines

RELEASED = set(Path(__file__).with_name("released.txt").read_text(encoding="utf-8").splitlines())
REPLIES = {line for line in RELEASED if " ->" in line}
BY_NAME = {tool.name: tool for tool in TOOLS}


def test_every_command_flag_and_argument_is_still_taken():
    offered = {line for tool in TOOLS for line in argument_lines(tool.name, tool.arguments)}
    assert RELEASED - REPLIES - offered - set(command_lines()) == set()


@pytest.mark.parametrize("name", sorted({line.split()[0] for line in REPLIES}))
def test_every_reply_still_has_its_keys(name, join, person, folder, other_project):
    change_settings(person.store, across_projects=True)
    records = furnish(join(listing="all"), folder, other_project)
    promised = {line for line in REPLIES if line.split()[0] == name}
    assert promised - set(reply_lines(BY_NAME[name], records)) == set()
