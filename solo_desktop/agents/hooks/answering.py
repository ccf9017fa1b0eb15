"""Answering one run of a hook: record what it says, and give the agent what it should hear."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from solo_desktop.agents.hooks import inputs, outputs
from solo_desktop.agents.hooks.inputs import MOMENTS, TURN_BEGAN, TURN_ENDED, Given
from solo_desktop.agents.hooks.outputs import Json
from solo_desktop.agents.hooks.quick import AFTER_TOOL
from solo_desktop.agents.hooks.waiting import relay_permission, wait_to_wake
from solo_desktop.core.context.block import DEFAULT_BUDGET, context_block
from solo_desktop.core.context.hooks import hook_text, subagent_text
from solo_desktop.core.context.pointers import forget_pointers, prompt_pointers
from solo_desktop.core.inbox.messages import take_mail, waiting_mail
from solo_desktop.core.sessions.reporting import HookedAgent, Report
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.opening import is_ready

_WRITE_PATIENCE_SECONDS = 0.5
_WAKING_EXIT_CODE = 2


class HookOptions(NamedTuple):
    client: str
    home: Home
    budget: int | None = None
    folder: str | None = None
    wakes: bool = False
    # False where no hook may follow to say that the turn has ended.
    reports_state: bool = True


def answer_hook(options: HookOptions, given: Given, stop_watchdog: Callable[[], None]) -> int:
    """Returns the exit code."""
    # Making or upgrading the database could take long, and is left to the server.
    if not is_ready(options.home):
        return 0
    with Store(options.home) as store:
        store.write_patience, store.makes_backups = _WRITE_PATIENCE_SECONDS, False
        agent = HookedAgent(store, inputs.origin_of(options.client, given, options.folder))
        if not load_settings(store).server:
            return 0
        if not agent.has_project:
            _print(_advice_on_project(agent, given))
        elif options.wakes:
            stop_watchdog()
            if prompt := wait_to_wake(agent):
                os.write(2, prompt.encode())
                return _WAKING_EXIT_CODE
        else:
            _print(_reply(agent, options, given, stop_watchdog))
    return 0


def _print(reply: Json | None) -> None:
    if reply:
        print(json.dumps(reply), flush=True)


def _advice_on_project(agent: HookedAgent, given: Given) -> Json | None:
    event = inputs.event_of(given)
    likely = agent.connection.binding.likely_project() if MOMENTS.get(event) == "start" else None
    if likely is None:
        return None
    return outputs.context(agent.origin.client, event, f"# Solo Desktop\n{likely.for_agent}")


def _reply(
    agent: HookedAgent, options: HookOptions, given: Given, stop_watchdog: Callable[[], None]
) -> Json | None:
    event, report = inputs.event_of(given), inputs.report_of(given)
    if report and not (agent.can_report(report) and (options.reports_state or agent.has_state)):
        report = None
    if event in ("PermissionRequest", "Notification") and report and report.activity == "working":
        is_allowed = relay_permission(agent, given, report, stop_watchdog)
        return None if is_allowed is None else outputs.permission(is_allowed=is_allowed)
    # A turn does not end while the person's words are unread.
    if event in TURN_ENDED and _has_messages(agent) and (mail := _take_mail(agent)):
        return outputs.go_on(mail)
    if report:
        _record(agent, report)
    mail = _take_mail(agent) if event in TURN_BEGAN or event in AFTER_TOOL else ""
    text = "\n\n".join(filter(None, [_context(agent, options, given, mail), mail]))
    return outputs.context(options.client, event, text) if text else None


def _context(agent: HookedAgent, options: HookOptions, given: Given, mail: str) -> str:
    event, budget = inputs.event_of(given), options.budget or DEFAULT_BUDGET
    if event == "SubagentStart":
        return subagent_text(agent, budget)
    if event not in MOMENTS:
        return ""
    block = partial(context_block, agent.connection.peek())
    pointers = _pointers(agent, given, budget)
    budget = outputs.fitting_budget(options.client, budget, block, f"{pointers}\n\n{mail}")
    return "\n\n".join(filter(None, [hook_text(agent, MOMENTS[event], budget), pointers]))


def _pointers(agent: HookedAgent, given: Given, budget: int) -> str:
    scope, conversation = agent.connection.peek(), agent.origin.conversation or agent.key
    if inputs.event_of(given) in TURN_BEGAN:
        return prompt_pointers(scope, conversation, str(given.get("prompt") or ""), budget)
    if given.get("source") != "resume":
        forget_pointers(scope, conversation)
    return ""


def _record(agent: HookedAgent, report: Report) -> None:
    """The agent gets its context even if this cannot be written. The server corrects it later."""
    with suppress(SoloError), agent.reporting(report):
        pass


def _has_messages(agent: HookedAgent) -> bool:
    return waiting_mail(agent.mailbox()).has_messages


def _take_mail(agent: HookedAgent) -> str:
    with suppress(SoloError):
        return outputs.mail_text(take_mail(agent.mailbox()))
    return ""
