"""The Activity view: a catch-up summary, the log of all changes, and the app's worktrees."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from solo_desktop.core.history.events import Event
from solo_desktop.ui.actions import bind
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.activity import actions
from solo_desktop.ui.views.activity.catch_up_page import CatchUpPage
from solo_desktop.ui.views.activity.log_page import LogPage
from solo_desktop.ui.views.activity.worktrees_page import WorktreesPage
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.layout import column

# The catch-up refreshes at most this often, or it would be unreadable while agents write.
_PAUSE_MS = 1000
ActivityPage = CatchUpPage | LogPage | WorktreesPage


class ActivityView(View):
    """Leaving marks the catch-up as read, unless the person only went to look at an entry."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._is_following = False
        self._has_missed = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._catch_up() if self._has_missed else None)
        self.tabs = Segmented(
            {"catch_up": "Catch up", "log": "All changes", "worktrees": "Worktrees"}
        )
        self.tabs.chosen.connect(self._turn_to)
        self._pages = QStackedWidget()
        self.setLayout(column(ViewHeader("Activity", [self.tabs]), self._pages, spacing=0))
        self.catch_up, self.log = CatchUpPage(context, self._pages), LogPage(context, self._pages)
        self.worktrees = WorktreesPage(context, self._pages)
        self._by_tab: dict[str, ActivityPage] = {
            "catch_up": self.catch_up,
            "log": self.log,
            "worktrees": self.worktrees,
        }
        for page in self._by_tab.values():
            self._add(page)
        self.setFocusProxy(self.catch_up)
        self.bind(actions.SWITCH, self._switch)
        self.bind(actions.WORKTREES, partial(self._turn_to, "worktrees"))

    def refresh(self) -> None:
        self._by_tab[self.tabs.value].refresh()

    def changed(self, events: list[Event]) -> None:
        if self.tabs.value == "log":
            self.log.changed(events)
        elif self._pause.isActive():
            self._has_missed = True
        else:
            self._catch_up()

    def open(self, place: Place) -> None:
        """`record_id` is a session, whose changes are wanted."""
        self._turn_to("log")
        self.log.who.choose(place.record_id)

    def leave(self) -> None:
        if not self._is_following:
            self.catch_up.leave()
            self._show_tab("catch_up")
            self.refresh_when_shown()

    def _add(self, page: ActivityPage) -> None:
        self._pages.addWidget(page)
        page.followed.connect(self._follow)
        bind(page, actions.NEXT, partial(page.list.step, 1))
        bind(page, actions.PREVIOUS, partial(page.list.step, -1))
        bind(page, actions.OPEN, page.open_current, lambda: page.list.value, page.list)
        self.context.live.ticked.connect(page.list.viewport().update)

    def _catch_up(self) -> None:
        self._has_missed = False
        self._pause.start()
        self.refresh()

    def _switch(self) -> None:
        self._turn_to("log" if self.tabs.value == "catch_up" else "catch_up")

    def _turn_to(self, tab: str) -> None:
        page = self._show_tab(tab)
        page.refresh() if isinstance(page, CatchUpPage) else page.start_over()

    def _show_tab(self, tab: str) -> ActivityPage:
        page = self._by_tab[tab]
        self.tabs.set_value(tab)
        self._pages.setCurrentWidget(page)
        self.setFocusProxy(page)
        page.setFocus()
        return page

    def _follow(self, place: Place) -> None:
        self._is_following = True
        self.context.go(place)
        self._is_following = False
