"""Our own export. Its JSON file holds everything."""

from solo_desktop.core.bundles.model import Bundle
from solo_desktop.exchange.export_file import FILE_NAME, from_json
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, parse_json, reading


def read(given: Input) -> Bundle:
    file = given / FILE_NAME if given.path.is_dir() else given
    with reading(file.path):
        return from_json(Fields(parse_json(file.text()), "The file"))
