"""The actions on the open scratchpad, and the menu that offers them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from solo_desktop.core.scratchpads.loading import scratchpad_tags
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.todo_making import MadeTodos, make_todos
from solo_desktop.core.todos.bulk import named
from solo_desktop.ui.actions import Action, BoundAction
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.projects.choosing import pick_other_project
from solo_desktop.ui.views.scratchpads import actions, pickers
from solo_desktop.ui.views.scratchpads.commands import ScratchpadCommands, Then
from solo_desktop.ui.views.scratchpads.pane import ScratchpadPane
from solo_desktop.ui.widgets.menus import Menu

_MENU = (
    (actions.RENAME, actions.TAGS, actions.PIN, actions.ATTACH),
    (actions.GO_TO_SECTION, actions.FIND, actions.MAKE_TODO),
    (actions.COPY_MARKDOWN, actions.COPY_LINK, actions.EXPORT, actions.REPLACE),
    (actions.ARCHIVE, actions.MOVE, actions.CLEAR, actions.DELETE),
)


class PaneActions:
    """`on_removed` is told when the person has taken a scratchpad off the list."""

    def __init__(
        self,
        view: View,
        table: QWidget,
        pane: ScratchpadPane,
        commands: ScratchpadCommands,
        on_removed: Then,
    ) -> None:
        self._list = table
        self._view, self._pane, self._context = view, pane, view.context
        self._bound: dict[Action, BoundAction] = {}
        self._bind_moving_about()
        self._bind_changes(commands, on_removed)
        pane.reader.menu_actions = pane.editor.menu_actions = [self._bound[actions.MAKE_TODO]]
        pane.more_button.clicked.connect(lambda: self.menu().show_below(pane.more_button))
        pane.todos_button.clicked.connect(self._bound[actions.LINKED_TODOS].run)
        pane.backlinks.button.clicked.connect(self._bound[actions.BACKLINKS].run)
        pane.changes_button.clicked.connect(self._bound[actions.NEXT_CHANGE].run)
        pane.outline.todos_chosen.connect(partial(pickers.pick_todo, view.context, pane.outline))
        pane.tags.added.connect(lambda tag: pane.when_open(partial(commands.add_tag, tag)))
        pane.tags.removed.connect(lambda tag: pane.when_open(partial(commands.remove_tag, tag)))

    def menu(self) -> Menu:
        menu, pad = Menu(self._view), self._pane.pad
        titles = {
            actions.PIN: "Unpin" if pad and pad.pinned else "Pin",
            actions.ARCHIVE: "Restore" if pad and pad.archived else "Archive",
        }
        for group in _MENU:
            menu.addSeparator()
            for action in group:
                bound, title = self._bound[action], titles.get(action, action.title)
                menu.add(title, bound.run, enabled=bound.available(), key=action.key_text)
        return menu

    def read_tag_suggestions(self) -> None:
        work = partial(scratchpad_tags, self._context.scope)
        self._context.read(self._pane, work, self._pane.tags.set_suggestions, key="tags")

    def _bind_moving_about(self) -> None:
        pane, context = self._pane, self._context
        self._bind(actions.EDIT, lambda _: pane.set_mode("read" if pane.mode == "edit" else "edit"))
        self._bind(
            actions.HISTORY,
            lambda _: pane.set_mode("read" if pane.mode == "history" else "history"),
        )
        self._bind(actions.FIND, lambda _: pane.start_finding())
        self._bind(actions.OUTLINE, lambda _: pane.toggle_outline())
        self._bind(actions.RENAME, lambda _: pane.rename())
        self._bind(actions.TAGS, lambda _: pane.tags.start_adding())
        self._bind(
            actions.GO_TO_SECTION,
            lambda _: pickers.pick_section(pane.title, pane.outline.outline, self._go_to_line),
            lambda: pane.outline.outline.headings,
        )
        self._bind(
            actions.LINKED_TODOS,
            lambda _: pickers.pick_todo(context, pane.todos_button, pane.outline.outline.todo_ids),
            lambda: pane.outline.outline.todo_ids,
        )
        self._bind(
            actions.BACKLINKS, lambda _: pane.backlinks.pick(), lambda: pane.backlinks.choices
        )
        self._bind(
            actions.NEXT_CHANGE, lambda _: pane.show_next_change(), lambda: pane.marks.changes
        )
        self._bind(
            actions.COPY_MARKDOWN, lambda _: context.copy(pane.editor.text(), "Markdown copied")
        )
        self._bind(actions.COPY_LINK, lambda pad: context.copy(pad.url, "Link copied"))

    def _bind_changes(self, commands: ScratchpadCommands, on_removed: Then) -> None:
        pane, context = self._pane, self._context

        def move(pad: Scratchpad) -> None:
            to_project = partial(commands.move, pad, then=on_removed)
            pick_other_project(context, pane.more_button, "Move to project", to_project)

        self._bind(actions.SAVE, lambda _: pane.drafting.flush())
        self._bind(actions.PIN, commands.toggle_pin)
        self._bind(actions.ARCHIVE, partial(commands.toggle_archived, then=on_removed))
        self._bind(
            actions.ATTACH, lambda pad: pickers.pick_session(context, pane.more_button, pad.id)
        )
        self._bind(actions.MOVE, move)
        self._bind(actions.EXPORT, commands.export)
        self._bind(actions.REPLACE, commands.replace_from_file)
        self._bind(actions.CLEAR, commands.clear, pane.editor.text)
        self._bind(actions.DELETE, partial(commands.delete, then=on_removed), within=self._list)
        self._bind(actions.MAKE_TODO, self._make_todo, self._selection)

    def _bind(
        self,
        action: Action,
        handler: Callable[[Scratchpad], object],
        enabled: Callable[[], object] = lambda: True,
        within: QWidget | None = None,
    ) -> None:
        pane = self._pane

        def run() -> None:
            # Writes keep their order, so the action finds what was just typed already saved.
            pane.drafting.flush()
            pane.when_open(handler)

        self._bound[action] = self._view.bind(action, run, lambda: pane.pad and enabled(), within)

    def _go_to_line(self, line: int) -> None:
        self._pane.show_line(line)
        self._pane.setFocus()

    def _selection(self) -> str:
        """In the editor, the cursor's line stands in for a selection."""
        pane = self._pane
        selected = "" if pane.mode == "history" else pane.text_view.selected_text().strip()
        return selected or (pane.editor.cursor_line().strip() if pane.mode == "edit" else "")

    def _make_todo(self, pad: Scratchpad) -> None:
        pane, context = self._pane, self._context
        where = pane.editor.text(), pane.text_view.selected_lines()
        work = partial(make_todos, context.scope, pad.id, *where, self._selection())
        context.write(work, self._made_todos, undo="Made todos from a scratchpad", quiet=True)

    def _made_todos(self, made: MadeTodos) -> None:
        ids = made.new_ids or made.earlier_ids
        if made.new_ids:
            self._pane.editor.undo_action_next()
            message = f"Made todo #{ids[0]}" if len(ids) == 1 else f"Made {named(ids)}"
        else:
            message = f"That is {named(ids)} already"
        self._context.toast(message, ("Open", partial(self._context.open_todo, ids[0])))
