"""The actions of the window itself."""

from solo_desktop.ui.actions import Action

PALETTE = Action("app.palette", "Search or run…", ("Ctrl+K", "Ctrl+P"), palette=False)
KEYS = Action("app.keys", "Keyboard shortcuts", ("?", "F1"))
UNDO = Action("app.undo", "Undo", ("Ctrl+Z",))
REDO = Action("app.redo", "Redo", ("Ctrl+Shift+Z",))
GO_TO = {
    "todos": Action("app.todos", "Go to Todos", ("Ctrl+1",)),
    "scratchpads": Action("app.scratchpads", "Go to Scratchpads", ("Ctrl+2",)),
    "agents": Action("app.agents", "Go to Agents", ("Ctrl+3",)),
    "activity": Action("app.activity", "Go to Activity", ("Ctrl+4",)),
    "needs_you": Action("app.needs_you", "Go to Needs you", ("Ctrl+5",)),
    "running": Action("app.running", "Go to Running", ("Ctrl+6",)),
    "projects": Action("app.projects", "Go to Projects"),
    "trash": Action("app.trash", "Go to Trash"),
    "settings": Action("app.settings", "Go to Settings", ("Ctrl+,",)),
}
BACK = Action("app.back", "Go back", ("Alt+Left",))
FORWARD = Action("app.forward", "Go forward", ("Alt+Right",))
SWITCH_PROJECT = Action("app.switch_project", "Switch project…", ("Ctrl+O",))
ADD_PROJECT = Action("app.add_project", "Add a project folder…", ("Ctrl+Shift+O",))
PAUSE_RUN = Action("app.pause_run", "Pause or resume the run", ("Ctrl+Shift+R",))
STOP_RUN = Action("app.stop_run", "Stop the run and its workers", ("Ctrl+Shift+X",))
CONNECT = Action("app.connect", "Connect an agent…")
IMPORT = Action("app.import", "Import into this project…")
EXPORT = Action("app.export", "Export this project…")
SIDEBAR = Action("app.sidebar", "Show or hide the sidebar", ("Ctrl+\\",))
THEME = Action("app.theme", "Switch between light and dark")
LARGER = Action("app.larger", "Larger text", ("Ctrl+=", "Ctrl++"))
SMALLER = Action("app.smaller", "Smaller text", ("Ctrl+-",))
USUAL_SIZE = Action("app.usual_size", "Usual text size", ("Ctrl+0",))
ABOUT = Action("app.about", "About Solo Desktop")
CLOSE = Action("app.close", "Close the window", ("Ctrl+W",))
QUIT = Action("app.quit", "Quit", ("Ctrl+Q",))

ACTIONS = (
    PALETTE,
    KEYS,
    UNDO,
    REDO,
    *GO_TO.values(),
    BACK,
    FORWARD,
    SWITCH_PROJECT,
    ADD_PROJECT,
    PAUSE_RUN,
    STOP_RUN,
    CONNECT,
    IMPORT,
    EXPORT,
    SIDEBAR,
    THEME,
    LARGER,
    SMALLER,
    USUAL_SIZE,
    ABOUT,
    CLOSE,
    QUIT,
)
