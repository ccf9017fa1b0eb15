"""`solo-desktop context`: the context block, for a person, a script or a client's hook.

The core is imported late, so that a hook is silent about a failure there too.
"""

import argparse
import atexit
import gc
import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from solo_desktop.cli.output import show
from solo_desktop.store.home import Home

if TYPE_CHECKING:
    from solo_desktop.core.context.hooks import Moment

# By the event's name, or by the `source` of a SessionStart.
_MOMENTS: dict[str, "Moment"] = {
    "UserPromptSubmit": "prompt",
    "BeforeAgent": "prompt",
    "PreCompress": "compacting",
    "PreCompact": "compacting",
    "resume": "resume",
    "clear": "emptied",
    "compact": "emptied",
}
# Claude Code puts anything longer in a file, and shows the agent only its path.
_LARGEST_HOOK_BUDGET = 10_000
_HOOK_SECONDS = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--budget", type=_budget, metavar="N", help="at most N characters (6000)")
    parser.add_argument("--project", metavar="PATH", help="a folder of the project")
    parser.add_argument(
        "--hook", choices=("claude", "codex", "gemini"), help="answer that client's hook"
    )
    parser.add_argument("--home", type=Path, metavar="PATH", help="as SOLO_DESKTOP_HOME")
    if any(word.startswith("--hook") for word in sys.argv):
        parser.error = _leave_quietly  # type: ignore[method-assign]


def run(options: argparse.Namespace) -> int:
    # Looking for garbage among the new modules, and again at exit, would slow every hook.
    gc.disable()
    atexit.register(gc.freeze)
    try:
        if options.hook:
            _answer_hook_or_keep_silent(options)
        else:
            show(_block(options))
    finally:
        gc.enable()
    return 0


def _answer_hook_or_keep_silent(options: argparse.Namespace) -> None:
    watchdog = threading.Timer(_HOOK_SECONDS, os._exit, [0])
    watchdog.daemon = True
    watchdog.start()
    with suppress(Exception, SystemExit):
        _answer_hook(options)
    watchdog.cancel()


def _block(options: argparse.Namespace) -> str:
    from solo_desktop.core.context.block import DEFAULT_BUDGET, context_block
    from solo_desktop.core.sessions.check_in import Caller
    from solo_desktop.core.sessions.connection import Connection
    from solo_desktop.core.sessions.shell import shell_caller
    from solo_desktop.errors import SoloError
    from solo_desktop.store.database import Store

    caller = shell_caller() or Caller("a new agent")
    with Store(_home(options)) as store:
        connection = Connection(store, caller, folder=options.project or Path.cwd())
        if connection.needs_selection:
            message = "That is not a project's folder. Run it in one, or give --project PATH."
            raise SoloError("no_project", message)
        return context_block(connection.peek(), options.budget or DEFAULT_BUDGET)


def _answer_hook(options: argparse.Namespace) -> None:
    from solo_desktop.core.context.block import DEFAULT_BUDGET
    from solo_desktop.core.context.hooks import HookCall, hook_text
    from solo_desktop.store.database import Store
    from solo_desktop.store.opening import is_ready

    sent = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    given = json.loads(sent.strip() or b"{}")
    event = str(given.get("hook_event_name") or "SessionStart")
    folder = options.project or given.get("cwd") or str(Path.cwd())
    moment = _MOMENTS.get(event) or _MOMENTS.get(given.get("source"), "start")
    process = os.environ.get("CLAUDE_PID", "") if options.hook == "claude" else ""
    call = HookCall(options.hook, moment, folder, str(given.get("session_id") or ""), process)
    # Making or upgrading the database could take long, and is left to the server.
    if not is_ready(home := _home(options)):
        return
    with Store(home) as store:
        text = hook_text(store, call, min(options.budget or DEFAULT_BUDGET, _LARGEST_HOOK_BUDGET))
    if text:
        show(
            json.dumps({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
        )


def _home(options: argparse.Namespace) -> Home:
    return Home(options.home.absolute()).after_moves() if options.home else Home.default()


def _budget(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)


def _leave_quietly(message: str) -> NoReturn:
    """argparse would exit with 2, which from a hook tells the client to block the prompt."""
    raise SystemExit(0)
