"""What can be done in the Trash."""

from solo_desktop.ui.actions import Action

_SCOPE = "trash"

NEXT = Action("trash.next", "Next", ("J",), _SCOPE, palette=False)
PREVIOUS = Action("trash.previous", "Previous", ("K",), _SCOPE, palette=False)
RESTORE = Action("trash.restore", "Restore", ("R",), _SCOPE)
DELETE = Action("trash.delete", "Delete for good…", ("Del", "Backspace"), _SCOPE)
EMPTY = Action("trash.empty", "Empty the trash…", (), _SCOPE)

ACTIONS = (NEXT, PREVIOUS, RESTORE, DELETE, EMPTY)
