"""What can be done in the Agents view. In a terminal, only Ctrl+Shift with a letter reaches us."""

from functools import partial

from solo_desktop.ui.actions import Action

_action = partial(Action, scope="agents")

START = _action("agents.start", "Start an agent…", ("C", "Ctrl+Shift+N"), anywhere=True)
NEXT = _action("agents.next", "Next session", ("J",), palette=False)
PREVIOUS = _action("agents.previous", "Previous session", ("K",), palette=False)
OPEN = _action("agents.open", "Go into the session", ("Return", "Enter"), palette=False)
BACK = _action("agents.back", "Back to the sessions", ("Escape", "Ctrl+Shift+E"), palette=False)
CONTEXT = _action("agents.context", "Show or hide the session's context", ("Ctrl+Shift+B",))
SAVE_SELECTION = _action("agents.save", "Save selection to scratchpad", ("Ctrl+Shift+S",))
FIND = _action("agents.find", "Find in the terminal", ("Ctrl+Shift+F", "Ctrl+F", "/"))
TODO = _action("agents.todo", "Open its todo", ("T", "Ctrl+Shift+T"))
ASSIGN = _action("agents.assign", "Assign a todo…", ("A",))
ATTACH = _action("agents.attach", "Attach a scratchpad…", ("S",))
RENAME = _action("agents.rename", "Rename session…", ("F2", "R"))
RESUME = _action("agents.resume", "Resume session…", ("Shift+R",))
ACTIVITY = _action("agents.activity", "Show its activity")
UNDO_ALL = _action("agents.undo_all", "Undo everything it did…")
STOP = _action("agents.stop", "Stop the agent", ("Ctrl+Shift+W",))
CLEAR = _action("agents.clear", "Clear this session away", ("Del", "Ctrl+Backspace"))
CLEAR_ENDED = _action("agents.clear_ended", "Clear all ended sessions away")

ACTIONS = (
    *(START, NEXT, PREVIOUS, OPEN, BACK, CONTEXT, SAVE_SELECTION, FIND, TODO, ASSIGN, ATTACH),
    *(RENAME, RESUME, ACTIVITY, UNDO_ALL, STOP, CLEAR, CLEAR_ENDED),
)
