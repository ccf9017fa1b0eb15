"""What can be done with a todo's changes."""

from functools import partial

from solo_desktop.ui.actions import Action

_action = partial(Action, scope="review")
_key = partial(Action, scope="review", palette=False)

NEXT_LINE = _key("review.next_line", "Next line", ("J", "Down"))
PREVIOUS_LINE = _key("review.previous_line", "Previous line", ("K", "Up"))
NEXT_CHANGE = _key("review.next_change", "Next change", ("N",))
PREVIOUS_CHANGE = _key("review.previous_change", "Previous change", ("P",))
NEXT_FILE = _key("review.next_file", "Next file", ("Shift+N", "]"))
PREVIOUS_FILE = _key("review.previous_file", "Previous file", ("Shift+P", "["))
PAGE_DOWN = _key("review.page_down", "Read on", ("Space", "PgDown"))
PAGE_UP = _key("review.page_up", "Read back", ("Shift+Space", "PgUp"))
TOP = _key("review.top", "First line", ("Home",))
BOTTOM = _key("review.bottom", "Last line", ("End",))
SUMMARY_DOWN = _key("review.summary_down", "Read on in the summary", ("Alt+J", "Alt+Down"))
SUMMARY_UP = _key("review.summary_up", "Read back in the summary", ("Alt+K", "Alt+Up"))
OLD_SIDE = _key("review.old_side", "Side by side: the old file", ("H", "Left"))
NEW_SIDE = _key("review.new_side", "Side by side: the new file", ("L", "Right"))
SELECT_DOWN = _key("review.select_down", "Select lines downwards", ("Shift+J", "Shift+Down"))
SELECT_UP = _key("review.select_up", "Select lines upwards", ("Shift+K", "Shift+Up"))
SELECT_FILE = _key("review.select_file", "Select the file’s lines", ("Ctrl+A",))
COPY = _key("review.copy", "Copy", ("Ctrl+C",))
ACTIVATE = _key("review.activate", "Open a gap, a file or a comment", ("Return", "Enter"))

GO_TO_FILE = _action("review.go_to_file", "Go to a file…", ("F",))
FIND = _action("review.find", "Find in the changes", ("/", "Ctrl+F"))
COMMENT = _action("review.comment", "Comment on the lines", ("C",))
VIEWED = _action("review.viewed", "Mark the file as viewed, or not", ("V",))
FOLD = _action("review.fold", "Fold or unfold the file", ("X",))
MORE = _action("review.more", "Show more lines", ("M",))
WHOLE_FILE = _action("review.whole_file", "Show the whole file", ("Shift+M",))
EDITOR = _action("review.editor", "Open in editor", ("E",))
COPY_PATH = _action("review.copy_path", "Copy the file’s path", ("Ctrl+Shift+C",))
SPLIT = _action("review.split", "Switch between unified and side by side", ("S",))
COMPARISON = _action(
    "review.comparison", "Show all, or only what is new or not committed", ("Shift+S",)
)
SIDE_PANEL = _action("review.side_panel", "Show or hide the files and the summary", ("B",))
LATEST = _action("review.latest", "Show the latest changes", ("U",))

APPROVE = _action("review.approve", "Approve and merge", ("A",))
APPROVE_ONLY = _action("review.approve_only", "Approve without merging", ("Shift+A",))
SEND_BACK = _action("review.send_back", "Send back…", ("R",))
DISCARD = _action("review.discard", "Discard the work…", ("Shift+D",))
UNDO_MERGE = _action("review.undo_merge", "Undo the merge…")
UNDO_DISCARD = _action("review.undo_discard", "Bring the discarded work back")
CHECK_OUTPUT = _action("review.check_output", "Show the check’s output", ("Shift+C",))
OPEN_WORKTREE = _action("review.open_worktree", "Open the worktree in editor", ("Shift+E",))
SHELL = _action("review.shell", "Shell here", ("T",))
OPEN_TODO = _action("review.open_todo", "Open the todo", ("O",))
BACK = _key("review.back", "Deselect, or go back", ("Escape",))

ACTIONS = (
    *(NEXT_LINE, PREVIOUS_LINE, NEXT_CHANGE, PREVIOUS_CHANGE, NEXT_FILE, PREVIOUS_FILE),
    *(PAGE_DOWN, PAGE_UP, TOP, BOTTOM, OLD_SIDE, NEW_SIDE, GO_TO_FILE, FIND),
    *(SELECT_DOWN, SELECT_UP, SELECT_FILE, COPY, COPY_PATH, ACTIVATE, COMMENT, VIEWED, FOLD),
    *(MORE, WHOLE_FILE, SPLIT, COMPARISON, SIDE_PANEL, LATEST, CHECK_OUTPUT),
    *(SUMMARY_DOWN, SUMMARY_UP, EDITOR, OPEN_WORKTREE, SHELL, OPEN_TODO),
    *(APPROVE, APPROVE_ONLY, SEND_BACK, DISCARD, UNDO_MERGE, UNDO_DISCARD, BACK),
)
