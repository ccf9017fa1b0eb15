"""A desktop notification for each new question and each request for review."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from solo_desktop.core.history.events import Event
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import PERSON_SESSION
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext

if TYPE_CHECKING:
    from solo_desktop.ui.views.needs_you.desktop_bus import DesktopBus

_HEADLINES = {"todo_asked": "has a question", "todo_review_requested": "asks for a review"}


class Notifier(QObject):
    opened = Signal(object)
    """The person clicked a notification, and wants the window at this Place."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._bus: DesktopBus | None = None
        context.live.changed.connect(self._changed)

    def close(self) -> None:
        if self._bus is not None:
            self._bus.close()

    def _changed(self, events: list[Event]) -> None:
        """Requests that arrive together share one notification, and a click opens the first."""
        new = [e for e in events if e.kind in _HEADLINES and e.session_id != PERSON_SESSION]
        if not new or not self._context.settings.notifications:
            return
        first, project = new[0], self._context.live.project(new[0].project_id)
        title = f"{shortened(first.author, 40)} {_HEADLINES[first.kind]}"
        title += f" in {shortened(project.name, 40)}" if project else ""
        text = shortened(first.title, 200)
        if len(new) > 1:
            text += f" (and {len(new) - 1} more)"
        self._notify(title, text, Place("needs_you", first.todo_id))

    def _notify(self, title: str, text: str, place: Place) -> None:
        if sys.platform == "linux":
            from solo_desktop.ui.views.needs_you.desktop_bus import DesktopBus, Notice

            if self._bus is None:
                self._bus = DesktopBus(self._context, self)
                self._bus.opened.connect(self.opened)
            self._context.spawn(self._bus.notify(Notice(title, text, place)), self)
        else:
            # On Windows and macOS, Qt turns the tray's messages into native notifications.
            self._context.notify(title, text, place)
