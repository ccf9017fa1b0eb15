"""One record's unsaved text, on its way to the store. It outlives the widgets that show it."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from solo_desktop.errors import SoloError
from solo_desktop.ui.document.records import Stored, TextRecord, Texts, merged
from solo_desktop.ui.document.saving import DraftVersion, Overlap, Saver
from solo_desktop.ui.views.context import ViewContext

PAUSE_MS = 500
LONGEST_WAIT_MS = 3000
RETRY_MS = 5000
_KEEP_MS = 150


class Draft(QObject):
    """`base` is the stored text that the person began with, and `texts` what they made of it."""

    changed = Signal()
    went_wrong = Signal()
    """Saving has begun to fail. Not sent again while it goes on failing."""

    def __init__(
        self, context: ViewContext, record: TextRecord, stored: Stored, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.record, self.latest = record, stored
        self.problem: Overlap | SoloError | None = None
        self.saver = Saver(record)
        self.base, self.texts = self.saver.recover() or (stored.texts, stored.texts)
        self._context = context
        self._edits = self._saves_under_way = 0
        self._pause, self._overdue = self._timer(PAUSE_MS), self._timer(LONGEST_WAIT_MS)
        self._retry = self._timer(RETRY_MS)
        self._keeping = QTimer(self, singleShot=True, interval=_KEEP_MS)
        self._keeping.timeout.connect(self._keep)

    @property
    def is_settled(self) -> bool:
        return self.texts == self.base and not self._saves_under_way

    @property
    def has_overlap(self) -> bool:
        return isinstance(self.problem, Overlap)

    def edit(self, texts: Texts) -> None:
        if texts == self.texts:
            return
        self.texts = texts
        self._edits += 1
        self._pause.start()
        for timer in (self._overdue, self._keeping):
            if not timer.isActive():
                timer.start()
        self.changed.emit()

    def update(self, stored: Stored) -> None:
        """Take a newer revision of the record. Saving any unsaved text merges the two."""
        if stored.revision > self.latest.revision:
            self.latest = stored
            self._save_when_free()

    def save(self, *, keep_ours: bool = False) -> None:
        """The write is queued at once, so this is also safe as the app quits."""
        for timer in (self._pause, self._overdue, self._retry):
            timer.stop()
        if self.is_settled:
            self.discard()
            return
        version = self._version()
        self._saves_under_way += 1
        work = partial(self.saver.save, version, keep_ours=keep_ours)
        then, failed = partial(self._saved, version), partial(self._failed, version)
        self._context.write(work, then, failed, owner=self)

    def discard(self) -> None:
        """Give up what is unsaved, and take the latest text."""
        self.base = self.texts = dict(self.latest.texts)
        self.problem = None
        self.saver.forget(self._edits)
        self.changed.emit()

    def _version(self) -> DraftVersion:
        return DraftVersion(self._edits, self.base, self.texts)

    def _timer(self, interval: int) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=interval)
        timer.timeout.connect(self._save_when_free)
        return timer

    def _save_when_free(self) -> None:
        if not self._saves_under_way:
            self.save()

    def _keep(self) -> None:
        """Write the draft's file on a reading thread, as the writing one may be stuck on a lock."""
        if not self.is_settled:
            self._context.read(self, partial(self.saver.keep, self._version()), lambda _: None)

    def _saved(self, sent: DraftVersion, result: Stored | Overlap) -> None:
        self._saves_under_way -= 1
        seen = result if isinstance(result, Stored) else result.latest
        is_behind = seen.revision < self.latest.revision
        self.latest = self.latest if is_behind else seen
        if not self._saves_under_way and sent.base is self.base:
            self._take(sent.texts, result)
        if self.is_settled:
            self.discard()
        elif is_behind or self._edits != sent.edits:
            self._pause.start()
        self.changed.emit()

    def _take(self, sent: Texts, stored: Stored | Overlap) -> None:
        """Take the result of saving `sent`, and keep what the person has typed since."""
        if isinstance(stored, Overlap):
            self._report(stored)
            return
        texts, conflicts = merged(sent, self.texts, stored.texts)
        self.problem = None
        # If the new typing conflicts, keep the old base: the next save then reports the conflict.
        self.base, self.texts = (sent, self.texts) if conflicts else (stored.texts, texts)

    def _failed(self, sent: DraftVersion, error: SoloError) -> None:
        self._saves_under_way -= 1
        if not self.is_settled:
            self._report(error)
        if self._edits != sent.edits:
            self._pause.start()
        elif error.code == "storage":
            self._retry.start()
        self.changed.emit()

    def _report(self, problem: Overlap | SoloError) -> None:
        is_new, self.problem = self.problem is None, problem
        self.changed.emit()
        if is_new:
            self.went_wrong.emit()
