"""Putting an image into a text, and finding the image that a text shows."""

import re
from pathlib import Path

from solo_desktop.core.images.limits import read_image_file
from solo_desktop.core.images.stored import PREFIX, find_image, keep_image, named_image
from solo_desktop.core.limits import shortened
from solo_desktop.core.links.files import file_in_project
from solo_desktop.core.projects.paths import confined, file_errors
from solo_desktop.core.scope import Scope
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import storable

_LONGEST_DESCRIPTION = 80


def add_image(scope: Scope, data: bytes, description: str) -> str:
    """Store it, and return the Markdown that shows it."""
    image = named_image(data)
    keep_image(scope, image)
    words = re.sub(r"[\[\]\\|`]", " ", storable(description))
    return f"![{shortened(words, _LONGEST_DESCRIPTION)}]({image.address})"


def add_image_file(scope: Scope, path: str | Path) -> str:
    """As `add_image`. It is a copy, so it outlives the worktree that an agent took it from."""
    with file_errors(path):
        file = confined(scope, path)
        return add_image(scope, read_image_file(file), file.stem)


def with_image(scope: Scope, text: str, path: str | None) -> str:
    """`text`, followed by the image in that file if one is given."""
    return f"{text.rstrip()}\n\n{add_image_file(scope, path)}".lstrip("\n") if path else text


def shown_image(scope: Scope, address: str) -> bytes:
    """A stored image, or a file of the project. Nothing is ever fetched from the network."""
    if image := find_image(scope, address.removeprefix(PREFIX)):
        return image.data
    # An agent may read the project's files only where it may import them.
    file = file_in_project(scope, address) if "scratchpads" in scope.groups else None
    if file is None:
        advice = "Give its address as the text has it."
        raise SoloError("not_found", "This project has no such image.", advice)
    with file_errors(address):
        return read_image_file(file)
