"""What the person can do to todos, one or many. Each change is one step of Undo."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.leases.claiming import release_lease
from solo_desktop.core.todos import bulk, editing, links, removing
from solo_desktop.core.todos.as_markdown import todo_markdown
from solo_desktop.core.todos.bulk import named
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.families.ordering import Side, place_todos
from solo_desktop.core.todos.model import STATUS_LABELS, Link, Priority, Status
from solo_desktop.core.urls import record_url
from solo_desktop.errors import SoloError
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import confirm
from solo_desktop.ui.wording import coming, counted

Ids = Sequence[int]


class TodoCommands(QObject):
    changed = Signal(object)
    removed = Signal(object)
    """These todos have left the project."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._parent, self._scope = context, parent, context.scope

    def set_status(self, ids: Ids, status: Status, force: bool = False) -> None:
        """If blockers stand in the way of completing, it asks whether to go on."""

        def refused(error: SoloError) -> None:
            if error.code != "blocked":
                self._context.show_error(error)
                return
            title, anyway = f"Complete {named(ids)}?", partial(self.set_status, ids, status, True)
            confirm(self._parent, title, error.message, "Complete anyway", anyway)

        def done(approved: Ids) -> str:
            if status != "completed":
                return f"Moved {named(ids)} to {STATUS_LABELS[status]}"
            completed = [each for each in ids if each not in approved]
            said = [f"Completed {named(completed)}"] if completed else []
            said += [f"Approved {named(approved)} for merging"] if approved else []
            return ". ".join(said)

        work = partial(bulk.set_status, self._scope, ids, status, force=force)
        self._context.write(work, lambda _: self.changed.emit(ids), refused, done, self)

    def toggle_completed(self, ids: Ids) -> None:
        # This read is queued as a write, so that it sees the changes that the person just made.
        work = partial(bulk.toggled_status, self._scope, ids)
        self._context.write(work, partial(self.set_status, ids), owner=self)

    def set_priority(self, ids: Ids, priority: Priority) -> None:
        change = partial(editing.update_todo, self._scope, priority=priority)
        self._each(ids, change, f"Set {named(ids)} to {priority} priority")

    def drop(self, ids: Ids, duplicate_of_id: int | None = None) -> None:
        change = partial(drop_todo, self._scope, duplicate_of_id=duplicate_of_id)
        how = f"a duplicate of #{duplicate_of_id}" if duplicate_of_id else "not planned"
        self._each(ids, change, f"Completed {named(ids)} as {how}")

    def set_parent(self, ids: Ids, parent_id: int | None) -> None:
        change = partial(editing.update_todo, self._scope, parent_id=parent_id)
        done = f"Put {named(ids)} under #{parent_id}"
        self._each(ids, change, done if parent_id else f"Removed the parent of {named(ids)}")

    def snooze(self, ids: Ids, until: float | None) -> None:
        change = partial(editing.update_todo, self._scope, not_before=until)
        done = f"Snoozed {named(ids)} until {coming(until)}" if until else f"Woke {named(ids)}"
        self._each(ids, change, done)

    def place(self, ids: Ids, side: Side, sibling_id: int) -> None:
        work, done = partial(place_todos, self._scope, ids, side, sibling_id), f"Moved {named(ids)}"
        self._context.write(work, lambda _: self.changed.emit(ids), None, done, self, quiet=True)

    def tag(self, ids: Ids, tag: str) -> None:
        tags = [each for each in tag.split(",") if each.strip()]
        change = partial(editing.update_todo, self._scope, add_tags=tags)
        self._each(ids, change, f"Tagged {named(ids)}")

    def untag(self, ids: Ids, tag: str) -> None:
        change = partial(editing.update_todo, self._scope, remove_tags=[tag])
        self._each(ids, change, f"Removed a tag from {named(ids)}")

    def assign(self, ids: Ids, session_id: int) -> None:
        change = partial(editing.assign, self._scope, who=session_id)
        self._each(ids, change, f"Assigned {named(ids)}")

    def unassign(self, ids: Ids, session_id: int) -> None:
        change = partial(editing.unassign, self._scope, who=session_id)
        self._each(ids, change, f"Unassigned {named(ids)}")

    def wait_on(self, ids: Ids, blockers: Ids) -> None:
        def change(todo_id: int) -> None:
            for blocker in blockers:
                editing.add_blocker(self._scope, todo_id, blocker)

        self._each(ids, change, f"Made {named(ids)} wait on {named(blockers)}")

    def stop_waiting(self, ids: Ids, blockers: Ids) -> None:
        def change(todo_id: int) -> None:
            for blocker in blockers:
                editing.remove_blocker(self._scope, todo_id, blocker)

        self._each(ids, change, f"Freed {named(ids)} from {named(blockers)}")

    def link(self, ids: Ids, link: Link) -> None:
        change = partial(links.add_link, self._scope, link=link)
        self._each(ids, change, f"Added a link to {named(ids)}")

    def unlink(self, ids: Ids, link: Link) -> None:
        change = partial(links.remove_link, self._scope, link=link)
        self._each(ids, change, f"Removed a link from {named(ids)}")

    def set_review(self, ids: Ids, review: bool | None) -> None:
        change = partial(editing.set_review, self._scope, review=review)
        self._each(ids, change, f"Changed whether {named(ids)} will be reviewed")

    def release(self, ids: Ids) -> None:
        self._each(ids, partial(release_lease, self._scope), f"Released {named(ids)}")

    def move(self, ids: Ids, project_id: int) -> None:
        transfer = partial(removing.transfer_todos, self._scope, target_project_id=project_id)
        self._remove(ids, transfer, "Moved {} to another project")

    def delete(self, ids: Ids) -> None:
        self._remove(ids, partial(removing.delete_todos, self._scope), "Deleted {}")

    def copy_markdown(self, ids: Ids) -> None:
        def work() -> str:
            return "\n".join(
                todo_markdown(self._scope, each) for each in bulk.existing(self._scope, ids)
            )

        copy = partial(self._context.copy, message=f"Copied {named(ids)} as Markdown")
        self._context.read(self, work, copy)

    def copy_links(self, ids: Ids) -> None:
        urls = (record_url(self._scope.project_id, "todo", todo_id) for todo_id in ids)
        self._context.copy("\n".join(urls), "Link copied" if len(ids) == 1 else "Links copied")

    def _each(self, ids: Ids, change: Callable[[int], object], done: str) -> None:
        work = partial(bulk.change_each, self._scope, ids, change)
        self._context.write(work, lambda _: self.changed.emit(ids), undo=done, owner=self)

    def _remove(self, ids: Ids, remove: Callable[[Ids], None], done: str) -> None:
        """Their subtasks go with them, and the toast says so."""

        def go_on(family: Ids) -> None:
            extra = len(set(family).difference(ids))
            what = f"{named(ids)} and {counted(extra, 'subtask')}" if extra else named(ids)
            work, undo = partial(remove, family), done.format(what)
            self._context.write(work, lambda _: self.removed.emit(family), undo=undo, owner=self)

        self._context.write(partial(bulk.with_subtasks, self._scope, ids), go_on, owner=self)
