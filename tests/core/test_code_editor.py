import json
import sys

import pytest

from solo_desktop.core.code_editor import editor_command, open_in_editor
from tests.support import refused

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Others find installed apps too")


@pytest.fixture
def install(tmp_path):
    """Puts programs on a PATH of their own, and gives the environment."""
    folder = tmp_path / "bin"
    folder.mkdir()

    def install(*names):
        for name in names:
            (folder / name).touch(0o755)
        return {"PATH": str(folder)}

    return install


@pytest.fixture
def file(folder):
    (folder / "-a {line} & $(b).sh").touch(0o755)
    return folder / "-a {line} & $(b).sh"


@pytest.mark.parametrize(
    ("installed", "setting", "words"),
    [
        (["gedit", "code"], "", ["code", "--goto", "FILE:40"]),
        (["zed"], "", ["zed", "FILE:40"]),
        (["pycharm"], "", ["pycharm", "--line", "40", "FILE"]),
        (["code", "subl"], "subl -n", ["subl", "-n", "FILE:40"]),
        (["my edit"], "'my edit'", ["my edit", "FILE"]),
        (["kitty"], "kitty nvim +{line} {file}", ["kitty", "nvim", "+40", "FILE"]),
    ],
)
def test_each_editor_is_told_the_line_in_its_own_way(
    install, file, tmp_path, installed, setting, words
):
    program, *arguments = editor_command(setting, file, 40, install(*installed))
    assert program == str(tmp_path / "bin" / words[0])
    assert arguments == [word.replace("FILE", str(file)) for word in words[1:]]


def test_a_folder_is_opened_without_a_line(install, folder):
    assert editor_command("", folder, None, install("code"))[1:] == [str(folder)]


@pytest.mark.parametrize("setting", ["", "missing", "{file}", "code.cmd"])
def test_without_an_editor_nothing_else_is_given_the_file(install, file, setting):
    with refused("not_found", "Settings"):
        editor_command(setting, file, 1, install("xdg-open", "open", "sh", "code.cmd"))


def test_a_bad_command_and_a_missing_file_are_explained(install, file):
    with refused("invalid", "closing quotation"):
        editor_command("'code", file, 1, install("code"))
    with refused("not_found", "gone.py"):
        editor_command("", file.with_name("gone.py"), 1, install("code"))
    with refused("invalid", "did not start"):
        open_in_editor("", file, 1, install("code"))


def test_the_editor_gets_the_name_as_one_argument(qtbot, file, tmp_path):
    script, told = tmp_path / "editor.py", tmp_path / "told.json"
    script.write_text(
        f"import json, sys; open({str(told)!r}, 'w').write(json.dumps(sys.argv[1:]))", "utf-8"
    )
    open_in_editor(f"{sys.executable} {script} {{file}} {{line}}", file, 7, {})
    qtbot.waitUntil(lambda: told.exists() and told.stat().st_size > 0)
    assert json.loads(told.read_bytes()) == [str(file), "7"]
