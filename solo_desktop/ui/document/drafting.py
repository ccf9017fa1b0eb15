"""Fields that save themselves: autosave, merging with agents' writes, and the conflict bar."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.ui import theme
from solo_desktop.ui.actions import bind
from solo_desktop.ui.document import actions
from solo_desktop.ui.document.diff_view import DiffView
from solo_desktop.ui.document.draft import Draft
from solo_desktop.ui.document.draft_bar import DraftBar
from solo_desktop.ui.document.editing.mirror import MirroredEdit
from solo_desktop.ui.document.marks.bands import LineMark, TintBand
from solo_desktop.ui.document.reading.page_view import PageView
from solo_desktop.ui.document.records import Stored, TextRecord, as_one_text, merged
from solo_desktop.ui.document.saving import Overlap
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import Dialog
from solo_desktop.ui.widgets.labels import Label


class Drafting(QObject):
    """Nothing else may set the fields' text. `fields` holds the title first, the long text last."""

    changed = Signal()
    """The status or the text changed."""

    def __init__(
        self, context: ViewContext, parent: QWidget, fields: Mapping[str, MirroredEdit]
    ) -> None:
        super().__init__(parent)
        self._context, self._fields = context, fields
        self._draft: Draft | None = None
        self._left_unsaved: dict[str, Draft] = {}
        self._is_reloading = False
        handlers = {
            actions.COMPARE: self._compare,
            actions.COPY_DRAFT: self._copy,
            actions.RELOAD: self._reload,
            actions.RETRY: self._retry,
        }
        self.bar = DraftBar({action.title: handler for action, handler in handlers.items()})
        for action, handler in handlers.items():
            bind(self.bar, action, handler)
        self.highlights = [(name, TintBand(field)) for name, field in fields.items()]
        for field in fields.values():
            field.edited.connect(self._edited)

    @property
    def is_dirty(self) -> bool:
        return self._draft is not None and not self._draft.is_settled

    @property
    def status(self) -> str:
        if self._draft is not None and self._draft.problem is not None:
            return "Not saved"
        return "Saving…" if self.is_dirty else "Saved"

    def highlight_also(self, name: str, reader: PageView) -> None:
        """Highlight a field's conflicting lines in the reader that shows it, too."""
        self.highlights.append((name, TintBand(reader)))

    def open(self, record: TextRecord, stored: Stored) -> None:
        """Show a record, with whatever draft of it is left from before."""
        if self._draft is None or self._draft.record.key != record.key:
            self.close()
            draft = self._left_unsaved.pop(record.key, None) or self._new_draft(record, stored)
            self._draft = draft
            for name, field in self._fields.items():
                field.load(draft.texts[name])
            draft.save()
            self._draft_changed(draft)
        self.update(stored)

    def update(self, stored: Stored) -> None:
        """Call it after every reading of the record. Old revisions are ignored."""
        if self._draft is not None:
            self._draft.update(stored)

    def flush(self) -> None:
        for draft in self._unsaved():
            draft.save()

    def close(self) -> None:
        draft, self._draft = self._draft, None
        self.bar.hide()
        if draft is not None:
            self._left_unsaved[draft.record.key] = draft
            draft.save()

    def quit_question(self) -> str | None:
        """A warning, if a draft could be written neither to the store nor to its file."""
        if any(draft.problem and not draft.saver.is_kept for draft in self._unsaved()):
            return "A draft could not be written to the disk. It will be lost unless you copy it."
        return None

    def _unsaved(self) -> list[Draft]:
        drafts = [self._draft, *self._left_unsaved.values()]
        return [draft for draft in drafts if draft is not None and not draft.is_settled]

    def _new_draft(self, record: TextRecord, stored: Stored) -> Draft:
        draft = Draft(self._context, record, stored, self)
        draft.changed.connect(partial(self._draft_changed, draft))
        draft.went_wrong.connect(partial(self._tell_if_unseen, draft))
        return draft

    def _edited(self) -> None:
        if self._draft is not None and not self._is_reloading:
            self._draft.edit({name: field.value() for name, field in self._fields.items()})

    def _draft_changed(self, draft: Draft) -> None:
        if draft is self._draft:
            self._show(draft)
        elif draft.is_settled and self._left_unsaved.get(draft.record.key) is draft:
            del self._left_unsaved[draft.record.key]
            draft.deleteLater()

    def _show(self, draft: Draft) -> None:
        for name, field in self._fields.items():
            field.take_outside(draft.texts[name])
        self.bar.present(draft.problem)
        conflicts = draft.problem.lines if isinstance(draft.problem, Overlap) else {}
        for name, band in self.highlights:
            band.set_marks([LineMark(lines) for lines in conflicts.get(name, ())])
        self.changed.emit()

    def _tell_if_unseen(self, draft: Draft) -> None:
        if draft is not self._draft or not self.bar.isVisible():
            title = shortened(next(iter(draft.texts.values())), 40)
            self._context.toast(f"“{title}” is not saved. Open it to see your draft.")

    def _compare(self) -> None:
        if self._draft is None:
            return
        dialog, diff = Dialog(self.bar, "Your draft and the latest text"), DiffView(self._context)
        ours, latest = self._draft.texts, self._draft.latest.texts
        self._context.read(
            diff,
            partial(merged, self._draft.base, ours, latest),
            lambda result: diff.compare(as_one_text(latest), as_one_text(result.texts)),
            key="merge",
        )
        legend = "− the latest text    + your draft"
        note = "Retry save makes just these changes. What it replaces stays in the history."
        dialog.body.addWidget(Label(legend, "small"))
        dialog.body.addWidget(diff, 1)
        dialog.body.addWidget(Label(note, "small", wrap=True))
        for action, handler in ((actions.RELOAD, self._reload), (actions.RETRY, self._retry)):
            dialog.add_button(action.title, handler).clicked.connect(dialog.accept)
        dialog.add_button("Close", dialog.accept, "primary")
        window = self.bar.window()
        dialog.resize(min(theme.px(820), window.width() - 80), window.height() * 3 // 4)
        dialog.open()

    def _copy(self) -> None:
        if draft := self._draft:
            title, *_, last = draft.texts
            is_retitled = draft.texts[title] != draft.base[title]
            text = as_one_text(draft.texts) if is_retitled else draft.texts[last]
            self._context.copy(text, "Draft copied")

    def _reload(self) -> None:
        """Show the latest text. It counts as typing, so that Ctrl+Z brings the draft back."""
        if draft := self._draft:
            self._is_reloading = True
            for name, field in self._fields.items():
                field.edit_to(draft.latest.texts[name])
            self._is_reloading = False
            draft.discard()

    def _retry(self) -> None:
        if draft := self._draft:
            draft.save(keep_ours=draft.has_overlap)
