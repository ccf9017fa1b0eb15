"""The open scratchpad: loading it, keeping it live, and moving about in it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal

from solo_desktop.core.history.events import Event
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.errors import SoloError
from solo_desktop.markdown.sections import resolve
from solo_desktop.store.index.entries import Record
from solo_desktop.ui.document.records import ScratchpadRecord
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.scratchpads.outline import ScratchpadOutline, read_outline
from solo_desktop.ui.views.scratchpads.pane_layout import PaneLayout
from solo_desktop.ui.views.scratchpads.table import tokens_text
from solo_desktop.ui.views.todos.commands import TodoCommands
from solo_desktop.ui.wording import counted

_OUTLINE_PAUSE_MS = 200
_TYPING_ENDS_MS = 1000
_LONG_NOTE = 50_000


class ScratchpadPane(PaneLayout):
    shown = Signal()
    """A scratchpad was loaded, or loaded again."""
    gone = Signal(object)
    """The wanted scratchpad has left the project, and the person was not editing it."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self.pad: Scratchpad | None = None
        self.wanted_id: int | None = None
        self._on_arrival: list[Callable[[Scratchpad], object]] = []
        self._todo_commands = TodoCommands(context, self)
        self._is_gone = False
        self._outlined = ""
        self._last_change = -1
        self._outline_pause = QTimer(self, singleShot=True)
        self._outline_pause.timeout.connect(self._read_outline)
        self.drafting.changed.connect(self._text_changed)
        self.tabs.chosen.connect(self.set_mode)
        self.title.finished.connect(self.setFocus)
        self.editor.edited.connect(self._wait_for_typing_to_end)
        self.editor.left.connect(self._leave_editor)
        self.reader.ticked.connect(self._tick)
        self.reader.todo_ticked.connect(self._toggle_todo)
        self.reader.clicked.connect(self._write_if_empty)
        self.reader.scrolled.connect(self._follow_scroll)
        self.editor.verticalScrollBar().valueChanged.connect(self._follow_scroll)
        self.outline.line_chosen.connect(self.show_line)
        self.find_bar.closed.connect(self.setFocus)

    def open(self, scratchpad_id: int) -> None:
        self.wanted_id, self._on_arrival = scratchpad_id, []
        self.refresh()

    def when_open(self, act: Callable[[Scratchpad], object]) -> None:
        """A key pressed right after J must act on the next scratchpad, which is still loading."""
        if self.pad is not None and self.pad.id == self.wanted_id:
            act(self.pad)
        else:
            self._on_arrival.append(act)

    def take(self, pad: Scratchpad) -> None:
        """Show a scratchpad that has just been made."""
        self.wanted_id, self._on_arrival = pad.id, []
        self._arrived(pad)

    def put_away(self) -> None:
        self.pad = self.wanted_id = None
        self.drafting.close()

    def refresh(self) -> None:
        if (wanted := self.wanted_id) is not None:
            work = partial(get_scratchpad, self.context.scope, wanted)
            self.context.read(self, work, self._arrived, failed=partial(self._missing, wanted))

    def follow(self, events: list[Event]) -> None:
        if any(event.scratchpad_id == self.wanted_id for event in events):
            self.refresh()
        self.backlinks.follow(events)
        linked = self.outline.outline.todo_ids
        if any(_may_link(event) or event.todo_id in linked for event in events):
            self._read_outline_soon()

    def set_mode(self, mode: str) -> None:
        """The same line stays at the top."""
        was_shown, line = self._shown_text_view(), self._top_line()
        self.show_page(mode)
        self.find_bar.hide()
        self._text_changed()
        if mode == "history":
            self.drafting.flush()
            self._open_history()
        elif was_shown is not self.text_view and was_shown is not None:
            (self.editor.follow_line if mode == "edit" else self.reader.show_line)(line)
        self.setFocus()

    def show_line(self, line: int) -> None:
        if self.mode == "history":
            self.set_mode("read")
        self.text_view.show_line(line)
        self.outline.follow(line)

    def show_section(self, name: str, occurrence: int | None) -> None:
        text, shown = self.editor.text(), self.wanted_id

        def found(line: int) -> None:
            if shown == self.wanted_id:
                self.show_line(line)

        self.context.read(
            self,
            lambda: resolve(text, name, occurrence or 1).line,
            found,
            key="section",
            failed=lambda _: self.context.toast(f"The section “{name[:60]}” is no longer there."),
        )

    def show_next_change(self) -> None:
        self._last_change = self.marks.line_after(self._last_change)
        self.show_line(self._last_change)

    def start_finding(self) -> None:
        if self.mode == "history":
            self.set_mode("read")
        self.find_bar.start(self.text_view, self.text_view.selected_text())

    def rename(self) -> None:
        self.title.setFocus()
        self.title.selectAll()

    def _shown_text_view(self) -> object:
        return next((view for view in (self.reader, self.editor) if view.isVisibleTo(self)), None)

    def _top_line(self) -> int:
        return (self.editor if self.editor.isVisibleTo(self) else self.reader).top_line()

    def _arrived(self, pad: Scratchpad) -> None:
        if pad.id != self.wanted_id:
            return
        is_other = self.pad is None or self.pad.id != pad.id
        was_gone, self._is_gone, self.pad = self._is_gone, False, pad
        record = ScratchpadRecord(self.context.scope, pad.id)
        if is_other:
            self.find_bar.hide()
            self.editor.holder = holder = Record("scratchpad", pad.id)
            self.reader.set_holder(holder)
            self.reader.load("")
            self.marks.watch(holder)
            self.backlinks.open(pad.id)
            self.outline.set_outline(ScratchpadOutline())
            self.todos_button.hide()
            self._outlined, self._last_change = "", -1
        self.drafting.open(record, record.stored(pad))
        if was_gone:
            self.drafting.flush()
        self.tags.set_tags(pad.tags)
        self.tags.add_button.set_icon("plus" if pad.tags else "tag")
        self._text_changed()
        if is_other:
            self.share_room()
        # Reading a long note's outline would compete with its first paint.
        if is_other and pad.size < _LONG_NOTE:
            self._read_outline()
        if self.mode == "history":
            self._open_history()
        self.shown.emit()
        while self._on_arrival:
            self._on_arrival.pop(0)(pad)

    def _missing(self, wanted: int, error: SoloError) -> None:
        if error.code != "not_found":
            self.context.show_error(error)
        elif wanted != self.wanted_id:
            return
        elif self.pad is not None and self.pad.id == wanted and self._is_in_use():
            if not self._is_gone:
                self.context.toast("This scratchpad was deleted, or moved to another project.")
            self._is_gone = True
            self.drafting.flush()
        else:
            self.put_away()
            self.gone.emit(wanted)

    def _is_in_use(self) -> bool:
        """Closing it while the person types would make their next letters run as commands."""
        return self.drafting.is_dirty or self.window().focusWidget() in (self.editor, self.title)

    def _text_changed(self) -> None:
        if self.pad is None:
            return
        if self._is_gone and not self.drafting.is_dirty:
            self.refresh()
        text = self.editor.text()
        if self.mode == "read":
            self.reader.set_text(text)
        if text != self._outlined:
            self._read_outline_soon()
        self._show_facts(self.pad)

    def _show_facts(self, pad: Scratchpad) -> None:
        facts = [f"Revision {pad.revision}"]
        if pad.key is not None:
            facts += ["Working note", tokens_text(pad.tokens)]
        if pad.archived:
            facts.append("Archived")
        self.status.setText(self.drafting.status if self.mode == "edit" else "")
        self.facts.setText(" · ".join(facts))

    def _open_history(self) -> None:
        if self.pad is not None:
            self.history.open(ScratchpadRecord(self.context.scope, self.pad.id))

    def _leave_editor(self) -> None:
        if self.find_bar.isVisible():
            self.find_bar.hide()
        else:
            self.set_mode("read")

    def _write_if_empty(self) -> None:
        if not self.reader.text.strip():
            self.set_mode("edit")

    def _tick(self, text: str) -> None:
        self.editor.edit_to(text)
        self.drafting.flush()

    def _toggle_todo(self, todo_id: int) -> None:
        self._todo_commands.toggle_completed([todo_id])

    def _follow_scroll(self) -> None:
        self.outline.follow(self.text_view.top_line())

    def _read_outline_soon(self) -> None:
        if not self._outline_pause.isActive():
            self._outline_pause.start(_OUTLINE_PAUSE_MS)

    def _wait_for_typing_to_end(self) -> None:
        if len(self._outlined) >= _LONG_NOTE:
            self._outline_pause.start(_TYPING_ENDS_MS)

    def _read_outline(self) -> None:
        self._outline_pause.stop()
        if self.pad is not None:
            self._outlined = self.editor.text()
            work = partial(read_outline, self.context.scope, self.pad.id, self._outlined)
            self.context.read(self, work, partial(self._show_outline, self.pad.id), key="outline")

    def _show_outline(self, scratchpad_id: int, outline: ScratchpadOutline) -> None:
        if self.pad is not None and self.pad.id == scratchpad_id:
            is_first = not self.outline.outline.headings
            self.outline.set_outline(outline)
            self.todos_button.setText(counted(len(outline.todo_ids), "todo"))
            self.todos_button.setVisible(bool(outline.todo_ids))
            self.share_room()
            if is_first:
                self._follow_scroll()


def _may_link(event: Event) -> bool:
    return event.kind in ("todo_created", "todo_restored") or "links" in event.changes
