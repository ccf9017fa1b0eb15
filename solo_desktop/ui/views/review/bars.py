"""The two bars above the diff: the todo with its verdicts, and what is being compared."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.core.work.reviewing import Review
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.header import HEIGHT
from solo_desktop.ui.views.review import actions
from solo_desktop.ui.views.todos.stage_marks import stage_look
from solo_desktop.ui.widgets.buttons import Button, IconButton, Kind
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, Label, set_tooltip
from solo_desktop.ui.widgets.layout import STRETCH, Panel, row
from solo_desktop.ui.widgets.list_and_detail import is_narrow
from solo_desktop.workers.git.changes import CodeChange
from solo_desktop.workers.reading import WorkFacts

Run = Callable[[Action], object]
TOOLBAR_HEIGHT = 42


def icon_button(icon: str, action: Action, run: Run) -> IconButton:
    return IconButton(icon, f"{action.title} ({action.key_text})", lambda: run(action))


def action_button(action: Action, run: Run, kind: Kind = "default", small: bool = False) -> Button:
    button = Button(action.title, lambda: run(action), kind, small)
    set_tooltip(button, action.key_text)
    return button


class ReviewHeader(Panel):
    def __init__(self, run: Run, go_back: Callable[[], object]) -> None:
        parts = row(margins=(8, 0, 16, 0))
        super().__init__(parts, "bottom-edge")
        self._has_worktree = False
        self._number, self.title = Label(role="muted"), ElidedLabel(role="title")
        self._stage_icon, self.stage = IconLabel("review", size=13), Label(role="small")
        self.send_button = action_button(actions.SEND_BACK, run)
        self.approve_button = action_button(actions.APPROVE, run, "primary")
        self.menu_button = IconButton("more", "More actions")
        back = IconButton("chevron-left", "Back (Esc)", go_back)
        self._stage = Panel(row(self._stage_icon, self.stage, spacing=4))
        self._tools = Panel(
            row(
                icon_button("terminal", actions.SHELL, run),
                icon_button("external", actions.OPEN_WORKTREE, run),
                spacing=2,
            )
        )
        about = row(back, self._number, self.title, 4, self._stage, spacing=6)
        tools = row(self._tools, self.menu_button, spacing=2)
        parts.addLayout(row(about, STRETCH, tools, self.send_button, self.approve_button))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_review(self, review: Review | None, approval: str, has_worktree: bool) -> None:
        """`approval` is the button's title, or empty."""
        todo = review and review.todo
        self._number.setText(f"#{todo.id}" if todo else "")
        self.title.setText(todo.title if todo else "Changes")
        look = todo and stage_look(todo)
        self._stage.setVisible(bool(look))
        if look:
            self._stage_icon.set_icon(look.icon, look.tone)
            self.stage.setText(look.label)
        count = len(review.line_comments) if review else 0
        self.send_button.setText(f"Send back ({count})…" if count else actions.SEND_BACK.title)
        self.send_button.setVisible(bool(review and review.awaits_verdict))
        self.approve_button.setText(approval)
        self.approve_button.setVisible(bool(approval))
        self._has_worktree = has_worktree
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(HEIGHT))

    def _fit(self) -> None:
        """The title needs the room more than these, which the menu and the buttons repeat."""
        self._tools.setVisible(self._has_worktree and not is_narrow(self))
        self.stage.setVisible(not (is_narrow(self) and self.approve_button.text()))

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), theme.px(HEIGHT))


class DiffToolbar(Panel):
    resized = Signal()

    def __init__(self, run: Run) -> None:
        branches, added, removed = (
            ElidedLabel(role="small"),
            Label(role="success"),
            Label(role="danger"),
        )
        comparison = Segmented(
            {"all": "All", "since": "Since sent back", "uncommitted": "Not committed"}
        )
        sides = Segmented({"unified": "Unified", "split": "Side by side"})
        toggle = icon_button("side-panel", actions.SIDE_PANEL, run)
        super().__init__(
            row(
                toggle,
                added,
                removed,
                2,
                (branches, 1),
                comparison,
                sides,
                spacing=6,
                margins=(6, 0, 10, 0),
            ),
            "bottom-edge",
        )
        self.branches, self.added, self.removed = branches, added, removed
        self.comparison, self.sides = comparison, sides
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_tooltip(comparison, actions.COMPARISON.key_text)
        set_tooltip(sides, actions.SPLIT.key_text)

    def offer(self, comparisons: list[str]) -> None:
        """Those besides "all"."""
        for key, button in self.comparison.buttons.items():
            button.setVisible(key in ("all", *comparisons))
        if self.comparison.value not in comparisons:
            self.comparison.set_value("all")
        self.comparison.setVisible(bool(comparisons))

    def show_change(self, change: CodeChange | None, facts: WorkFacts | None) -> None:
        self.added.setText(f"+{change.added:,}" if change and change.added else "")
        self.removed.setText(f"−{change.removed:,}" if change and change.removed else "")
        names = dict.fromkeys(filter(None, (facts.branch, facts.target))) if facts else {}
        self.branches.setText(" → ".join(names))

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(TOOLBAR_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()
