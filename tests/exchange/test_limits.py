"""Files that are too large to import, and disks that are too small to export to."""

import errno
import os
from pathlib import Path

import pytest

from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.formats import read_bundle
from solo_desktop.exchange.readers import files
from tests.support import refused


@pytest.mark.parametrize("name", ["film.mp4", "tasks.json", "issues.jsonl", "solo-export.json"])
def test_a_huge_file_is_refused_unread_with_the_limit(tmp_path, monkeypatch, name):
    (path := tmp_path / name).write_bytes(b'{"tasks": [')
    os.truncate(path, 100_000_001)
    monkeypatch.delattr(Path, "read_bytes")
    with refused("too_large", name, "100,000,000 bytes"):
        read_bundle(path)


def test_our_own_export_may_be_larger_unless_memory_runs_out(person, tmp_path, monkeypatch):
    def out_of_memory(*_):
        raise MemoryError

    create_scratchpad(person, "Plan", "text")
    folder = export_project(person, tmp_path / "out").path
    monkeypatch.setattr(files, "_LARGEST_FILE", 10)
    assert [pad.name for pad in read_bundle(folder).scratchpads] == ["Plan"]
    monkeypatch.setattr(files, "decode", out_of_memory)
    with refused("too_large", "more memory"):
        read_bundle(folder)


@pytest.mark.parametrize("files_that_fit", [0, 1, 2])
def test_an_export_that_runs_out_of_space_leaves_the_earlier_one_whole(
    person, tmp_path, monkeypatch, files_that_fit
):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def write_until_full(path, data):
        written.append(write_bytes(path, data if len(written) < files_that_fit else data[:3]))
        if len(written) > files_that_fit:
            raise OSError(errno.ENOSPC, "No space left on device")

    pads = [create_scratchpad(person, name, "earlier") for name in ("One", "Two")]
    folder = export_project(person, tmp_path / "out").path
    before, written, write_bytes = contents(), [], Path.write_bytes
    for pad in pads:
        update_scratchpad(person, pad.id, content="later")
    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with refused("storage", "No space left"):
        export_project(person, folder)
    assert contents() == before
