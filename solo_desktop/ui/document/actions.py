"""The keys of the source editor, and the ways out of a revision conflict."""

from solo_desktop.ui.actions import Action

BOLD = Action("editor.bold", "Bold", ("Ctrl+B",), "editor", palette=False)
ITALIC = Action("editor.italic", "Italic", ("Ctrl+I",), "editor", palette=False)
CODE = Action("editor.code", "Inline code", ("Ctrl+`",), "editor", palette=False)
TASK = Action("editor.task", "Add or tick a task box", ("Ctrl+L",), "editor", palette=False)
COMPARE = Action("editor.compare", "Compare", scope="editor")
COPY_DRAFT = Action("editor.copy_draft", "Copy draft", scope="editor")
RELOAD = Action("editor.reload", "Reload latest", scope="editor")
RETRY = Action("editor.retry", "Retry save", scope="editor")

ACTIONS = (BOLD, ITALIC, CODE, TASK, COMPARE, COPY_DRAFT, RELOAD, RETRY)
