"""What can be done in the Scratchpads view."""

from functools import partial

from solo_desktop.ui.actions import Action

_action = partial(Action, scope="scratchpads")

NEW = _action("scratchpads.new", "New scratchpad", ("C",), anywhere=True)
NEW_FROM = {
    name: _action(f"scratchpads.new_{name}", f"New scratchpad from the {name} template")
    for name in ("plan", "state", "handoff")
}
NEW_NOTE = _action("scratchpads.new_note", "New working note…")
IMPORT = _action("scratchpads.import", "Import a Markdown file…", anywhere=True)
SEARCH = _action("scratchpads.search", "Search scratchpads", ("/",))
FILTER = _action("scratchpads.filter", "Filter by tag…", ("F",))
SWITCH_TAB = _action("scratchpads.switch_tab", "Switch between Active and Archived", ("Shift+A",))
NEXT = _action("scratchpads.next", "Next scratchpad", ("J",), palette=False)
PREVIOUS = _action("scratchpads.previous", "Previous scratchpad", ("K",), palette=False)
OPEN = _action("scratchpads.open", "Go into the scratchpad", ("Return", "Enter"), palette=False)
BACK = _action("scratchpads.back", "Back to the list", ("Escape",), palette=False)

EDIT = _action("scratchpads.edit", "Switch between Read and Edit", ("E", "Ctrl+E"))
HISTORY = _action("scratchpads.history", "Show the history", ("H",))
FIND = _action("scratchpads.find", "Find in this scratchpad", ("Ctrl+F",))
GO_TO_SECTION = _action("scratchpads.section", "Go to a section…", ("O", "Ctrl+G"))
OUTLINE = _action("scratchpads.outline", "Show or hide the outline", ("Shift+O",))
SAVE = _action("scratchpads.save", "Save now", ("Ctrl+S",), palette=False)
MAKE_TODO = _action("scratchpads.make_todo", "Make todos from the selection", ("Ctrl+T",))
LINKED_TODOS = _action("scratchpads.linked_todos", "Open a linked todo…", ("L",))
BACKLINKS = _action("scratchpads.backlinks", "Open what links here…", ("B",))
NEXT_CHANGE = _action("scratchpads.next_change", "Go to the next change by an agent", ("N",))

RENAME = _action("scratchpads.rename", "Rename", ("F2", "R"))
TAGS = _action("scratchpads.tags", "Tags…", ("T",))
PIN = _action("scratchpads.pin", "Pin or unpin", ("P",))
ARCHIVE = _action("scratchpads.archive", "Archive or restore", ("A",))
COPY_MARKDOWN = _action("scratchpads.copy_markdown", "Copy as Markdown", ("Ctrl+Shift+C",))
COPY_LINK = _action("scratchpads.copy_link", "Copy link", ("Ctrl+Shift+L",))
ATTACH = _action("scratchpads.attach", "Attach to an agent session…")
MOVE = _action("scratchpads.move", "Move to project…", ("M",))
EXPORT = _action("scratchpads.export", "Export to a file…")
REPLACE = _action("scratchpads.replace", "Replace from a file…")
CLEAR = _action("scratchpads.clear", "Clear the text")
DELETE = _action("scratchpads.delete", "Delete scratchpad", ("Del", "Ctrl+Backspace"))

ACTIONS = (
    *(NEW, *NEW_FROM.values(), NEW_NOTE, IMPORT, SEARCH, FILTER, SWITCH_TAB),
    *(NEXT, PREVIOUS, OPEN, BACK),
    *(EDIT, HISTORY, FIND, GO_TO_SECTION, OUTLINE, SAVE, MAKE_TODO, LINKED_TODOS),
    *(BACKLINKS, NEXT_CHANGE),
    *(RENAME, TAGS, PIN, ARCHIVE, COPY_MARKDOWN, COPY_LINK, ATTACH, MOVE),
    *(EXPORT, REPLACE, CLEAR, DELETE),
)
