"""What can be done with something that needs the person."""

from solo_desktop.ui.actions import Action

_SCOPE = "needs_you"

NEXT = Action("needs_you.next", "Next", ("J",), _SCOPE, palette=False)
PREVIOUS = Action("needs_you.previous", "Previous", ("K",), _SCOPE, palette=False)
SCROLL = Action("needs_you.scroll", "Read on", ("Space",), _SCOPE, palette=False)
SCROLL_BACK = Action("needs_you.scroll_back", "Read back", ("Shift+Space",), _SCOPE, palette=False)
OPEN = Action("needs_you.open", "Open the todo", ("Return", "Enter"), _SCOPE)
PICK = Action("needs_you.pick", "Pick an answer", tuple("123456789"), _SCOPE, palette=False)
REPLY = Action("needs_you.reply", "Type a reply", ("R", "N"), _SCOPE)
APPROVE = Action("needs_you.approve", "Approve", ("A",), _SCOPE)
COMPLETE = Action("needs_you.complete", "Complete", ("D",), _SCOPE)
WAIT = Action("needs_you.wait", "Give it more time", ("W",), _SCOPE)
PUT_BACK = Action("needs_you.put_back", "Leave to any agent", ("U",), _SCOPE)
START = Action("needs_you.start", "Start an agent", ("Shift+S",), _SCOPE)
SHELVE = Action("needs_you.shelve", "Move to Backlog", ("B",), _SCOPE)

UNDO = Action("needs_you.undo", "Undo what the agent did…", ("Z",), _SCOPE)
DISMISS = Action("needs_you.dismiss", "Dismiss", ("X",), _SCOPE)

DECISIONS = (APPROVE, WAIT, START, PUT_BACK, COMPLETE, SHELVE, UNDO, DISMISS)
ACTIONS = (NEXT, PREVIOUS, SCROLL, SCROLL_BACK, OPEN, PICK, REPLY, *DECISIONS)
