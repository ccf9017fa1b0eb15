"""Writing a draft: first to its file, which needs no database, and then to the store."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from solo_desktop.core import drafts
from solo_desktop.errors import SoloError
from solo_desktop.ui.document.records import Stored, TextRecord, Texts, merged


class DraftVersion(NamedTuple):
    """The person's `texts`, made from `base`. A newer version has a higher count of `edits`."""

    edits: int
    base: Texts
    texts: Texts


class Overlap(NamedTuple):
    latest: Stored
    author: str
    lines: Mapping[str, list[range]]
    """By field, the lines of the draft that the author changed too."""


class Saver:
    """Called from several threads, in any order: an older version never replaces a newer one."""

    def __init__(self, record: TextRecord) -> None:
        self.is_kept = True
        """False while the draft's file cannot be written either."""
        self._record = record
        self._home = record.scope.store.home
        self._lock = threading.Lock()
        self._kept: int | None = None
        self._done = -1
        self._last_saved: DraftVersion | None = None

    def recover(self) -> tuple[Texts, Texts] | None:
        """The base and the texts of a draft that an earlier run left."""
        match drafts.load_draft(self._home, self._record.key):
            case {"base": dict(base), "texts": dict(texts)} if self._fits(base, texts):
                self._kept = 0
                return base, texts
        return None

    def keep(self, version: DraftVersion) -> None:
        with self._lock:
            if version.edits <= max(self._done, -1 if self._kept is None else self._kept):
                return
            try:
                draft = {"base": self._base_of(version), "texts": version.texts}
                drafts.keep_draft(self._home, self._record.key, draft)
                self._kept, self.is_kept = version.edits, True
            except SoloError:
                self.is_kept = False

    def forget(self, edits: int) -> None:
        """Delete the draft's file, unless it holds more edits than these, now saved or given up."""
        if edits <= self._done:
            return
        with self._lock:
            self._done = max(self._done, edits)
            if self._kept is not None and self._kept <= edits:
                self._kept = None
                # A file that cannot be deleted does no harm: merging it again changes nothing.
                with suppress(SoloError):
                    drafts.discard_draft(self._home, self._record.key)

    def save(self, version: DraftVersion, *, keep_ours: bool) -> Stored | Overlap:
        """Load, merge and save in one transaction, so that busy agents cannot make it retry."""
        self.keep(version)
        record = self._record
        with record.scope.write():
            stored = record.load()
            base = self._base_of(version)
            texts, conflicts = merged(base, version.texts, stored.texts)
            if conflicts and not keep_ours:
                return Overlap(stored, record.last_author(), conflicts)
            if changed := {
                name: text for name, text in texts.items() if text != stored.texts[name]
            }:
                stored = record.save(changed, stored.revision)
        self._last_saved = version
        self.forget(version.edits)
        return stored

    def _fits(self, *versions: dict[str, object]) -> bool:
        return all(
            tuple(texts) == self._record.fields and all(isinstance(t, str) for t in texts.values())
            for texts in versions
        )

    def _base_of(self, version: DraftVersion) -> Texts:
        """The text to merge against.

        A version that was queued while the last one was being saved still names the old base, but
        was really typed on top of that last one.
        """
        last = self._last_saved
        return last.texts if last and last.base is version.base else version.base
