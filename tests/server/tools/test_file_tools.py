import sys

import pytest

from solo_desktop.core.settings import change_settings

needs_symlinks = pytest.mark.skipif(sys.platform == "win32", reason="Symlinks need privileges.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_import_drops_the_byte_order_mark_and_carriage_returns(agent, folder, encoding):
    (folder / "a.md").write_bytes("# Plan\r\n## Goal".encode(encoding))
    pad = agent.scratchpad_get(scratchpad_id=agent.scratchpad_import(path="a.md")["scratchpad_id"])
    assert (pad["name"], pad["content"]) == ("Plan", "# Plan\n## Goal")


@pytest.mark.parametrize(
    ("text", "given", "name"),
    [
        ("---\ntitle: Matter\n---\n# Heading\n", "Given", "Given"),
        ("---\ntitle: Matter\n---\n# Heading\n", None, "Matter"),
        ("text\n# Heading\n", None, "report"),
    ],
)
def test_an_import_is_named_by_the_first_source_that_has_a_name(agent, folder, text, given, name):
    (folder / "report.md").write_text(text, encoding="utf-8")
    assert agent.scratchpad_import(path="report.md", name=given)["name"] == name


def test_another_encoding_is_named_as_the_cause_and_can_be_given(agent, folder):
    (folder / "a.md").write_bytes("Café".encode("cp1252"))
    assert "encoding" in agent.refused("invalid", "scratchpad_import", path="a.md")["message"]
    pad = agent.scratchpad_import(path="a.md", encoding="cp1252")["scratchpad_id"]
    assert agent.text_of(pad) == "Café"


def test_an_export_writes_the_exact_text_and_overwrites_only_when_told(agent, folder):
    target = {"scratchpad_id": agent.new_pad("登录\nno final line end"), "path": "docs/new/plan.md"}
    assert agent.scratchpad_export(**target)["path"] == str(folder / "docs" / "new" / "plan.md")
    assert (folder / target["path"]).read_bytes() == "登录\nno final line end".encode()
    (folder / target["path"]).write_bytes(b"someone's edit")
    assert agent.result("scratchpad_export", **target).is_error
    assert (folder / target["path"]).read_bytes() == b"someone's edit"
    agent.scratchpad_export(**target, overwrite=True)
    assert agent.result("scratchpad_export", **target | {"path": "setup.py"}).is_error
    assert not (folder / "setup.py").exists()


@pytest.mark.parametrize("path", ["../outside.md", ".git/note.md", "docs/../../outside.md", None])
def test_files_stay_inside_the_worktree_and_out_of_git(agent, folder, tmp_path, path):
    for each in (tmp_path / "outside.md", folder / ".git" / "note.md"):
        each.write_bytes(b"private")
    path, pad = path or str(tmp_path / "outside.md"), agent.new_pad("text")
    agent.refused("forbidden", "scratchpad_import", path=path)
    agent.refused("forbidden", "scratchpad_export", scratchpad_id=pad, path=path, overwrite=True)
    agent.refused("forbidden", "scratchpad_save_to_file", scratchpad_id=pad, path=path)


@needs_symlinks
def test_a_symlink_is_no_way_out(agent, folder, tmp_path):
    (tmp_path / "outside.md").write_bytes(b"private")
    (folder / "up").symlink_to(tmp_path)
    agent.refused("forbidden", "scratchpad_import", path="up/outside.md")
    agent.refused("forbidden", "scratchpad_export", id=agent.new_pad("text"), path="up/new.md")


def test_a_setting_allows_absolute_paths_elsewhere(agent, store, tmp_path):
    change_settings(store, outside_files=True)
    agent.scratchpad_export(id=agent.new_pad("text"), path=str(tmp_path / "outside.md"))
    assert agent.scratchpad_import(path=str(tmp_path / "outside.md"))["name"] == "outside"


def test_over_http_a_path_starts_at_the_projects_folder(http, folder):
    agent = http.join()
    agent.scratchpad_export(id=agent.new_pad("text"), path="plan.md")
    assert (folder / "plan.md").read_bytes() == b"text"


def test_a_worktree_shares_the_todos_and_keeps_its_own_files(agent, join, folder, tmp_path):
    worktree, record = tmp_path / "shop-fix", folder / ".git" / "worktrees" / "shop-fix"
    for each in (worktree / "src", record):
        each.mkdir(parents=True)
    (worktree / ".git").write_text(f"gitdir: {record}\n", encoding="utf-8")
    (record / "commondir").write_bytes(b"../..\n")
    (record / "HEAD").write_bytes(b"ref: refs/heads/fix\n")
    todo, worker = agent.new_todo(), join(at=worktree / "src")
    assert worker.ids() == [todo]
    worker.scratchpad_export(id=agent.new_pad("text"), path="docs/plan.md")
    assert (worktree / "docs" / "plan.md").exists()
    assert not (folder / "docs").exists()
