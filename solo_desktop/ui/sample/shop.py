"""A web shop whose login is being moved to signed tokens, by a lead and two workers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.attachments import attach
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo, plan_todos
from solo_desktop.core.todos.editing import set_review
from solo_desktop.core.todos.links import add_link
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.questions import ask
from solo_desktop.store.home import Home
from solo_desktop.ui.sample import texts
from solo_desktop.ui.sample.backdating import Backdater, SampleAgent, make_checkout
from solo_desktop.ui.sample.workers import make_repository, queue_scripted_work
from solo_desktop.workers.git.command import GitError, git_program

_EARLIER = (
    "Keep the basket when a card is declined",
    "Show delivery dates on the product page",
    "Fix rounding in the VAT total",
    "Upgrade to Python 3.12",
)
_AUTH = ("auth",)
_PLAN = (
    NewTodo("Generate key pairs", tags=_AUTH, key="keys", parent="epic", section="Plan"),
    NewTodo(
        "Sign tokens with RS256",
        texts.SIGNING,
        priority="high",
        tags=_AUTH,
        key="sign",
        parent="epic",
        after=["keys"],
        section="Decisions",
    ),
    NewTodo("Move sessions to Redis", tags=_AUTH, key="redis", parent="epic", section="Plan"),
    NewTodo(
        "Update the middleware", key="middleware", parent="epic", after=["sign"], section="Plan"
    ),
    NewTodo(
        "Run the login tests end to end", key="tests", parent="epic", after=["redis", "middleware"]
    ),
    NewTodo("Return 401 for an expired token", priority="high", section="Decisions"),
    NewTodo("Document the key rotation", tags=("docs",), assignee="user"),
    NewTodo("Remove the old cookie reader", priority="low", key="cookies"),
    NewTodo("Move the login to signed tokens", priority="high", key="epic", section="Plan"),
)


@contextmanager
def sample_project(home: Home, parent_folder: Path) -> Iterator[Scope]:
    """Its agents count as connected until the block ends. Without git it has no workers."""
    with ExitStack() as stack:
        past = Backdater(home, stack)
        has_git, folder = _has_git(), parent_folder / "shop"
        make_repository(folder) if has_git else make_checkout(folder, "signed-tokens")
        past.at(days=6)
        person = Scope(past.store, add_project(past.store, folder).id)
        _last_week(past, person, past.agent("gemini", "gemini-cli", folder))
        past.at(hours=2)
        lead = past.agent("claude · lead", "claude-code", folder)
        plan_id, ids = _plan(person, lead)
        api = past.agent("claude · api", "claude-code", folder)
        codex = past.agent("codex", "codex", folder)
        if not has_git:
            _review_without_code(past, person, codex)
        _work(past, plan_id, ids, api, codex)
        past.at(minutes=1)
        options = ["Remove it now", "Keep it for one release"]
        lead(ask, "May the old cookie reader go in this release?", options, ids["cookies"])
        past.at()
        if has_git:
            queue_scripted_work(person)
        yield person


def _has_git() -> bool:
    try:
        return bool(git_program())
    except GitError:
        return False


def _last_week(past: Backdater, person: Scope, helper: SampleAgent) -> None:
    for title in _EARLIER:
        todo = create_todo(person, NewTodo(title))
        helper(next_todo, todo.id)
        helper(complete_todo, todo.id, comment="Done, with a test.")
    handoff = helper(create_scratchpad, "Handoff: checkout", texts.HANDOFF)
    helper.leave()
    update_scratchpad(person, handoff.id, archived=True)
    past.at(days=4)
    create_todo(person, NewTodo("Rate-limit the login route", status="backlog"))
    past.at(days=2)
    create_todo(
        person, NewTodo("Separate token scope for admins", status="backlog", tags=("idea",))
    )
    create_scratchpad(person, "Research: key rotation", texts.RESEARCH, tags=["research"])


def _plan(person: Scope, lead: SampleAgent) -> tuple[int, dict[str, int]]:
    plan = lead(create_scratchpad, "Auth plan", texts.PLAN, tags=["plan", "auth"])
    update_scratchpad(person, plan.id, pinned=True)
    todos = [replace(new, scratchpad_id=plan.id if new.section else None) for new in _PLAN]
    ids = lead(plan_todos, todos)
    lead(add_link, ids["sign"], Link("https://example.com/shop/pull/482", "shop#482"))
    return plan.id, ids


def _review_without_code(past: Backdater, person: Scope, codex: SampleAgent) -> None:
    todo = create_todo(person, NewTodo("Log failed logins", texts.AUDIT))
    set_review(person, todo.id, True)
    past.at(minutes=58)
    codex(next_todo, todo.id)
    past.at(minutes=56)
    codex(
        complete_todo,
        todo.id,
        comment="Added `auth/audit.py`; 6 tests pass. Ops sets the retention.",
    )


def _work(
    past: Backdater, plan_id: int, ids: dict[str, int], api: SampleAgent, codex: SampleAgent
) -> None:
    past.at(minutes=55)
    api(next_todo, ids["keys"])
    api(attach, plan_id)
    past.at(minutes=40)
    api(write_note, "ruled_out", texts.RULED_OUT)
    api(complete_todo, ids["keys"], comment="Keys are in the vault as `auth/signing`.")
    past.at(minutes=12)
    codex(write_note, "findings/db_layer", texts.DB_LAYER)
    past.at(minutes=9)
    api(next_todo, ids["sign"])
    past.at(minutes=5)
    codex(next_todo, ids["redis"])
    past.at(minutes=2)
    api(write_note, "state", texts.STATE)
    api(add_comment, ids["sign"], "Signing works; 14 tests pass. Still to do: the 401 path.")
