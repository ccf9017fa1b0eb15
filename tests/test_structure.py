"""Rules for the shape of the source that the import linter's contracts cannot express."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def modules():
    """Every node of each module's syntax tree, by the module's dotted name."""
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): list(
            ast.walk(ast.parse(path.read_bytes()))
        )
        for path in ROOT.glob("solo_desktop/**/*.py")
    }


def imported_by(nodes, modules):
    """Imports inside functions and those for type checking count too."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in modules else node.module for name in names)


def test_no_modules_import_each_other_in_a_cycle(modules):
    imports = {name: set(imported_by(nodes, modules)) for name, nodes in modules.items()}
    # A cycle raises an error that lists its modules.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("solo_desktop.store.database") < order.index("solo_desktop.ui.shell.window")


def test_no_two_modules_define_a_class_of_the_same_name(modules):
    homes = defaultdict(set)
    for name, nodes in modules.items():
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                homes[node.name].add(name)
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}


def test_a_folder_is_short_enough_to_explain_itself():
    folders = Counter(path.parent for path in ROOT.glob("solo_desktop/**/[!_]*.py"))
    assert {folder.name: count for folder, count in folders.items() if count > 20} == {}
