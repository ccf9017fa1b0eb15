"""What can be done with something that needs the person."""

from solo_desktop.ui.actions import Action

_SCOPE = "needs_you"

NEXT = Action("needs_you.next", "Next", ("J",), _SCOPE, palette=False)
PREVIOUS = Action("needs_you.previous", "Previous", ("K",), _SCOPE, palette=False)
SCROLL = Action("needs_you.scroll", "Read on", ("Space",), _SCOPE, palette=False)
SCROLL_BACK = Action("needs_you.scroll_back", "Read back", ("Shift+Space",), _SCOPE, palette=False)
OPEN = Action("needs_you.open", "Open the todo", ("Return", "Enter"), _SCOPE)
PICK = Action("needs_you.pick", "Pick an answer", tuple("123456789"), _SCOPE, palette=False)
REPLY = Action("needs_you.reply", "Type a reply", ("R",), _SCOPE)
APPROVE = Action("needs_you.approve", "Approve", ("A",), _SCOPE)
APPROVE_ONLY = Action("needs_you.approve_only", "Approve without merging", ("Shift+A",), _SCOPE)
CHANGES = Action("needs_you.changes", "See the changes", ("I",), _SCOPE)
DISCARD = Action("needs_you.discard", "Discard…", ("Shift+D",), _SCOPE)
COMPLETE = Action("needs_you.complete", "Complete", ("D",), _SCOPE)
WAIT = Action("needs_you.wait", "Give it more time", ("W",), _SCOPE)
PUT_BACK = Action("needs_you.put_back", "Leave to any agent", ("U",), _SCOPE)
START = Action("needs_you.start", "Start a worker", ("Shift+S",), _SCOPE)
SHELVE = Action("needs_you.shelve", "Move to Backlog", ("B",), _SCOPE)

# No other kind of item has these two keys, so a decision meant for one never answers a request.
ALLOW = Action("needs_you.allow", "Allow once", ("Y",), _SCOPE, palette=False)
DENY = Action("needs_you.deny", "Deny", ("N",), _SCOPE, palette=False)
TERMINAL = Action("needs_you.terminal", "Go to its terminal", ("T",), _SCOPE)
GO_ON = Action("needs_you.go_on", "Carry on, or try again", ("G",), _SCOPE)
STOP = Action("needs_you.stop", "Stop", ("Shift+X",), _SCOPE)

UNDO = Action("needs_you.undo", "Undo what the agent did…", ("Z",), _SCOPE)
DISMISS = Action("needs_you.dismiss", "Dismiss", ("X",), _SCOPE)

DECISIONS = (
    *(ALLOW, DENY, APPROVE, WAIT, GO_ON, START, PUT_BACK, COMPLETE, SHELVE),
    *(CHANGES, APPROVE_ONLY, DISCARD, TERMINAL, STOP, UNDO, DISMISS),
)
ACTIONS = (NEXT, PREVIOUS, SCROLL, SCROLL_BACK, OPEN, PICK, REPLY, *DECISIONS)
