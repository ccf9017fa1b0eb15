"""What can be done in the Todos view."""

from functools import partial

from solo_desktop.ui.actions import Action

_action = partial(Action, scope="todos")
_key = partial(Action, scope="todos", palette=False)

NEW = _action("todos.new", "New todo", ("C",), anywhere=True)
SEARCH = _action("todos.search", "Search todos", ("/", "Ctrl+F"))
FILTER = _action("todos.filter", "Filter todos…", ("F",))
FILTER_ASSIGNEE = _action("todos.filter_assignee", "Filter by assignee…", ("Shift+F",))
CLEAR_FILTERS = _action("todos.clear_filters", "Clear the search and filters")
NEXT_LAYOUT = _key("todos.next_layout", "Switch between List, Board and Graph", ("V",))
SHOW_AS = {
    name: _action(f"todos.{name}", f"Show todos as a {name}", anywhere=True)
    for name in ("list", "board", "graph")
}
FOLD = _action("todos.fold", "Collapse or expand a group…", ("G",))
GROUP_BY = _action("todos.group_by", "Group the list by…", ("Shift+G",))
FOLD_ALL = _action("todos.fold_all", "Fold or unfold all subtasks", ("Shift+Z",))

NEXT = _key("todos.next", "Next todo", ("J",))
PREVIOUS = _key("todos.previous", "Previous todo", ("K",))
OPEN = _key("todos.open", "Open", ("Return", "Enter"))
BACK = _key("todos.back", "Back, deselect or close", ("Escape",))
SELECT = _key("todos.select", "Select or deselect", ("X",))
SELECT_NEXT = _key("todos.select_next", "Select downwards", ("Shift+J", "Shift+Down"))
SELECT_PREVIOUS = _key("todos.select_previous", "Select upwards", ("Shift+K", "Shift+Up"))
SELECT_ALL = _action("todos.select_all", "Select all todos shown", ("Ctrl+A",))

STATUS = _action("todos.status", "Status…", ("S",))
COMPLETE = _action("todos.complete", "Complete or reopen", ("D",))
PRIORITY = _action("todos.priority", "Priority…", ("P",))
ASSIGN = _action("todos.assign", "Assignees…", ("A",))
TAGS = _action("todos.tags", "Tags…", ("T",))
SNOOZE = _action("todos.snooze", "Snooze…", ("Z",))
NOT_PLANNED = _action("todos.not_planned", "Complete as not planned", ("Shift+D",))
DUPLICATE = _action("todos.duplicate", "Complete as a duplicate of…")
ADD_SUBTASK = _action("todos.add_subtask", "Add a subtask", ("Shift+C",))
PARENT = _action("todos.parent", "Parent…", ("Shift+P",))
MOVE_UP = _action("todos.move_up", "Move up", ("Alt+Up", "Alt+K"))
MOVE_DOWN = _action("todos.move_down", "Move down", ("Alt+Down", "Alt+J"))
WAIT_ON = _action("todos.wait_on", "Wait on a todo…", ("W",))
BLOCK = _action("todos.block", "Block a todo…", ("B",))
LINK = _action("todos.link", "Add a link…", ("L",))
REVIEW = _action("todos.review", "Review when an agent completes it…")
RELEASE = _action("todos.release", "Release the agent’s lease")
START_WORKER = _action("todos.start_worker", "Start a worker", ("Shift+S",))
START_WITH = _action("todos.start_with", "Start a worker with…")
START_AGENT = _action("todos.start_agent", "Start an agent in the project’s folder", ("Alt+S",))
STOP_WORKER = _action("todos.stop_worker", "Stop its worker", ("Shift+X",))
TERMINAL = _action("todos.terminal", "Go to its agent’s terminal", ("Shift+T",))
RUN = _action("todos.run", "Switch the run on or off", anywhere=True)

RENAME = _action("todos.rename", "Edit the title", ("R", "F2"))
EDIT = _action("todos.edit", "Edit the notes", ("E",))
COMMENT = _action("todos.comment", "Comment", ("N",))
RESPOND = _action("todos.respond", "Answer or review", ("Y",))
CHANGES = _action("todos.changes", "See the changes", ("I",))
HISTORY = _action("todos.history", "Show the history", ("H",))
COPY_MARKDOWN = _action("todos.copy_markdown", "Copy as Markdown", ("Ctrl+Shift+C",))
COPY_LINK = _action("todos.copy_link", "Copy link", ("Ctrl+Shift+L",))
MOVE = _action("todos.move", "Move to project…", ("M",))
DELETE = _action("todos.delete", "Delete todo", ("Del", "Ctrl+Backspace"))

CARD_LEFT = _key("todos.card_left", "Board: move to the column on the left", ("Shift+Left",))
CARD_RIGHT = _key("todos.card_right", "Board: move to the column on the right", ("Shift+Right",))
ZOOM_IN = _action("todos.zoom_in", "Graph: zoom in", ("+", "="))
ZOOM_OUT = _action("todos.zoom_out", "Graph: zoom out", ("-",))
FIT = _action("todos.fit", "Graph: fit to the window", ("0",))

ACTIONS = (
    *(NEW, SEARCH, FILTER, FILTER_ASSIGNEE, CLEAR_FILTERS, NEXT_LAYOUT, *SHOW_AS.values(), FOLD),
    *(GROUP_BY, FOLD_ALL),
    *(NEXT, PREVIOUS, OPEN, BACK, SELECT, SELECT_NEXT, SELECT_PREVIOUS, SELECT_ALL),
    *(STATUS, COMPLETE, PRIORITY, ASSIGN, TAGS, WAIT_ON, BLOCK, LINK, REVIEW, RELEASE),
    *(START_WORKER, START_WITH, START_AGENT, STOP_WORKER, TERMINAL, RUN),
    *(SNOOZE, NOT_PLANNED, DUPLICATE, ADD_SUBTASK, PARENT, MOVE_UP, MOVE_DOWN),
    *(RENAME, EDIT, COMMENT, RESPOND, CHANGES, HISTORY, COPY_MARKDOWN, COPY_LINK, MOVE, DELETE),
    *(CARD_LEFT, CARD_RIGHT, ZOOM_IN, ZOOM_OUT, FIT),
)
