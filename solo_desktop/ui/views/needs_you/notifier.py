"""A desktop notification for each new thing that holds an agent's work up."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from solo_desktop.core.inbox.needs_you import Need, Reason
from solo_desktop.core.limits import shortened
from solo_desktop.core.projects.summaries import Overview
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.rows import headline, place_of

if TYPE_CHECKING:
    from solo_desktop.ui.views.needs_you.desktop_bus import DesktopBus

_HEADLINES: dict[Reason, str] = {
    "permission": "{agent} needs permission in {project}",
    "input": "{agent} needs input in {project}",
    "question": "{agent} has a question in {project}",
    "paused": "The run has paused in {project}",
    "review": "{agent} asks for a review in {project}",
    "idle": "{agent} is idle in {project}",
    "stuck": "{agent} failed in {project}",
    "held": "A merge is held up in {project}",
}


class Notifier(QObject):
    opened = Signal(object)
    """The person clicked a notification, and wants the window at this Place."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._bus: DesktopBus | None = None
        self._since = context.store.now()
        self._told: set[tuple[object, ...]] = set()

    def close(self) -> None:
        if self._bus is not None:
            self._bus.close()

    def follow(self, overview: Overview) -> None:
        """Items that arrive together share one notification, and a click opens the first."""
        new = [need for need in overview.needs if self._is_news(need)]
        self._told.update((need.key, need.reason, need.since) for need in new)
        new = [need for need in new if not self._is_being_watched(need)]
        if not new or not self._context.settings.notifications:
            return
        first = new[0]
        names = {"agent": shortened(first.agent, 40), "project": shortened(first.project.name, 40)}
        text = shortened(headline(first), 200)
        if len(new) > 1:
            text += f" (and {len(new) - 1} more)"
        self._notify(_HEADLINES[first.reason].format_map(names), text, place_of(first))

    def _is_news(self, need: Need) -> bool:
        is_told = (need.key, need.reason, need.since) in self._told
        return need.is_urgent and need.since >= self._since and not is_told

    def _is_being_watched(self, need: Need) -> bool:
        """The person is at that agent's terminal, and sees it there."""
        terminal = self._context.services.terminals.on_show
        is_its_own = terminal is not None and terminal.session.id == need.session_id
        return is_its_own and QGuiApplication.focusWindow() is not None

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
