import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bootstrap import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FILES = ("app", "bundle", "dev")


def pins(name):
    text = (ROOT / "requirements" / f"{name}.txt").read_text(encoding="utf-8")
    return dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))


def imported_packages():
    for path in (ROOT / "solo_desktop").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_declared_dependencies_are_those_that_the_source_imports():
    providers = packages_distributions()
    # A package for another system is not installed here, and is taken to go by its module's name.
    imported = {
        canonicalize_name(provider)
        for package in set(imported_packages()) - sys.stdlib_module_names - {"solo_desktop"}
        for provider in providers.get(package, [package])
    }
    declared = map(Requirement, PROJECT["project"]["dependencies"])
    assert imported == {canonicalize_name(requirement.name) for requirement in declared}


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
