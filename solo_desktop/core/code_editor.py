"""Opening a file in the person's code editor.

The file is only ever an argument of the editor. It never goes to a shell, or to the desktop's
handler for its type, which would run a script instead of showing it.
"""

import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from solo_desktop.errors import SoloError

FILE, LINE = "{file}", "{line}"
_GOTO = ("--goto", f"{FILE}:{LINE}")
_COLON = (f"{FILE}:{LINE}",)
_LINE_OPTION = ("--line", LINE, FILE)
_PLUS = (f"+{LINE}", FILE)
_VS_CODE_TOOLS = "Contents/Resources/app/bin"
_ADVICE = "Give its command in Settings, under Code editor."


class CodeEditor(NamedTuple):
    command: str
    arguments: tuple[str, ...]
    # The command inside its macOS app, which does not put it on PATH.
    in_applications: str = ""
    # Its program on Windows, where the command on PATH is often a batch file or missing.
    on_windows: str = ""


def _jetbrains(command: str, app: str) -> CodeEditor:
    return CodeEditor(command, _LINE_OPTION, f"{app}.app/Contents/MacOS", f"bin/{command}64.exe")


# In the order in which they are looked for.
EDITORS = (
    CodeEditor("cursor", _GOTO, f"Cursor.app/{_VS_CODE_TOOLS}", "Cursor.exe"),
    CodeEditor("code", _GOTO, f"Visual Studio Code.app/{_VS_CODE_TOOLS}", "Code.exe"),
    CodeEditor("windsurf", _GOTO, f"Windsurf.app/{_VS_CODE_TOOLS}", "Windsurf.exe"),
    CodeEditor("codium", _GOTO, f"VSCodium.app/{_VS_CODE_TOOLS}", "VSCodium.exe"),
    CodeEditor("code-insiders", _GOTO, on_windows="Code - Insiders.exe"),
    CodeEditor("zed", _COLON, "Zed.app/Contents/MacOS"),
    CodeEditor("zeditor", _COLON),
    _jetbrains("idea", "IntelliJ IDEA"),
    _jetbrains("pycharm", "PyCharm"),
    _jetbrains("webstorm", "WebStorm"),
    _jetbrains("goland", "GoLand"),
    _jetbrains("rustrover", "RustRover"),
    _jetbrains("clion", "CLion"),
    _jetbrains("rider", "Rider"),
    _jetbrains("phpstorm", "PhpStorm"),
    _jetbrains("rubymine", "RubyMine"),
    CodeEditor("subl", _COLON, "Sublime Text.app/Contents/SharedSupport/bin", "subl.exe"),
    CodeEditor("kate", _LINE_OPTION),
    CodeEditor("gvim", _PLUS),
    CodeEditor("gnome-text-editor", _PLUS),
    CodeEditor("gedit", _PLUS),
)


def open_in_editor(
    setting: str, path: Path, line: int | None, environment: Mapping[str, str]
) -> None:
    """Start the editor on a file or a folder, and do not wait for it."""
    words = editor_command(setting, path, line, environment)
    try:
        editor = subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
    except OSError as error:
        message = f"The editor {words[0]} did not start: {error.strerror}. {_ADVICE}"
        raise SoloError("invalid", message) from error
    # Something must wait for it, or it would stay in the process table after it ends.
    threading.Thread(target=editor.wait, daemon=True).start()


def editor_command(
    setting: str, path: Path, line: int | None, environment: Mapping[str, str]
) -> list[str]:
    """`setting` is a command, or empty for the first known editor that is installed."""
    if not path.exists():
        raise SoloError("not_found", f"There is no file {path} any more.")
    program, *arguments = _chosen(setting, environment) if setting.strip() else _first(environment)
    # An absolute path cannot be taken for an option.
    file = str(path.absolute())
    if path.is_dir() and any(LINE in word for word in arguments):
        return [program, file]
    return [program, *(w.replace(LINE, str(line or 1)).replace(FILE, file) for w in arguments)]


def _first(environment: Mapping[str, str]) -> list[str]:
    for editor in EDITORS:
        if program := next(_programs(editor, environment), None):
            return [program, *editor.arguments]
    raise SoloError("not_found", f"No code editor was found. {_ADVICE}")


def _chosen(setting: str, environment: Mapping[str, str]) -> list[str]:
    try:
        # On Windows a backslash is part of a path, not an escape.
        escaped = setting.replace("\\", "\\\\") if sys.platform == "win32" else setting
        command, *arguments = shlex.split(escaped)
    except ValueError as error:
        message = f"The editor's command cannot be read: {error}. {_ADVICE}"
        raise SoloError("invalid", message) from error
    name = Path(command).stem.lower().removesuffix("64")
    known = next((each for each in EDITORS if each.command == name), CodeEditor(name, (FILE,)))
    if not any(FILE in word for word in arguments):
        arguments += known.arguments
    program = next(_programs(known._replace(command=command), environment), None)
    if program is None:
        raise SoloError("not_found", f"The editor “{command}” was not found. {_ADVICE}")
    return [program, *arguments]


def _programs(editor: CodeEditor, environment: Mapping[str, str]) -> Iterator[str]:
    # On Windows before Python 3.12, `which` fails unless it is given text.
    on_path = shutil.which(str(Path(editor.command).expanduser()), path=environment.get("PATH", ""))
    # Windows gives a batch file's arguments to its shell, which would act on a `&` in a file name.
    if on_path and Path(on_path).suffix.lower() not in (".bat", ".cmd"):
        yield on_path
    places: list[Path] = []
    if sys.platform == "darwin" and editor.in_applications:
        # Zed's app calls its command `cli`.
        name = "cli" if editor.command == "zed" else editor.command
        folders = Path("/Applications"), Path.home() / "Applications"
        places = [folder / editor.in_applications / name for folder in folders]
    elif sys.platform == "win32" and editor.on_windows:
        above = Path(on_path).parents if on_path else ()
        places = [folder / editor.on_windows for folder in above]
        for variable, pattern in (("LOCALAPPDATA", "Programs/*"), ("PROGRAMFILES", "*")):
            if variable in environment:
                places += Path(environment[variable]).glob(f"{pattern}/{editor.on_windows}")
    yield from (str(place) for place in places if place.is_file())
