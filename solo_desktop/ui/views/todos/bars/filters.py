"""The search box and the two filter buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.todos.listing import EVERYTHING, TodoFilter, todo_tags
from solo_desktop.core.todos.model import PRIORITIES
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.search_picker import search_picker
from solo_desktop.ui.views.todos.memory import ViewMemory
from solo_desktop.ui.views.todos.pickers import people
from solo_desktop.ui.widgets.buttons import MenuButton
from solo_desktop.ui.widgets.inputs.choices import matching
from solo_desktop.ui.widgets.inputs.fields import SearchField
from solo_desktop.ui.widgets.inputs.picker import PickerChoice
from solo_desktop.ui.wording import first_and_more

_LONGEST_LABEL = 16
# By the filter's field: its label and icon. Choosing one turns the others off.
_STANDINGS = {
    "with_worker": ("With a worker", "agent"),
    "in_review": ("In review", "review"),
    "unmerged": ("Not merged", "branch"),
}


class _FilterButton(MenuButton):
    """It opens a picker in place of a menu, and is highlighted while its filter is on."""

    def __init__(self, text: str, pick: Callable[[], None]) -> None:
        self._pick = pick
        super().__init__(text, lambda _: None)

    def open_menu(self) -> None:
        self._pick()

    def set_active(self, active: bool) -> None:
        self._kind = "primary" if active else "default"
        theme.set_role(self, self._kind)
        self.updateGeometry()


class Filters(QObject):
    changed = Signal()

    def __init__(self, context: ViewContext, memory: ViewMemory, parent: QWidget) -> None:
        super().__init__(parent)
        self.wanted = EVERYTHING
        self._context, self._scope, self._memory = context, context.scope, memory
        self.search = SearchField("Search")
        self.search.searched.connect(self._searched)
        self.assignee_button = _FilterButton("Everyone", self.pick_assignee)
        self.filter_button = _FilterButton("Filter", self.pick_filter)
        self._change(memory.filter())

    @property
    def is_active(self) -> bool:
        return self.wanted != EVERYTHING

    def clear(self) -> None:
        self.search.clear()
        self._change(EVERYTHING)

    def drop_assignee(self) -> None:
        self._change(self.wanted._replace(assignee=None))

    def pick_assignee(self) -> None:
        chosen = self.wanted.assignee

        def find(query: str) -> list[PickerChoice]:
            everyone = PickerChoice(None, "Everyone", icon="todos", checked=chosen is None)
            return matching([everyone, *people(self._scope, [chosen])], query)

        def picked(session_id: int | None) -> None:
            self._change(self.wanted._replace(assignee=session_id))

        search_picker(self._context, self.assignee_button, "Assigned to", find, picked).open()

    def pick_filter(self) -> None:
        def picked(wanted: TodoFilter) -> None:
            # The search may have changed since the choices were read.
            self._change(wanted._replace(query=self.wanted.query))

        find, placeholder = self._filter_choices, "Ready, blocked, a priority or a tag"
        search_picker(self._context, self.filter_button, placeholder, find, picked).open()

    def _filter_choices(self, query: str) -> list[PickerChoice]:
        """A choice's value is the filter that it leads to. Picking a ticked one turns it off."""
        now = self.wanted
        ready = now._replace(ready=None if now.ready else True, is_blocked=None)
        blocked = now._replace(ready=None, is_blocked=None if now.is_blocked else True)
        snoozed = now._replace(snoozed=not now.snoozed)
        answered = now._replace(answered_questions=not now.answered_questions)
        choices = [
            PickerChoice(ready, "Ready", icon="play", checked=bool(now.ready)),
            PickerChoice(blocked, "Blocked", icon="blocked", checked=bool(now.is_blocked)),
            PickerChoice(snoozed, "Snoozed", icon="snooze", checked=now.snoozed),
            PickerChoice(
                answered, "Answered questions", "", "question", None, now.answered_questions
            ),
        ]
        for name, (label, icon) in _STANDINGS.items():
            is_on = getattr(now, name)
            switches: dict[str, Any] = {each: each == name and not is_on for each in _STANDINGS}
            choices.append(PickerChoice(now._replace(**switches), label, icon=icon, checked=is_on))
        for each in PRIORITIES:
            is_on = now.priority == each
            wanted, text = (
                now._replace(priority=None if is_on else each),
                f"{each.capitalize()} priority",
            )
            choices.append(PickerChoice(wanted, text, icon=f"priority-{each}", checked=is_on))
        for tag in dict.fromkeys([*now.tags, *todo_tags(self._scope)]):
            wanted = now._replace(tags=tuple(sorted(set(now.tags) ^ {tag})))
            choices.append(PickerChoice(wanted, tag, icon="tag", checked=tag in now.tags))
        if self._labels():
            nothing = TodoFilter(assignee=now.assignee)
            choices.insert(0, PickerChoice(nothing, "No filter", icon="close"))
        return matching(choices, query)

    def _searched(self, query: str) -> None:
        self._change(self.wanted._replace(query=query))

    def _change(self, wanted: TodoFilter) -> None:
        earlier, self.wanted = self.wanted, wanted
        self.filter_button.setText(first_and_more(self._labels() or ["Filter"], _LONGEST_LABEL))
        self.filter_button.set_active(bool(self._labels()))
        self.assignee_button.set_active(self.wanted.assignee is not None)
        if self.wanted.assignee is None:
            self.assignee_button.setText("Everyone")
        elif self.wanted.assignee != earlier.assignee:
            work = partial(people, self._scope, [self.wanted.assignee])
            self._context.read(self, work, self._name_assignee)
        if self.wanted != earlier:
            self._memory.keep_filter(wanted)
            self.changed.emit()

    def _name_assignee(self, choices: list[PickerChoice]) -> None:
        for choice in choices:
            if choice.value == self.wanted.assignee:
                self.assignee_button.setText(shortened(choice.text, _LONGEST_LABEL))

    def _labels(self) -> list[str]:
        now = self.wanted
        labels = ["Ready" if now.ready else "", "Blocked" if now.is_blocked else ""]
        labels += ["Snoozed" if now.snoozed else "", "Answered" if now.answered_questions else ""]
        labels += [label for name, (label, _) in _STANDINGS.items() if getattr(now, name)]
        return list(filter(None, [*labels, (now.priority or "").capitalize(), *now.tags]))
