import pytest

from solo_desktop.core.context.block import context_block, short_block
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.questions import ask


@pytest.fixture
def agent(person, connect):
    agent, other = connect("worker"), connect("other")
    for title in ("Claimed", "Held", "Ready"):
        create_todo(person, NewTodo(title))
    create_todo(person, NewTodo("Assigned", status="backlog", assignee=agent.session_id))
    agent.do(next_todo)
    other.do(next_todo)
    other.do(add_comment, 1, "Last word")
    other.do(ask, "Asked")
    agent.do(write_note, "state", "My snapshot\n## Counts")
    plan = create_scratchpad(person, "Plan", "## Steps\n- [x] one\n- [ ] two\n- [ ] three\n")
    update_scratchpad(person, plan.id, pinned=True)
    return agent


def test_the_block_gives_everything_in_order_with_stored_text_quoted(agent):
    block = agent.do(context_block)
    landmarks = (
        *("shop", "worker", "#1 Claimed (29m left, token L", "Last word", "#4 Assigned"),
        *("> My snapshot\n> ## Counts", "- [ ] two  ← current step\n", "#2 Held (held by other)"),
        *("#5 Asked (a question", "#3 Ready", "2 in progress", "scratchpad 2: Plan"),
    )
    places = [block.index(landmark) for landmark in landmarks]
    assert places == sorted(places)
    assert "Left out" not in block


def test_the_block_keeps_to_any_budget_and_says_what_it_left_out(person, agent):
    for number in range(40):
        create_scratchpad(person, f"Pad {number} " + "long " * 50)
    for budget in (30, 100, 250, 400, 700, 1500, 3000, 6000):
        block = agent.do(context_block, budget)
        assert len(block) <= budget
        assert "Left out" in block or "[cut" in block
    assert "#1 Claimed" in agent.do(context_block, 600)


def test_a_long_pin_shrinks_to_its_outline_within_half_the_budget(person, agent):
    content = "".join(f"## Part {n}\n{'text ' * 100}\n" for n in range(300)) + "- [ ] the step\n"
    update_scratchpad(person, 2, content=content)
    block = agent.do(context_block, 3000)
    documents = block[block.index("## State and pinned") : block.index("\n\n## Held")]
    assert len(documents) <= 1500
    for part in ("> My snapshot", "the step  ← current step", "> ## Part 1\n"):
        assert part in documents


def test_a_new_session_is_pointed_to_the_last_ended_ones_state(agent, connect):
    new = connect("new")
    assert "note_read state/worker" not in new.do(context_block)
    agent.die()
    assert "note_read state/worker" in new.do(context_block)


@pytest.mark.parametrize(
    ("group", "absent"), [("todos", "Claimed"), ("notes", "state/"), ("scratchpads", "Plan")]
)
def test_a_group_that_is_off_is_left_out(store, agent, group, absent):
    assert absent in agent.do(context_block)
    change_settings(store, **{group: False})
    assert absent not in agent.do(context_block)


def test_time_alone_does_not_change_the_timeless_block(agent, clock):
    before = agent.do(context_block, timeless=True)
    clock.advance(120)
    assert agent.do(context_block, timeless=True) == before
    assert "#1 Claimed" in agent.do(short_block)
