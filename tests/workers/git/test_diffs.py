import os
import sys

import pytest

from solo_desktop.workers.git import diffs
from solo_desktop.workers.git.changes import list_commits, read_change
from solo_desktop.workers.git.diffs import read_diffs
from solo_desktop.workers.git.snapshots import files_as_tree


def change_in(git):
    git = git.without_writing()
    return read_change(git, "HEAD", files_as_tree(git))


def read_diff(change, file, **options):
    (diff,) = read_diffs(change, [file], **options)
    return diff


def changed_lines(change, file):
    lines = read_diff(change, file).lines
    return [(line.kind, line.text) for line in lines if line.kind in ("added", "removed")]


def test_each_kind_of_file_is_listed_and_nothing_is_written(repository, git):
    repository.write({"a.txt": None, "moved/a.txt": "one\ntwo\nthree\n", "b.txt": None})
    repository.write({".gitignore": ".env\n", "new.py": "1\n2\n", "logo.png": b"\x89PNG\0"})
    objects = repository.git("count-objects")
    change = change_in(git)
    assert [(f.status, f.old_path, f.path, f.added, f.removed) for f in change.files] == [
        ("modified", ".gitignore", ".gitignore", 0, 1),
        ("deleted", "b.txt", "b.txt", 0, 1),
        ("added", "logo.png", "logo.png", None, None),
        ("renamed", "a.txt", "moved/a.txt", 0, 0),
        ("added", "new.py", "new.py", 2, 0),
    ]
    assert read_diff(change, change.files[2]).kind == "binary"
    assert [len(changed_lines(change, file)) for file in change.files] == [1, 1, 0, 0, 2]
    assert b"+++ b/new.py" in change.as_patch()
    assert repository.git("count-objects") == objects


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
def test_text_is_read_in_its_encoding(repository, git, encoding):
    repository.commit({"t.txt": "same\ncafé\n".encode(encoding)})
    repository.write({"t.txt": "same\ncrème\r\n".encode(encoding)})
    change = change_in(git)
    assert changed_lines(change, change.files[0]) == [("removed", "café"), ("added", "crème\r")]


def test_an_attribute_hides_no_change(repository, git):
    repository.write({".gitattributes": "* -diff\n", "b.txt": "hidden\n"})
    change = change_in(git)
    assert changed_lines(change, change.files[1]) == [("removed", "b"), ("added", "hidden")]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse these names")
def test_odd_names_are_listed_and_read(repository, git):
    names = ["--output=x", ":(top)*", "a\tb\nc", 'q"uote', "東京.txt", os.fsdecode(b"\xff.txt")]
    repository.write({name: f"{number}\n" for number, name in enumerate(names)})
    change = change_in(git)
    assert [file.difference.path for file in change.files] == names
    assert change.files[-1].path == "\ufffd.txt"
    for number, file in enumerate(change.files):
        assert (file.added, changed_lines(change, file)) == (1, [("added", str(number))])


def test_a_large_file_is_read_only_when_asked(repository, git, monkeypatch):
    monkeypatch.setattr(diffs, "LARGE_BYTES", 100)
    repository.write({"big.txt": "line\n" * 100})
    change = change_in(git)
    assert read_diff(change, change.files[0]).kind == "large"
    assert len(read_diff(change, change.files[0], even_if_large=True).lines) == 100


def test_commits_leave_out_the_targets(repository, worktree, worker_git):
    worktree.commit({"c": "c"}, "First")
    repository.commit({"d": "d"}, "Theirs")
    worktree.git("merge", "--no-edit", "main")
    worktree.commit({"e": "e"}, "Second")
    assert [each.subject for each in list_commits(worker_git, "main", "HEAD")] == [
        "First",
        "Second",
    ]


def test_files_that_are_read_together_each_get_their_own_content(repository, git, monkeypatch):
    monkeypatch.setattr(diffs, "LARGE_BYTES", 50)
    files = {"c": "no line feed", "d": "", "e": b"\0\n\n", "f": "x" * 51, "g": "no line feed"}
    repository.write(files)
    change = change_in(git)
    assert [
        (each.kind, each.new.size, each.new.text) for each in read_diffs(change, change.files)
    ] == [
        ("text", 12, "no line feed"),
        ("text", 0, ""),
        ("binary", 3, ""),
        ("large", 51, ""),
        ("text", 12, "no line feed"),
    ]
