def test_a_backup_to_a_file_restores_and_names_what_it_replaced(solo, tmp_path):
    solo("todo", "add", "before")
    assert solo("backup", tmp_path / "copy.db").code == 0
    solo("todo", "add", "after")
    restored = solo("restore", tmp_path / "copy.db", "--json")
    listed = solo("todo", "list").out
    assert ("before" in listed, "after" in listed) == (True, False)
    assert (
        restored.json["replaced"] == solo("backup", "--list", "--json").json["backups"][0]["path"]
    )


def test_restoring_something_else_fails_and_names_the_cause(solo, tmp_path):
    (tmp_path / "notes.txt").write_text("no database " * 20, encoding="utf-8")
    for name, cause in (("notes.txt", "not a database"), ("absent.db", "no such file")):
        ran = solo("restore", tmp_path / name)
        assert (ran.code, cause in ran.err) == (1, True)


def test_commands_follow_the_data_to_its_new_folder(solo, tmp_path):
    solo("todo", "add", "before")
    assert solo("move-data", tmp_path / "new", "--json").json == {"path": str(tmp_path / "new")}
    assert "before" in solo("todo", "list").out
    assert "before" in solo("context", "--home", tmp_path / "solo").out
    assert solo("backup").out.startswith(str(tmp_path / "new"))
