from concurrent.futures import ThreadPoolExecutor

PLAN = "## Goal\n\nPay in one step.\n\n## Steps\n"
EPIC = [
    {"key": "epic", "title": "Checkout", "section": "Goal"},
    {"key": "cart", "title": "Keep the cart", "parent": "epic"},
    {"key": "card", "title": "Save a card", "parent": "epic"},
    {"key": "mail", "title": "Send a receipt", "parent": "epic"},
    {"key": "pay", "title": "Pay", "parent": "epic", "after": ["cart", "card"]},
]
CHECKLIST = """- [ ] Checkout #1
  - [ ] Keep the cart #2
  - [ ] Save a card #3
  - [ ] Send a receipt #4
  - [ ] Pay #5
"""


def test_a_lead_plans_an_epic_three_workers_finish_it_and_the_plan_shows_that(http):
    def finish(worker, todo_id):
        while todo_id:
            worker.todo_complete(todo_id=todo_id)
            todo_id = (worker.todo_next().get("todo") or {}).get("id")

    lead, *workers = (http.join(name) for name in ("lead", "ada", "bob", "cy"))
    pad_id = lead.new_pad(PLAN)
    planned = lead.todo_plan(scratchpad_id=pad_id, checklist="Steps", todos=EPIC)
    assert lead.scratchpad_get(scratchpad_id=pad_id)["checklist"] == {
        "open": [1, 2, 3, 4],
        "blocked": [5],
    }

    held = [worker.todo_next()["todo"]["id"] for worker in workers]
    assert (
        lead.scratchpad_get(scratchpad_id=pad_id)["checklist"]["in_progress"] == held == [2, 3, 4]
    )
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(finish, workers, held))

    events = lead.activity_list(limit=100)["events"]
    order = [
        e["todo_id"] for e in sorted(events, key=lambda e: e["id"]) if "completed" in e["kind"]
    ]
    assert (sorted(order), order[-1]) == ([1, 2, 3, 4, 5], 1)
    assert order.index(5) > max(order.index(2), order.index(3))
    plan = lead.scratchpad_get(scratchpad_id=pad_id)
    assert plan["checklist"] == {"done": [1, 2, 3, 4, 5]}
    assert (plan["content"], plan["revision"]) == (PLAN + CHECKLIST, planned["scratchpad_revision"])


def test_a_pinned_plan_shows_each_worker_the_states_and_its_own_step(agent, other):
    pad_id = agent.new_pad(PLAN)
    agent.todo_plan(scratchpad_id=pad_id, checklist="Steps", todos=EPIC)
    agent.scratchpad_update(scratchpad_id=pad_id, pinned=True)
    agent.todo_complete(todo_id=2)
    assert "Keep the cart #2  ← done\n" in other.todo_next(todo_id=4)["brief"]
    block = other.session_context()
    assert "Keep the cart #2  ← done\n>   - [ ] Save a card #3\n" in block
    assert "Send a receipt #4  ← in progress, current step\n" in block
    assert "Save a card #3  ← current step\n" in agent.session_context()


def test_a_part_of_a_plan_comes_with_the_states_of_its_own_lines(agent):
    pad_id = agent.new_pad(PLAN)
    agent.todo_plan(scratchpad_id=pad_id, checklist="Steps", todos=EPIC)
    assert "checklist" not in agent.scratchpad_get(scratchpad_id=pad_id, section="Goal")
    lines = agent.scratchpad_get(scratchpad_id=pad_id, offset=6, limit=2)
    assert lines["checklist"] == {"open": [2, 3]}


def test_a_checklist_that_cannot_be_written_leaves_no_todos(agent):
    pad_id = agent.new_pad("```\nnever closed")
    agent.refused("invalid", "todo_plan", checklist="Steps", todos=[{"title": "a"}])
    agent.refused(
        "invalid", "todo_plan", scratchpad_id=pad_id, checklist="Steps", todos=[{"title": "a"}]
    )
    assert agent.ids() == []
