"""Writing a project to a folder. Only files that an export wrote, unedited, are ever replaced."""

import json
import re
from collections.abc import Mapping
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.bundles.dumping import dump_project
from solo_desktop.core.copies import remember_copy
from solo_desktop.core.scope import Scope
from solo_desktop.errors import SoloError
from solo_desktop.exchange.export_file import FILE_NAME, IMAGES, to_json
from solo_desktop.exchange.readable import INDEX, markdown_files
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input, parse_json, reading
from solo_desktop.store.files import replacing
from solo_desktop.store.progress import Progress, unwatched

# The list of earlier files is read from the disk, so it is trusted only to name files like ours.
_OUR_PATHS = re.compile(rf"{re.escape(INDEX)}|(todos|scratchpads)/[\w-]+\.md|{IMAGES}/\w+\.\w+")
_SHARED = 0o666


class Exported(NamedTuple):
    path: Path
    todos: int
    scratchpads: int


def export_project(
    scope: Scope, folder: Path, *, overwrite: bool = False, progress: Progress = unwatched
) -> Exported:
    """Exporting again brings the folder up to date, and leaves unchanged files untouched."""
    folder = folder.expanduser().resolve()
    bundle = dump_project(scope)
    files = {path: text.encode() for path, text in markdown_files(bundle).items()}
    files |= {f"{IMAGES}/{image.name}": image.data for image in bundle.images}
    digests = {path: _digest(data) for path, data in files.items()}
    document = json.dumps(to_json(bundle) | {"files": digests}, ensure_ascii=False, indent=1)
    try:
        earlier = _earlier_files(folder, bundle.origin, overwrite)
        found = {path: _digest_of(folder / path) for path in {*earlier, *files}}
        if not overwrite:
            _refuse_edited([p for p in files if found[p] not in (None, digests[p], earlier.get(p))])
        folder.mkdir(parents=True, exist_ok=True)
        changed = {path: data for path, data in files.items() if found[path] != digests[path]}
        _write(changed, f"{document}\n".encode(), folder, progress)
        for path in earlier.keys() - files.keys():
            if found[path] == earlier[path]:
                (folder / path).unlink(missing_ok=True)
    except OSError as error:
        message = f"The export cannot be written to {folder}: {error.strerror}."
        raise SoloError("storage", f"{message} Choose another folder.") from error
    remember_copy(scope.store.home, folder)
    return Exported(folder, len(bundle.todos), len(bundle.scratchpads))


def _earlier_files(folder: Path, project: str, overwrite: bool) -> dict[str, object]:
    if not (folder / FILE_NAME).exists():
        return {}
    try:
        with reading(FILE_NAME):
            earlier = Fields(parse_json(Input(folder / FILE_NAME).text()), "The file")
            name, files = earlier.text("project"), earlier.record("files").values
    except SoloError:
        name, files = None, {}
    if name != project and not overwrite:
        message = f"{folder} holds the export of another project, or a damaged one."
        raise SoloError("conflict", f"{message} Choose another folder, or overwrite it.")
    return {path: digest for path, digest in files.items() if _OUR_PATHS.fullmatch(path)}


def _refuse_edited(paths: list[str]) -> None:
    if paths:
        more = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
        raise SoloError(
            "conflict",
            f"The export would replace text that it did not write, in {paths[0]}{more}. "
            "Choose another folder, or overwrite it.",
            files=paths[:20],
        )


def _write(files: Mapping[str, bytes], document: bytes, folder: Path, progress: Progress) -> None:
    """No file takes its place until all are written, so a full disk leaves the earlier export."""
    with ExitStack() as written:
        written.enter_context(replacing(folder / FILE_NAME, _SHARED)).write_bytes(document)
        for done, (path, data) in enumerate(files.items(), 1):
            file = folder / path
            file.parent.mkdir(exist_ok=True)
            # There may be 100,000 of these, and the JSON file holds everything that they do.
            written.enter_context(replacing(file, _SHARED, synced=False)).write_bytes(data)
            progress(done, len(files))


def _digest_of(file: Path) -> str | None:
    return _digest(file.read_bytes()) if file.is_file() else None


def _digest(data: bytes) -> str:
    """Git may check files out with CRLF, which is no edit."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
