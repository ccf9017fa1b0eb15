"""A session's attached scratchpads, in its sidebar."""

from collections.abc import Callable
from functools import partial

from solo_desktop.core.limits import Listed
from solo_desktop.core.scratchpads.attachments import attach, detach
from solo_desktop.core.scratchpads.editing import create_attached
from solo_desktop.core.scratchpads.loading import list_scratchpads
from solo_desktop.core.scratchpads.model import ScratchpadRow
from solo_desktop.ui.views.agents.sections import ListSection, SectionEntry
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.inputs.picker import Deliver, Picker, PickerChoice
from solo_desktop.ui.wording import ago

_MOST_CHOICES = 30


class ScratchpadsSection(ListSection):
    def __init__(self, context: ViewContext, session_id: Callable[[], int]) -> None:
        plus = IconButton("plus", "Attach a scratchpad", self.pick, small=True)
        super().__init__("Scratchpads", plus, context.open_scratchpad, ("Detach", self._detach))
        self._context, self._session_id, self.plus = context, session_id, plus

    def show_scratchpads(self, pads: list[ScratchpadRow]) -> None:
        entries = [
            SectionEntry(pad.id, "scratchpad", pad.name, ago(pad.updated_at)) for pad in pads
        ]
        self.show_entries(entries, "" if pads else "None attached.")

    def pick(self) -> None:
        scope, session_id, write = self._context.scope, self._session_id(), self._context.write

        def on_pick(pad_id: int) -> None:
            write(partial(attach, scope, pad_id, session_id), undo="Attached it", quiet=True)

        def on_create(name: str) -> None:
            work = partial(create_attached, scope, session_id, name)
            write(work, undo="Created a scratchpad", quiet=True)

        create = (lambda name: f"Create “{name}”", on_create)
        Picker(self.plus, "Find or create a scratchpad", self._find, on_pick, create).open()

    def _find(self, query: str, deliver: Deliver) -> None:
        def offer(found: Listed[ScratchpadRow]) -> None:
            attached = {entry.value for entry in self.entries}
            deliver(
                [
                    PickerChoice(
                        pad.id,
                        pad.name,
                        ago(pad.updated_at),
                        "scratchpad",
                        checked=pad.id in attached,
                    )
                    for pad in found.items
                ]
            )

        work = partial(list_scratchpads, self._context.scope, query=query, limit=_MOST_CHOICES)
        self._context.read(self, work, offer)

    def _detach(self, pad_id: int) -> None:
        work = partial(detach, self._context.scope, pad_id, self._session_id())
        self._context.write(work, undo="Detached the scratchpad")
