"""What agents have done since the person last looked."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.inbox.catch_up import CatchUp, Entry, Topic, catch_up, mark_looked
from solo_desktop.core.inbox.catch_up_report import CUT_NOTICE, TITLES, as_markdown
from solo_desktop.core.limits import shortened
from solo_desktop.markdown.inline import plain
from solo_desktop.ui.actions import bind
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.activity import actions
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button, MenuButton
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.labels import ElidedLabel
from solo_desktop.ui.widgets.layout import Panel, column, row
from solo_desktop.ui.widgets.line_list import NOTE_LENGTH, LineList, ListLine
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.ui.wording import DAY, full_time, total_and_listed

LAST_LOOK = "Since you last looked"
_PERIODS = (LAST_LOOK, "Today", "Last 24 hours", "Last 7 days")
_ICONS: dict[Topic, tuple[str, str]] = {
    "merged": ("merge", "success"),
    "not_merged": ("branch", "warning"),
    "completed": ("status-completed", "success"),
    "review": ("review", "accent"),
    "asked": ("question", "accent"),
    "stalled": ("warning", "warning"),
    "created": ("plus", "muted"),
    "worked_on": ("edit", "muted"),
    "scratchpads": ("scratchpad", "muted"),
    "deleted": ("trash", "danger"),
}
_VIEWS = {
    "merged": "review",
    "not_merged": "review",
    "review": "needs_you",
    "stalled": "needs_you",
    "deleted": "trash",
}


class CatchUpPage(QWidget):
    followed = Signal(object)
    """The person wants to see an entry, at this Place."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self._seen_cursor = 0
        self.period = LAST_LOOK
        self.report: CatchUp | None = None
        self.list: LineList[Place] = LineList("Catch-up")
        self.empty, self.caption = EmptyState(), ElidedLabel(role="small")
        self.period_button = MenuButton(self.period, self._fill_periods, "ghost")
        self.mark_button = Button(actions.MARK.title, self.mark, "ghost")
        self.copy_button = Button(actions.COPY.title, self.copy)
        self._day_button = Button("Show the last 24 hours", partial(self.set_period, _PERIODS[2]))
        self._pages = ListOrEmpty(self.list, self.empty)
        tools = (self.period_button, (self.caption, 1), self.mark_button, self.copy_button)
        bar = Panel(row(*tools, margins=(6, 6, 16, 6)), "bottom-edge")
        self.setLayout(column(bar, (self._pages, 1), spacing=0))
        self.setFocusProxy(self._pages)
        bind(self, actions.COPY, self.copy, lambda: self._has_news)
        bind(self, actions.MARK, self.mark, lambda: self._can_mark)
        self.list.clicked.connect(self.open_current)
        context.live.presence_changed.connect(self._note_seen)

    @property
    def _has_news(self) -> bool:
        return self.report is not None and bool(self.report.topics)

    @property
    def _can_mark(self) -> bool:
        return self.period == LAST_LOOK and self.report is not None and bool(self.report.start)

    def refresh(self) -> None:
        work = partial(catch_up, self._context.scope, self._since())
        self._context.read(self, work, partial(self._show, self.period))

    def set_period(self, period: str) -> None:
        self.period = period
        self.period_button.setText(period)
        self.refresh()

    def mark(self) -> None:
        if work := self._marking():
            self._context.write(work, lambda _: self.refresh(), owner=self)

    def leave(self) -> None:
        """Mark it as read, and be back at the usual period when it next shows."""
        if work := self._marking():
            self._context.write_in_passing(work)
        self.period = LAST_LOOK
        self.period_button.setText(LAST_LOOK)

    def copy(self) -> None:
        if self.report is not None and (project := self._context.project):
            self._context.copy(as_markdown(self.report, project.name), "Report copied")

    def open_current(self) -> None:
        if place := self.list.value:
            self.followed.emit(place)

    def _marking(self) -> Callable[[], None] | None:
        """Only what was on the screen while the person was at the window is marked as read."""
        seen, self._seen_cursor = self._seen_cursor, 0
        return partial(mark_looked, self._context.scope, seen) if seen else None

    def _since(self) -> float | None:
        now = self._context.store.now()
        midnight = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
        starts = (None, midnight.timestamp(), now - DAY, now - 7 * DAY)
        return starts[_PERIODS.index(self.period)]

    def _show(self, period: str, report: CatchUp) -> None:
        if period != self.period:
            return
        self.report = report
        self._note_seen()
        self.list.set_lines([line for topic in report.topics for line in _lines(report, topic)])
        start = f"From {full_time(report.start)}." if report.start else ""
        self.caption.setText(f"{start} {CUT_NOTICE}" if report.is_cut else start)
        self.mark_button.setVisible(self._can_mark)
        self.copy_button.setEnabled(self._has_news)
        if period == LAST_LOOK:
            text = "What agents complete, ask and change while you are away is summed up here."
            self.empty.present("check", "You are up to date", text, self._day_button)
        else:
            text = "No agent changed a todo or a scratchpad in that time."
            self.empty.present("activity", "Nothing happened", text, self._day_button)
        self._day_button.setVisible(period == LAST_LOOK)
        self._pages.show_list(self._has_news)

    def _note_seen(self) -> None:
        is_looking = self.isVisible() and self._context.live.person_present
        if is_looking and self._can_mark and self.report is not None:
            self._seen_cursor = self.report.cursor

    def _fill_periods(self, menu: Menu) -> None:
        for period in _PERIODS:
            menu.add(period, partial(self.set_period, period), checked=period == self.period)


def _lines(report: CatchUp, topic: Topic) -> list[ListLine[Place]]:
    entries, total = report.topics[topic]
    facts = total_and_listed(total, len(entries))
    return [ListLine(topic, TITLES[topic], facts=facts), *(_line(topic, each) for each in entries)]


def _line(topic: Topic, entry: Entry) -> ListLine[Place]:
    view = "needs_you" if entry.state == "not answered" else _VIEWS.get(topic, f"{entry.kind}s")
    where = entry.work.branch if entry.work else ""
    if entry.work and topic == "merged":
        where += f" {entry.work.commit[:7]}"
    facts = (entry.state.capitalize(), ", ".join(entry.agents), where)
    words = " ".join(plain(line) for line in entry.comment[: 2 * NOTE_LENGTH].splitlines())
    return ListLine(
        (entry.kind, entry.id),
        entry.title,
        Place(view, entry.id, section=entry.kind if view == "trash" else None),
        *_ICONS[topic],
        lead=f"#{entry.id}" if entry.kind == "todo" else "",
        facts=" · ".join(fact for fact in facts if fact),
        at=entry.at,
        note=shortened(words, NOTE_LENGTH),
    )
