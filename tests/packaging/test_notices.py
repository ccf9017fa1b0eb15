import markdown_it
import PySide6

import notices


def test_the_notices_cover_what_is_bundled_and_nothing_else(tmp_path):
    notices.gather([markdown_it.__file__, PySide6.__file__], tmp_path / "licences")
    listed = (tmp_path / "licences/README.txt").read_text(encoding="utf-8")
    assert f"PySide6_Essentials {PySide6.__version__}" in listed
    assert "pytest" not in listed
    names = {path.name for path in (tmp_path / "licences").rglob("*")}
    assert {"LGPL-3.0.txt", "python.txt", "inter.txt", "LICENSE.markdown-it"} <= names
