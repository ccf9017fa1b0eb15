import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bootstrap import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FILES = ("app", "bundle", "dev")


def pins(name):
    text = (ROOT / "requirements" / f"{name}.txt").read_text(encoding="utf-8")
    return dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))


@pytest.mark.parametrize("name", FILES)
def test_the_pins_satisfy_pyproject(name):
    groups = PROJECT["dependency-groups"]
    declared = [*PROJECT["project"]["dependencies"], *groups["editable"], *groups.get(name, [])]
    for requirement in map(Requirement, declared):
        version = pins(name).get(canonicalize_name(requirement.name))
        assert version and version in requirement.specifier, f"{requirement}: run scripts/pin.py"


@pytest.mark.parametrize("name", ["bundle", "dev"])
def test_users_get_the_versions_that_are_tested(name):
    assert pins("app").items() <= pins(name).items()


@pytest.mark.parametrize("name", FILES)
def test_the_pins_are_hashed_and_name_no_host_or_path(name):
    text = (ROOT / "requirements" / f"{name}.txt").read_text(encoding="utf-8")
    for line in text.replace("\\\n", "").splitlines():
        assert re.fullmatch(r"[\w-]+==[^/]+ --hash=sha256:\w{64}", line)
