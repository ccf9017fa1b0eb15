"""Our own export. Its JSON file holds everything but the images, which lie beside it."""

from pathlib import Path

from solo_desktop.core.bundles.images import images_shown
from solo_desktop.core.bundles.model import Bundle, Skipped
from solo_desktop.core.images.limits import read_image_file
from solo_desktop.core.images.stored import NamedImage, named_image
from solo_desktop.core.projects.paths import file_errors
from solo_desktop.errors import SoloError
from solo_desktop.exchange.export_file import FILE_NAME, IMAGES, from_json
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, parse_json, reading


def read(given: Input) -> Bundle:
    file = given / FILE_NAME if given.path.is_dir() else given
    with reading(file.path):
        bundle = from_json(Fields(parse_json(file.text()), "The file"))
    images = []
    for name in images_shown(bundle.todos, bundle.scratchpads):
        try:
            images.append(_image(file.path.parent / IMAGES / name))
        except SoloError as error:
            bundle.skipped.append(Skipped(f"{IMAGES}/{name}", error.message))
    return bundle._replace(images=images)


def _image(path: Path) -> NamedImage:
    with file_errors(path):
        image = named_image(read_image_file(path))
    if image.name != path.name:
        raise SoloError("invalid", "It has been changed since it was exported.")
    return image
