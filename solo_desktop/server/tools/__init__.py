"""The one tool table. It imports no SDK, so that the window can show it."""

from solo_desktop.server.tools import (
    general,
    images,
    notes,
    scratchpad_reading,
    scratchpad_writing,
    solo_projects,
    solo_scratchpads,
    solo_todos,
    todo_editing,
    todo_reading,
    todo_working,
)

TOOLS = (
    *general.family.tools,
    *images.family.tools,
    *todo_reading.family.tools,
    *todo_editing.family.tools,
    *todo_working.family.tools,
    *scratchpad_reading.family.tools,
    *scratchpad_writing.family.tools,
    *notes.family.tools,
    *solo_todos.family.tools,
    *solo_scratchpads.family.tools,
    *solo_projects.family.tools,
)
