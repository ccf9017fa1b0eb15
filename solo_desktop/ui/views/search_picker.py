"""A picker whose choices are read from the store as the person types."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.inputs.picker import Create, Deliver, Picker, PickerChoice

MOST_CHOICES = 50


def search_picker(
    context: ViewContext,
    anchor: QWidget,
    placeholder: str,
    find: Callable[[str], Sequence[PickerChoice]],
    on_pick: Callable[[Any], object],
    create: Create | None = None,
) -> Picker:
    """It opens before its choices are read, so that a quick typist's keys go into it.

    `find` runs off the GUI thread.
    """

    def source(query: str, deliver: Deliver) -> None:
        context.read(picker, lambda: find(query)[:MOST_CHOICES], deliver)

    picker = Picker(anchor, placeholder, source, on_pick, create)
    return picker
