"""What a file's lines do not show about its change, in words."""

from solo_desktop.ui.wording import byte_size
from solo_desktop.workers.git.changes import ChangedFile
from solo_desktop.workers.git.diffs import FileDiff
from solo_desktop.workers.git.trees import SUBMODULE_MODE

_ABSENT, _PLAIN, LINK_MODE = "000000", "100644", "120000"
_MODES = {
    _PLAIN: "Plain file",
    "100755": "Executable",
    LINK_MODE: "Symbolic link",
    SUBMODULE_MODE: "Submodule",
}


def remarks_on_file(file: ChangedFile) -> list[str]:
    modes = (file.difference.old_mode, file.difference.new_mode)
    kinds = [_MODES.get(mode, mode) for mode in modes if mode != _ABSENT]
    status = {"added": ["New"], "deleted": ["Deleted"]}.get(file.status, [])
    return [*status, *_unusual(kinds, _MODES[_PLAIN])]


def remarks_on_text(diff: FileDiff) -> list[str]:
    sides = [side for side in (diff.old, diff.new) if side.text]
    line_ends = [_line_ends(side.text) for side in sides if "\n" in side.text]
    remarks = [*_unusual([side.encoding for side in sides], "UTF-8"), *_unusual(line_ends, "LF")]
    lacked, lacks = (side.text[-1:] not in ("", "\n") for side in (diff.old, diff.new))
    if lacks and not lacked:
        remarks.append("No final newline")
    elif lacked and not lacks and diff.new.text:
        remarks.append("Final newline added")
    return remarks


def notice_for(diff: FileDiff) -> str:
    """Empty for a file with changed lines."""
    sizes = " → ".join(byte_size(side.size) for side in (diff.old, diff.new) if side.size)
    if diff.kind == "binary":
        return f"Binary file, {sizes}"
    if diff.kind == "large":
        return f"Very large file, {sizes}. Click or press Enter to show it."
    if not (diff.old.text or diff.new.text):
        return "Empty file"
    return "" if any(line.kind != "gap" for line in diff.lines) else "No line has changed"


def _unusual(before_and_after: list[str], usual: str) -> list[str]:
    values = list(dict.fromkeys(before_and_after))
    return [] if values in ([], [usual]) else [" → ".join(values)]


def _line_ends(text: str) -> str:
    crlf = text.count("\r\n")
    return "LF" if not crlf else "CRLF" if crlf == text.count("\n") else "Mixed line ends"
