"""Our own export. Its JSON file holds everything but the images, which lie beside it."""

from collections import defaultdict
from pathlib import Path

from solo_desktop.core.bundles.images import images_shown
from solo_desktop.core.bundles.model import Bundle, BundleScratchpad, Skipped, TodoLine, id_in
from solo_desktop.core.images.limits import read_image_file
from solo_desktop.core.images.stored import NamedImage, named_image
from solo_desktop.core.projects.paths import file_errors
from solo_desktop.core.records.dataclass import replace
from solo_desktop.errors import SoloError
from solo_desktop.exchange.export_file import FILE_NAME, IMAGES, from_json
from solo_desktop.exchange.readers.files import Input, parse_json, reading
from solo_desktop.exchange.readers.intake import Intake
from solo_desktop.markdown.tasks import LineForTodo, split_todo_id, task_boxes


def read(given: Input) -> Bundle:
    file = given / FILE_NAME if given.path.is_dir() else given
    intake = Intake("Solo Desktop export")
    with reading(file.path):
        document = intake.open(parse_json(file.text()), "The file", "the export")
        intake.todos, scratchpads = from_json(document)
    linked: dict[str, dict[int, str]] = defaultdict(dict)
    for todo in intake.todos:
        for link in todo.links:
            linked[link.scratchpad][int(id_in(todo.source))] = todo.source
    intake.scratchpads = [_with_todo_lines(pad, linked[pad.source]) for pad in scratchpads]
    bundle = intake.bundle()
    images = []
    for name in images_shown(bundle.todos, bundle.scratchpads):
        try:
            images.append(_image(file.path.parent / IMAGES / name))
        except SoloError as error:
            bundle.skipped.append(Skipped(f"{IMAGES}/{name}", error.message))
    return bundle._replace(images=images)


def _with_todo_lines(pad: BundleScratchpad, linked: dict[int, str]) -> BundleScratchpad:
    """Its checklist needs the new ids of the todos that link to it, which `linked` has by old id.

    Any other number stays, since it may be a pull request's.
    """
    lines, found = pad.content.split("\n"), []
    for box in task_boxes(pad.content) if linked else ():
        wording, todo_id = split_todo_id(lines[box.line])
        if todo_id in linked:
            found.append(TodoLine(LineForTodo(box.line, lines[box.line], wording), linked[todo_id]))
    return replace(pad, todo_lines=tuple(found))


def _image(path: Path) -> NamedImage:
    with file_errors(path):
        image = named_image(read_image_file(path))
    if image.name != path.name:
        raise SoloError("invalid", "It has been changed since it was exported.")
    return image
