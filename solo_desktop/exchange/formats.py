"""Telling what a path holds, and reading it with the right reader."""

import re
from pathlib import Path

from solo_desktop.core.bundles.model import Bundle
from solo_desktop.errors import SoloError
from solo_desktop.exchange.export_file import FILE_NAME, FORMAT
from solo_desktop.exchange.readers import backlog, beads, export, markdown, task_master
from solo_desktop.exchange.readers.backlog_config import find_backlog
from solo_desktop.exchange.readers.checklist import tasks_in
from solo_desktop.exchange.readers.files import Input, reading

READERS = {
    "solo": export.read,
    "backlog": backlog.read,
    "beads": beads.read,
    "task-master": task_master.read,
    "markdown": markdown.read,
}
# Where each tool keeps its data, from a repository's root or from its own folder.
_USUAL_PLACES = {
    "solo": (FILE_NAME,),
    "beads": ("issues.jsonl", ".beads/issues.jsonl", ".beads/beads.jsonl"),
    "task-master": ("tasks.json", "tasks/tasks.json", ".taskmaster/tasks/tasks.json"),
}
_WHAT_IS_READ = (
    "Give a Solo Desktop export, a Markdown file or a folder of them, Backlog.md's backlog "
    "folder, Beads' issues.jsonl or Task Master's tasks.json."
)


def read_bundle(
    path: Path,
    format_name: str | None = None,
    encoding: str | None = None,
    *,
    as_todos: bool = False,
) -> Bundle:
    """With `as_todos`, the task boxes of Markdown files become todos too."""
    given = Input(path.expanduser().absolute(), encoding)
    with reading(given.path):
        if not given.path.exists():
            raise SoloError("not_found", f"There is no such file or folder. {_WHAT_IS_READ}")
        if given.path.is_dir():
            format_name, given = _look_inside(
                given, format_name or ("markdown" if as_todos else None)
            )
        format_name = format_name or _format_of(given)
        if as_todos and format_name != "markdown":
            raise SoloError("invalid", "--as-todos is for Markdown only. Import it without that.")
    bundle = markdown.read(given, as_todos=True) if as_todos else READERS[format_name](given)
    if as_todos and not bundle.todos:
        message = "holds no task boxes, such as `- [ ] Write the guide`, to make todos of"
        raise SoloError("not_found", f"{given.path} {message}.")
    if not (bundle.todos or bundle.scratchpads or bundle.skipped or format_name == "solo"):
        raise SoloError("not_found", f"{given.path} holds nothing to import. {_WHAT_IS_READ}")
    return bundle


def task_count(bundle: Bundle) -> int:
    """How many todos `as_todos` would make of the files that the bundle was read from."""
    pads = bundle.scratchpads if bundle.origin == markdown.ORIGIN else []
    return sum(len(tasks_in(pad.content)) for pad in pads if "[" in pad.content)


def _look_inside(folder: Input, wanted: str | None) -> tuple[str, Input]:
    found = {"backlog": find_backlog(folder)}
    for name, usual in _USUAL_PLACES.items():
        found[name] = next((folder / at for at in usual if (folder.path / at).is_file()), None)
    places = {name: place for name, place in found.items() if place and wanted in (None, name)}
    has_beads = folder.path.name == beads.FOLDER or (folder.path / beads.FOLDER).is_dir()
    if not places and has_beads and wanted in (None, "beads"):
        raise SoloError(
            "not_found",
            f"Beads has these issues only in its database. {beads.HOW_TO_EXPORT}",
        )
    if len(places) > 1:
        paths = " or ".join(str(place.path) for place in places.values())
        raise SoloError("ambiguous", f"It holds several tools' data. Import one at a time: {paths}")
    return next(iter(places.items()), (wanted or "markdown", folder))


def _format_of(file: Input) -> str:
    suffix = file.path.suffix.lower()
    if suffix in markdown.SUFFIXES:
        return "markdown"
    if suffix in (".jsonl", ".ndjson"):
        return "beads"
    text = file.text().lstrip()
    if not text.startswith("{") and suffix != ".json":
        raise SoloError("invalid", f"This kind of file cannot be imported. {_WHAT_IS_READ}")
    if re.search(rf'"format"\s*:\s*"{FORMAT}"', text):
        return "solo"
    has_a_record_a_line = re.match(r"\{.*\}\s*(\n\s*\{|\Z)", text) and '"tasks"' not in text
    return "beads" if has_a_record_a_line or text.startswith("[") else "task-master"
