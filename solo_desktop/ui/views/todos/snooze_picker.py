"""Choosing until when todos are snoozed: one of the usual times, or any that is typed."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import LATEST_TIME
from solo_desktop.core.times import read_time
from solo_desktop.core.todos.bulk import named
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.search_picker import search_picker
from solo_desktop.ui.widgets.inputs.choices import PickerChoice, matching
from solo_desktop.ui.wording import full_time

_USUAL = ("In 1 hour", "In 4 hours", "Tomorrow", "Next week", "In 4 weeks")


def pick_snooze(
    context: ViewContext,
    anchor: QWidget,
    ids: Sequence[int],
    at: QPoint,
    on_pick: Callable[[float | None], object],
) -> None:
    def choice(words: str) -> list[PickerChoice]:
        now = context.store.now()
        with suppress(SoloError):
            if now < (until := read_time(words, now)) < LATEST_TIME:
                return [PickerChoice(until, words, full_time(until), "snooze")]
        return []

    def find(query: str) -> list[PickerChoice]:
        choices = [each for words in _USUAL for each in choice(words)]
        if any(row.not_before and row.snoozed_until for row in todo_rows(context.scope, ids)):
            choices.insert(0, PickerChoice(None, "Wake now", icon="play"))
        return choice(query) or matching(choices, query)

    placeholder = f"Snooze {named(ids)} until: 2h, friday, 2027-01-31…"
    search_picker(context, anchor, placeholder, find, on_pick).open(at)
