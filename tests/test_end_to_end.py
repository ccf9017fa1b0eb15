"""The main job: a person in the window, a lead over HTTP, and three workers over stdio.

Each agent is the SDK's client in a process of its own. Nothing nudges the window to refresh.
"""

from contextlib import ExitStack
from functools import partial

import pytest

from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.todos.comments import list_comments
from solo_desktop.server.http.host import HttpHost
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.store.database import Store
from solo_desktop.ui.places import Place
from tests.remote_agent import RemoteAgent
from tests.ui.conftest import open_window, themed  # noqa: F401
from tests.ui.driving import button, click, press, type_text

SECTIONS = ("Keys", "Signing", "Sessions", "Rollout")
RESEARCH = "# Token research\n\n" + "".join(
    f"## {name}\n\n" + "".join(f"- Finding {n} about {name.lower()}.\n" for n in range(80)) + "\n"
    for name in SECTIONS
)
WORKERS = ("ada", "bob", "cy")


@pytest.fixture
def until(qtbot):
    return partial(qtbot.waitUntil, timeout=60_000)


@pytest.fixture
def window(open_window, person):  # noqa: F811
    return open_window()


@pytest.fixture
def team(window, person, folder, until):
    home = person.store.home
    host = HttpHost(home, window.services.set_server_state, port=0)
    with ExitStack() as stack:
        workers = {name: stack.enter_context(RemoteAgent(name, folder)) for name in WORKERS}
        host.start()
        stack.callback(host.stop)
        until(lambda: host.state.status == "listening")
        token = Tokens(home).for_project(person.project_id)
        yield stack.enter_context(RemoteAgent("lead", folder, host.state.url, token)), workers


def rows(window):
    """The list as a screen reader would say it."""
    model = window.navigator.view.browser.pane.table.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def row(window, todo_id):
    return next((text for text in rows(window) if text.startswith(f"#{todo_id} ")), "")


def test_a_lead_three_workers_and_the_person_share_one_project(
    window,
    team,
    until,
    open_window,  # noqa: F811
    folder,
):
    lead, workers = team
    pad_id, ids = plan(lead, folder)
    until(lambda: "Blocked by" in row(window, ids["Rollout"]))

    held = claim_one_each(workers, ids)
    until(lambda: all(f"claimed by {name}" in row(window, held[name]) for name in WORKERS))

    finish(workers["ada"], held["ada"])
    finish(workers["bob"], held["bob"])
    workers["cy"].kill()
    until(lambda: "Abandoned" in row(window, held["cy"]))
    assert workers["ada"].call("todo_next")["todo"]["id"] == held["cy"]
    until(lambda: "claimed by ada" in row(window, held["cy"]))
    assert finish(workers["ada"], held["cy"])["unblocked_ids"] == [ids["Rollout"]]
    until(lambda: "Blocked" not in row(window, ids["Rollout"]))

    edit_while_it_is_replaced(window, lead, pad_id, until)

    window = open_window(Place("todos", project_id=window.context.project_id))
    until(lambda: "Completed, 3 todos, collapsed" in rows(window))
    with Store() as store:
        scope = Scope(store, window.context.project_id)
        assert "Mine: ship on Friday" in get_scratchpad(scope, pad_id).content
        assert [len(list_comments(scope, each).items) for each in held.values()] == [2, 2, 2]


def plan(lead, folder):
    (folder / "research.md").write_text(RESEARCH, encoding="utf-8")
    pad_id = lead.call("scratchpad_import", path="research.md")["scratchpad_id"]
    outline = lead.call("scratchpad_get", scratchpad_id=pad_id)
    assert outline["content"].splitlines()[1:] == [f"## {name}" for name in SECTIONS]
    section = lead.call("scratchpad_get", scratchpad_id=pad_id, section="Signing")["content"]
    assert "79 about signing" in section and "sessions" not in section
    todos = [{"key": name, "title": f"Do {name}", "section": name} for name in SECTIONS]
    todos[-1]["after"] = SECTIONS[:-1]
    return pad_id, lead.call("todo_plan", todos=todos, scratchpad_id=pad_id)["ids"]


def claim_one_each(workers, ids):
    for worker in workers.values():
        worker.send("todo_next")
    picks = {name: worker.receive() for name, worker in workers.items()}
    held = {name: pick["todo"]["id"] for name, pick in picks.items()}
    assert sorted(held.values()) == [ids[name] for name in SECTIONS[:-1]]
    assert all("Finding 0 about" in str(pick["brief"]) for pick in picks.values())
    return held


def finish(worker, todo_id):
    worker.call("todo_comment_create", todo_id=todo_id, body="Half way.")
    return worker.call("todo_complete", todo_id=todo_id, comment="Done, with tests.")


def edit_while_it_is_replaced(window, lead, pad_id, until):
    """The window gets no turn between the agent's write and the person's keys."""
    press("Ctrl+2")
    pane = window.navigator.view.pane
    until(lambda: pane.reader.text == RESEARCH)
    click(button(pane, "Edit"))
    until(lambda: pane.editor.is_loaded)
    replacement = "# Summary\n\nUse RS256.\n"
    lead.call("scratchpad_update", scratchpad_id=pad_id, content=replacement, expected_revision=1)
    pane.editor.setFocus()
    pane.editor.find("Token research")
    type_text("Mine: ship on Friday")
    bar = pane.drafting.bar
    until(lambda: bar.isVisible() and bar.title.text() == "Revision conflict")
    assert "Mine: ship on Friday" in pane.editor.text()
    click(button(bar, "Retry save"))
    until(lambda: not pane.drafting.is_dirty)
    saved = lead.call("scratchpad_get", scratchpad_id=pad_id, mode="content")["content"]
    assert "Mine: ship on Friday" in saved
    assert (
        lead.call("scratchpad_history", scratchpad_id=pad_id, at_revision=2)["content"]
        == replacement
    )
