"""What can be done in the Running view."""

from functools import partial

from solo_desktop.ui.actions import Action

_action = partial(Action, scope="running")

NEXT = _action("running.next", "Next agent", ("J",), palette=False)
PREVIOUS = _action("running.previous", "Previous agent", ("K",), palette=False)
TERMINAL = _action("running.terminal", "Go to its terminal", ("Return", "Enter"))
TODO = _action("running.todo", "Open its todo", ("T",))
NEED = _action("running.need", "See what it needs", ("Y",))
STOP = _action("running.stop", "Stop the agent", ("Shift+X",))

ACTIONS = (NEXT, PREVIOUS, TERMINAL, TODO, NEED, STOP)
