"""The rules of ready and of the order of picking as the manual words them, with no shortcuts."""

from fractions import Fraction

from solo_desktop.core.todos.model import PRIORITIES


class Oracle:
    def __init__(self, todos, now):
        self.todos, self.now = todos, now

    def ancestors(self, todo):
        parent = self.todos[todo.parent_id] if todo.parent_id else None
        return [parent, *self.ancestors(parent)] if parent else []

    def children(self, todo):
        return [other for other in self.todos.values() if other.parent_id == todo.id]

    def blockers(self, todo):
        """Those that are unfinished: its own and, unless it is completed, its ancestors'."""
        above = [each for each in self.ancestors(todo) if each.status != "completed"]
        line = [todo] if todo.status == "completed" else [todo, *above]
        named = {blocker for each in line for blocker in each.blocker_ids}
        return {blocker for blocker in named if self.todos[blocker].status != "completed"}

    def is_blocked(self, todo):
        shelved = any(each.status == "backlog" for each in self.ancestors(todo))
        return (
            bool(self.blockers(todo))
            or any(child.status != "completed" for child in self.children(todo))
            or (shelved and todo.status != "completed")
        )

    def is_ready(self, todo):
        snoozed = any((each.not_before or 0) > self.now for each in [todo, *self.ancestors(todo)])
        free = not (self.is_blocked(todo) or snoozed or todo.is_question or todo.lease)
        return todo.status == "open" and free

    def pick_order(self):
        def key(todo):
            line = [*reversed(self.ancestors(todo)), todo]
            places = [Fraction(f"0.{each.position or f'{each.id:010}'}") for each in line]
            return min(PRIORITIES.index(each.priority) for each in line), places, todo.id

        return [todo.id for todo in sorted(filter(self.is_ready, self.todos.values()), key=key)]

    def can_all_be_finished(self):
        """From scratch, by finishing again and again whatever waits on nothing unfinished."""
        left = dict(self.todos)
        while finishable := [
            todo for todo in left.values() if not self._awaits(todo) & left.keys()
        ]:
            for todo in finishable:
                del left[todo.id]
        return not left

    def _awaits(self, todo):
        blockers = {other for each in [todo, *self.ancestors(todo)] for other in each.blocker_ids}
        return blockers | {child.id for child in self.children(todo)}
