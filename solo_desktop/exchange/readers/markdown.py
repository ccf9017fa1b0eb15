"""A Markdown file, or a folder of them: a scratchpad each."""

from hashlib import sha256
from pathlib import Path

from solo_desktop.core.bundles.model import Bundle, BundleScratchpad, Skipped
from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.scratchpads.files import name_for
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, reading
from solo_desktop.markdown.decoding import storable
from solo_desktop.markdown.front_matter import front_matter_fields

SUFFIXES = (".md", ".markdown", ".mdx", ".txt")
_LARGEST_FILE = 8 * SCRATCHPAD + 4  # The worst case: CRLF line ends, in UTF-32.


def read(given: Input) -> Bundle:
    bundle = Bundle("Markdown", [], [], [])
    with reading(given.path):
        if not given.path.is_dir():
            bundle.scratchpads.append(_scratchpad(given, storable(given.path.name)))
        for file in given.files(SUFFIXES):
            name = file.name_within(given)
            try:
                bundle.scratchpads.append(_scratchpad(file, name))
            except SoloError as error:
                bundle.skipped.append(Skipped(name, error.message))
            except OSError as error:
                bundle.skipped.append(Skipped(name, f"It cannot be read: {error.strerror}."))
    return bundle


def _scratchpad(file: Input, label: str) -> BundleScratchpad:
    """It is known by its name and text, so an edited file comes in again, beside the old one."""
    text, path = file.text(_LARGEST_FILE), Path(label)
    return BundleScratchpad(
        source=f"markdown/{sha256(text.encode()).hexdigest()[:32]}:{path.name}",
        label=label,
        name=name_for(text, path),
        file_name=path.name,
        content=text,
        tags=_tags(text),
        updated_at=max(0, file.path.stat().st_mtime),
    )


def _tags(text: str) -> tuple[str, ...]:
    try:
        tags = Fields(front_matter_fields(text), "The front matter").words("tags")
    except SoloError:
        return ()  # The front matter stays in the text, so nothing is lost.
    return tuple(tag.removeprefix("#") for tag in tags)
