import pytest

from solo_desktop.core.scratchpads.editing import create_scratchpad

PLAN = "## Goal\nShip it.\n\n## Plan\n- [ ] Sign tokens\n- [ ] Rotate keys\n\n## Risks\nNone.\n"


@pytest.fixture
def plan(agent):
    return agent.do(create_scratchpad, "Auth plan", PLAN, tags=["auth"])


@pytest.fixture
def view(plan, show_view):
    return show_view("scratchpads")


@pytest.fixture
def pane(view):
    return view.pane
