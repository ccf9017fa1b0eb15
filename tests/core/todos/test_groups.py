import random
from array import array
from contextlib import suppress

import pytest

from solo_desktop.core.history.events import latest_event_id
from solo_desktop.core.leases.claiming import acquire_lease, hold_while_open
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.todos import groups
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.editing import add_blocker, assign, set_blockers, update_todo
from solo_desktop.core.todos.groups import Groups, todo_groups
from solo_desktop.core.todos.listing import EVERYTHING, TodoFilter, todo_ids
from solo_desktop.core.todos.model import PRIORITIES, STATUSES
from solo_desktop.core.todos.questions import ask
from solo_desktop.core.todos.removing import delete_todo, restore_todo, transfer_todo
from solo_desktop.core.trash import empty_trash
from solo_desktop.core.undo.undoing import undo_events
from solo_desktop.errors import SoloError

FILTERS = [
    EVERYTHING,
    TodoFilter(ready=True),
    TodoFilter(ready=True, tags=["x"]),
    TodoFilter(is_blocked=True),
    TodoFilter(priority="high"),
    TodoFilter(assignee="user"),
    TodoFilter(query="odd"),
]


def lists(found):
    return {status: list(ids) for status, ids in found.order.items()}


def test_an_id_is_not_found_in_the_bytes_of_its_neighbours():
    found = Groups(order={"open": array("q", [1, 256, 65_536, 7]), "backlog": array("q", [512, 9])})
    places = [found.place_of(todo_id) for todo_id in (1, 256, 7, 512, 2)]
    assert places == [("open", 0), ("open", 1), ("open", 3), ("backlog", 0), None]


@pytest.mark.parametrize("seed", range(4))
def test_groups_that_catch_up_are_those_read_anew(seed, person, other_project, add, connect, clock):
    chance, agent = random.Random(seed), connect("agent")
    ids = [add() for _ in range(8)]

    def any_todo():
        return chance.choice(ids)

    def undo():
        with person.read() as db:
            latest = latest_event_id(db)
        undo_events(person, [latest - chance.randrange(3)])

    changes = [
        lambda: ids.append(add(chance.choice(["odd", "even"]), status=chance.choice(STATUSES))),
        lambda: update_todo(person, any_todo(), status=chance.choice(STATUSES), force=True),
        lambda: update_todo(person, any_todo(), status="completed", force=True),
        lambda: update_todo(person, any_todo(), priority=chance.choice(PRIORITIES)),
        lambda: update_todo(person, any_todo(), title="odd", tags=chance.choice([[], ["x"]])),
        lambda: add_blocker(person, any_todo(), any_todo()),
        lambda: set_blockers(person, any_todo(), [any_todo()]),
        lambda: assign(person, any_todo()),
        lambda: delete_todo(person, any_todo()),
        lambda: restore_todo(person, any_todo()),
        lambda: transfer_todo(person, any_todo(), other_project.project_id),
        lambda: transfer_todo(other_project, any_todo(), person.project_id),
        lambda: agent.do(next_todo),
        lambda: agent.do(acquire_lease, any_todo()),
        lambda: ids.append(agent.do(ask, "Which?", ["a", "b"], any_todo()).id),
        lambda: clock.advance(chance.choice([-600, 4000])),
        undo,
    ]
    known = [None] * len(FILTERS)
    for _ in range(70):
        for change in chance.choices(changes, k=chance.randint(1, 4)):
            with suppress(SoloError):
                change()
        for number, wanted in enumerate(FILTERS):
            known[number] = todo_groups(person, wanted, STATUSES, known[number])
            assert known[number] == todo_groups(person, wanted, STATUSES)
        unfinished = [each for status in STATUSES[:-1] for each in known[0].order[status]]
        assert unfinished == todo_ids(person, TodoFilter(completed=False))
        assert lists(known[1])["open"] == todo_ids(person, TodoFilter(ready=True))


def test_catching_up_reads_only_what_changed(person, add, monkeypatch):
    first, second = add(), add()
    earlier = todo_groups(person, EVERYTHING, ["open"])
    monkeypatch.setattr(groups, "_read_anew", None)
    add_comment(person, first, "It moves nothing.")
    assert todo_groups(person, EVERYTHING, ["open"], earlier).order is earlier.order
    update_todo(person, second, priority="high")
    assert lists(todo_groups(person, EVERYTHING, ["open"], earlier)) == {"open": [second, first]}
    assert lists(earlier) == {"open": [first, second]}


def test_a_todo_whose_events_were_purged_is_gone_too(person, add):
    gone, stays = add(), add()
    earlier = todo_groups(person, EVERYTHING, ["open"])
    delete_todo(person, gone)
    empty_trash(person)
    assert lists(todo_groups(person, EVERYTHING, ["open"], earlier)) == {"open": [stays]}


def test_a_blocker_of_very_many_frees_them_all(person, add, monkeypatch):
    monkeypatch.setattr(groups, "MOST_CHANGES", 3)
    blocker = add()
    waiting = [add(blocker_ids=[blocker]) for _ in range(5)]
    earlier = todo_groups(person, TodoFilter(ready=True), ["open"])
    update_todo(person, blocker, status="completed")
    assert lists(todo_groups(person, earlier.wanted, ["open"], earlier)) == {"open": waiting}


def test_a_todo_that_the_person_has_open_is_still_ready(person, add):
    hold_while_open(person, todo := add())
    assert lists(todo_groups(person, TodoFilter(ready=True), ["open"])) == {"open": [todo]}
