"""The button that chooses how the List is grouped, and the picker that collapses a group."""

from collections.abc import Callable, Sequence

from solo_desktop.core.todos.arranging.model import GROUPINGS, Grouping, ShownGroup
from solo_desktop.core.todos.model import STATUSES
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.search_picker import MOST_CHOICES
from solo_desktop.ui.views.todos.list.pane import ListPane
from solo_desktop.ui.widgets.buttons import MenuButton
from solo_desktop.ui.widgets.inputs.choices import matching
from solo_desktop.ui.widgets.inputs.picker import Deliver, Picker, PickerChoice

_ICONS = {"status": "status-open", "parent": "subtask", "tag": "tag", "assignee": "user"}


class GroupingButton(MenuButton):
    def __init__(self, pane: ListPane, groups: Callable[[], Sequence[ShownGroup]]) -> None:
        super().__init__(f"By {pane.arrangement().grouping}", lambda _: None)
        self._pane, self._groups = pane, groups

    def open_menu(self) -> None:
        self.pick_grouping()

    def pick_grouping(self) -> None:
        now = self._pane.arrangement().grouping
        choices = [
            PickerChoice(each, each.capitalize(), icon=_ICONS[each], checked=each == now)
            for each in GROUPINGS
        ]
        Picker(self, "Group by", choices, self._group_by).open()

    def pick_group(self) -> None:
        choices = [self._choice(group) for group in self._groups()]

        def find(query: str, deliver: Deliver) -> None:
            deliver(matching(choices, query)[:MOST_CHOICES])

        Picker(self, "Collapse or expand", find, self._pane.toggle_group).open()

    def _choice(self, group: ShownGroup) -> PickerChoice:
        look = (_ICONS[self._pane.arrangement().grouping], None)
        icon, color = icons.status_icon(group.key) if group.key in STATUSES else look
        return PickerChoice(group.key, group.label, "", icon, color, bool(group.ids))

    def _group_by(self, grouping: Grouping) -> None:
        self.setText(f"By {grouping}")
        self._pane.group_by(grouping)
