"""What can be done in Activity."""

from solo_desktop.ui.actions import Action

_SCOPE = "activity"

NEXT = Action("activity.next", "Next", ("J",), _SCOPE, palette=False)
PREVIOUS = Action("activity.previous", "Previous", ("K",), _SCOPE, palette=False)
OPEN = Action("activity.open", "Open the todo or scratchpad", ("Return", "Enter"), _SCOPE)
SWITCH = Action("activity.switch", "Switch between the catch-up and all changes", ("V",), _SCOPE)
COPY = Action("activity.copy", "Copy as Markdown", ("C",), _SCOPE)
MARK = Action("activity.mark", "Mark as read", ("E",), _SCOPE)
FILTER = Action("activity.filter", "Filter by agent…", ("A",), _SCOPE)
UNDO = Action("activity.undo", "Undo this change…", ("U",), _SCOPE)
UNDO_SESSION = Action("activity.undo_session", "Undo the whole session…", ("Shift+U",), _SCOPE)
CLOSE = Action("activity.close", "Close the change", ("Esc",), _SCOPE, palette=False)
WORKTREES = Action("activity.worktrees", "Show the worktrees", ("W",), _SCOPE, anywhere=True)
EDITOR = Action("activity.editor", "Open in editor", ("Shift+E",), _SCOPE)
DISCARD = Action("activity.discard", "Discard…", ("Shift+D",), _SCOPE)
CLEAN = Action("activity.clean", "Clean up", ("Shift+C",), _SCOPE)

ACTIONS = (
    *(NEXT, PREVIOUS, OPEN, SWITCH, COPY, MARK, FILTER, UNDO, UNDO_SESSION, CLOSE),
    *(WORKTREES, EDITOR, DISCARD, CLEAN),
)
