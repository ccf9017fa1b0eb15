"""The list of running agents: two lines for each."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from solo_desktop.core.limits import numbered
from solo_desktop.core.sessions.roster import RosterEntry
from solo_desktop.core.times import span
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.agents.looks import DOING_LOOKS, client_title, words_tone
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import counted, without_marks

_RIGHT = Qt.AlignmentFlag.AlignRight
_STATE_WIDTH, _SIZE_WIDTH = 150, 120
# In these states its last words say what it is waiting for.
_SPEAKS = ("idle", "needs_input", "rate_limited")


class AgentList(RowTable):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(56)
        self._context = context
        self.agents = RowModel[RosterEntry](lambda each: each.session.id, self._describe)
        self.setModel(self.agents)
        self.setItemDelegate(_AgentDelegate(self))
        self.setAccessibleName("Running agents")

    @property
    def current(self) -> RosterEntry | None:
        row = self.current_row()
        return None if row is None else self.agents.rows[row]

    def byline(self, entry: RosterEntry) -> str:
        session, project = entry.session, self._context.live.project(entry.session.project_id)
        who = client_title(session) if entry.is_worker or not entry.todo else session.name
        started = f"started {self.age(session.started_at)} ago"
        last = without_marks(entry.state.last_words) if entry.doing in _SPEAKS else ""
        return " · ".join(filter(None, (project and project.name, who, last or started)))

    def time_in_state(self, entry: RosterEntry) -> str:
        if entry.doing == "unknown":
            return f"heard {self.age(entry.session.last_seen_at)} ago"
        return f"for {self.age(entry.state.since)}"

    def age(self, since: float) -> str:
        return span(self._context.store.now() - since)

    def _describe(self, entry: RosterEntry) -> str:
        state = f"{DOING_LOOKS[entry.doing].label} {self.time_in_state(entry)}"
        facts = (_title(entry), state, self.byline(entry), *_size(entry), _overlap(entry))
        return ", ".join(filter(None, facts))


def _title(entry: RosterEntry) -> str:
    if entry.todo is None:
        return entry.session.name
    more = len(entry.todos) - 1
    return f"#{entry.todo.id} {entry.todo.title}" + (f" (and {more} more)" if more else "")


def _size(entry: RosterEntry) -> tuple[str, str, str]:
    place = entry.workplace
    if place is None or not place.files:
        # Work is not measured while it is checked, so a quick worker's may not have been yet.
        is_measured = place and entry.doing not in ("checking", "merging")
        return "", "", "No changes yet" if is_measured else ""
    return f"+{place.added:,}", f"−{place.removed:,}", counted(place.files, "file")


def _overlap(entry: RosterEntry) -> str:
    others = [each.other_id for each in entry.overlaps]
    return f"Same files as {numbered(others, 2)}" if others else ""


class _AgentDelegate(RowDelegate):
    def __init__(self, table: AgentList) -> None:
        super().__init__(table)
        self._table = table

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        entry, px = self._table.agents.rows[index.row()], theme.px
        line = QRect(rect.x() + 16, rect.y() + px(9), rect.width() - 32, px(20))
        self._paint_state(painter, line, entry)
        self._paint_size(painter, line, entry)
        upper = line.adjusted(px(_STATE_WIDTH), 0, -px(_SIZE_WIDTH), 0)
        lower, colors, small = upper.translated(0, px(19)), theme.colors(), theme.font(12)
        draw_text(painter, upper, _title(entry), colors.text, theme.font(13, theme.MEDIUM))
        if overlap := _overlap(entry):
            icons.paint_at_left(painter, lower, "overlap", "warning", 12)
            lower.setLeft(lower.left() + px(16))
            taken = draw_text(painter, lower, overlap, colors.warning, small)
            lower.setLeft(lower.left() + taken + px(10))
        draw_text(painter, lower, self._table.byline(entry), colors.muted, small)

    def _paint_state(self, painter: QPainter, line: QRect, entry: RosterEntry) -> None:
        look, colors, px = DOING_LOOKS[entry.doing], theme.colors(), theme.px
        icons.paint_at_left(painter, line, look.icon, look.tone)
        words = QRect(line.x() + px(24), line.y(), px(_STATE_WIDTH - 28), line.height())
        color = colors.text if words_tone(look) == "muted" else getattr(colors, look.tone)
        draw_text(painter, words, look.label, color, theme.font())
        time = self._table.time_in_state(entry)
        draw_text(painter, words.translated(0, px(19)), time, colors.muted, theme.font(12))

    def _paint_size(self, painter: QPainter, line: QRect, entry: RosterEntry) -> None:
        (added, removed, files), colors, small = _size(entry), theme.colors(), theme.font(12)
        taken = draw_text(painter, line, removed, colors.danger, small, _RIGHT)
        draw_text(painter, line.adjusted(0, 0, -taken - 6, 0), added, colors.success, small, _RIGHT)
        lower = line.translated(0, theme.px(19) if added else 0)
        draw_text(painter, lower, files, colors.muted, small, _RIGHT)
