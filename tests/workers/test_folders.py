import sys
from pathlib import Path

import pytest

from solo_desktop.workers.folders import folder_size, remove_folder
from tests.repositories import link_folder


@pytest.fixture
def tree(tmp_path):
    folder = tmp_path / "trees" / "1"
    (folder / "cache").mkdir(parents=True)
    (folder / "cache" / "file").write_bytes(b"12345")
    return folder


def test_what_a_link_points_to_is_neither_counted_nor_removed(tree, tmp_path):
    (tmp_path / "main").mkdir()
    (tmp_path / "main" / "precious").write_bytes(b"x" * 10_000)
    link_folder(tree / "node_modules", tmp_path / "main")
    assert folder_size(tree) < 10_000
    remove_folder(tree)
    assert list(tree.parent.iterdir()) == []
    assert (tmp_path / "main" / "precious").exists()


def test_read_only_files_and_long_paths_are_removed(tree):
    prefix = "\\\\?\\" if sys.platform == "win32" else ""
    deep = Path(f"{prefix}{tree}", *["d" * 60] * 6)
    deep.mkdir(parents=True)
    (deep / "file").write_bytes(b"123")
    for path in (deep / "file", deep, tree / "cache"):
        path.chmod(0o500)
    assert folder_size(tree) == 8
    remove_folder(tree)
    assert list(tree.parent.iterdir()) == []


def test_a_removal_that_was_cut_short_is_finished_by_the_next(tree):
    tree.rename(tree.with_name("1.removed"))
    remove_folder(tree)
    assert list(tree.parent.iterdir()) == []
