"""A Markdown file, or a folder of them: a scratchpad each, and if asked, a todo for each task."""

from hashlib import sha256
from pathlib import Path

from solo_desktop.core.bundles.model import Bundle, BundleScratchpad
from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.scratchpads.files import name_for
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.checklist import todos_of
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, reading
from solo_desktop.exchange.readers.folders import markdown_files
from solo_desktop.exchange.readers.intake import Intake
from solo_desktop.markdown.decoding import storable
from solo_desktop.markdown.front_matter import front_matter_fields

ORIGIN = "Markdown"
SUFFIXES = (".md", ".markdown", ".mdx", ".txt")
_LARGEST_FILE = 8 * SCRATCHPAD + 4  # The worst case: CRLF line ends, in UTF-32.


def read(given: Input, as_todos: bool = False) -> Bundle:
    intake = Intake(ORIGIN)
    with reading(given.path):
        if not given.path.is_dir():
            _read_file(given, storable(given.path.name), intake, as_todos)
            return intake.bundle()
        for file in markdown_files(given, SUFFIXES, intake):
            with intake.one_of_many(name := file.name_within(given)):
                _read_file(file, name, intake, as_todos)
    return intake.bundle()


def _read_file(file: Input, label: str, intake: Intake, as_todos: bool) -> None:
    pad = _scratchpad(file, label, intake)
    if as_todos:
        # Each feature's tasks are in a file called tasks.md, so its folder tells them apart.
        pad, todos = todos_of(pad, storable(f"{file.path.resolve().parent.name}/{file.path.name}"))
        intake.todos += todos
    intake.scratchpads.append(pad)


def _scratchpad(file: Input, label: str, intake: Intake) -> BundleScratchpad:
    """It is known by its name and text, so an edited file comes in again, beside the old one."""
    text, path = file.text(_LARGEST_FILE), Path(label)
    return BundleScratchpad(
        source=f"markdown/{sha256(text.encode()).hexdigest()[:32]}:{path.name}",
        label=label,
        name=name_for(text, path),
        file_name=path.name,
        content=text,
        tags=_tags(text, label, intake),
        updated_at=max(0, file.path.stat().st_mtime),
    )


def _tags(text: str, label: str, intake: Intake) -> tuple[str, ...]:
    try:
        tags = Fields(front_matter_fields(text), "The front matter").words("tags")
    except SoloError as error:
        intake.skip(f"The front matter of {label}", f"{error.message} It stays in the text.")
        return ()
    return tuple(tag.removeprefix("#") for tag in tags)
