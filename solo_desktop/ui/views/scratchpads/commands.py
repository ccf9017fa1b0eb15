"""What the person can do to scratchpads. Each change is one step of Undo."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from solo_desktop.core import limits
from solo_desktop.core.scratchpads import files, notes, removing
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets import dialogs

FILE_FILTER = "Markdown and text (*.md *.markdown *.txt);;All files (*)"
Then = Callable[[Scratchpad], object]


class ScratchpadCommands:
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        self._context, self._parent = context, parent
        self._scope = context.scope

    def create(self, template: str | None, tags: Sequence[str], then: Then) -> None:
        work = partial(create_scratchpad, self._scope, "Untitled", tags=tags, template=template)
        self._context.write(work, then, undo="Created a scratchpad", quiet=True, owner=self._parent)

    def create_note(self, then: Then) -> None:
        """If a note already has the key, that note opens."""

        def create(key: str) -> None:
            work = partial(notes.read_or_create_note, self._scope, key)
            self._context.write(work, then, undo="Created a note", quiet=True, owner=self._parent)

        label = "The key by which agents read it, such as plan or findings/db_layer"
        dialogs.ask_text(self._parent, "New working note", label, create, yes="Create")

    def choose_import(self, then: Then) -> None:
        def chosen(path: Path) -> None:
            self.import_files([path], then)

        dialogs.choose_file(self._parent, "Import a file", chosen, self._folder(), FILE_FILTER)

    def import_files(self, paths: Sequence[Path], then: Then) -> None:
        for path in paths:
            self._context.write(
                partial(files.import_file, self._scope, path),
                then,
                partial(self._not_imported, path),
                undo=f"Imported {_quoted(path.name)}",
                owner=self._parent,
            )

    def replace_from_file(self, pad: ScratchpadRow) -> None:
        def chosen(path: Path) -> None:
            work = partial(files.import_file, self._scope, path, scratchpad_id=pad.id)
            done = f"Replaced the text of {_quoted(pad.name)}"
            self._context.write(work, failed=partial(self._not_imported, path), undo=done)

        dialogs.choose_file(
            self._parent, "Replace from a file", chosen, self._folder(), FILE_FILTER
        )

    def export(self, pad: ScratchpadRow) -> None:
        def chosen(path: Path) -> None:
            # The dialog confirmed replacing the file as named, but not one with .md added.
            is_named = path.suffix.lower() in files.SUFFIXES
            target = path if is_named else path.with_name(f"{path.name}.md")
            work = partial(files.export_file, self._scope, pad.id, target, overwrite=is_named)
            self._context.write(work, lambda written: self._context.toast(f"Exported to {written}"))

        start = str(Path(self._folder()) / f"{_file_stem(pad.name)}.md")
        dialogs.choose_save_file(self._parent, "Export", chosen, start, FILE_FILTER)

    def toggle_pin(self, pad: ScratchpadRow) -> None:
        work = partial(update_scratchpad, self._scope, pad.id, pinned=not pad.pinned)
        self._write(pad, work, "Unpinned" if pad.pinned else "Pinned")

    def toggle_archived(self, pad: ScratchpadRow, then: Then | None = None) -> None:
        work = partial(update_scratchpad, self._scope, pad.id, archived=not pad.archived)
        self._write(pad, work, "Restored" if pad.archived else "Archived", then)

    def clear(self, pad: ScratchpadRow) -> None:
        self._write(pad, partial(update_scratchpad, self._scope, pad.id, content=""), "Cleared")

    def add_tag(self, tag: str, pad: ScratchpadRow) -> None:
        work = partial(update_scratchpad, self._scope, pad.id, add_tags=[tag])
        self._write(pad, work, "Tagged", quiet=True)

    def remove_tag(self, tag: str, pad: ScratchpadRow) -> None:
        work = partial(update_scratchpad, self._scope, pad.id, remove_tags=[tag])
        self._write(pad, work, "Removed a tag from", quiet=True)

    def move(self, pad: ScratchpadRow, project_id: int, then: Then) -> None:
        work = partial(removing.transfer_scratchpad, self._scope, pad.id, project_id)
        self._write(pad, work, "Moved", then)

    def delete(self, pad: ScratchpadRow, then: Then) -> None:
        work = partial(removing.delete_scratchpad, self._scope, pad.id)
        self._write(pad, work, "Deleted", then)

    def _write(
        self,
        pad: ScratchpadRow,
        work: Callable[[], Scratchpad],
        done: str,
        then: Then | None = None,
        quiet: bool = False,
    ) -> None:
        done = f"{done} {_quoted(pad.name)}"
        self._context.write(work, then, undo=done, quiet=quiet, owner=self._parent)

    def _not_imported(self, path: Path, error: SoloError) -> None:
        message = f"{_quoted(path.name)} was not imported. {error.message}"
        self._context.show_error(SoloError(error.code, message))

    def _folder(self) -> str:
        project = self._context.project
        return project.path if project else str(Path.home())


def _quoted(name: str) -> str:
    return f"“{limits.shortened(name, 40)}”"


def _file_stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[:60].strip("-") or "scratchpad"
