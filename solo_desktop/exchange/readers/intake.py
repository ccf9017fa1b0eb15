"""What a reader has made so far. Whatever it opened and did not use ends up in the report."""

from collections.abc import Iterator
from contextlib import contextmanager

from solo_desktop.core.bundles.model import Bundle, BundleScratchpad, BundleTodo, Skipped
from solo_desktop.core.limits import shortened
from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.markdown.decoding import storable


class Intake:
    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.todos: list[BundleTodo] = []
        self.scratchpads: list[BundleScratchpad] = []
        self.skipped: list[Skipped] = []
        self._opened: dict[Fields, str] = {}

    def open(self, values: object, where: str, kind: str) -> Fields:
        """Readers get their records here. Unread fields are reported as "Fields of `kind`"."""
        record = Fields(values, where)
        self._opened[record] = kind
        return record

    def skip(self, what: str, why: str, whole_record: Fields | None = None) -> None:
        """If `whole_record` is given, its fields need no report of their own."""
        self.skipped.append(Skipped(storable(what), why))
        if whole_record:
            self._opened.pop(whole_record, None)

    @contextmanager
    def one_of_many(self, file_name: str, record: Fields | None = None) -> Iterator[None]:
        """A file that cannot be read is reported, and the import goes on."""
        try:
            yield
        except SoloError as error:
            self.skip(file_name, error.message, record)
        except OSError as error:
            self.skip(file_name, f"It cannot be read: {error.strerror}.", record)

    def bundle(self) -> Bundle:
        unread: dict[str, dict[str, None]] = {}
        for record, kind in self._opened.items():
            for path in record.unread_paths():
                unread.setdefault(kind, {})[storable(shortened(path, 80))] = None
        fields = [
            Skipped(f"Fields of {kind}", f"These have no place here: {', '.join(paths)}.")
            for kind, paths in unread.items()
        ]
        return Bundle(self.origin, self.todos, self.scratchpads, [*self.skipped, *fields])
