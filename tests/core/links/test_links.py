import pytest

from solo_desktop.core.links.backlinks import backlinks
from solo_desktop.core.links.targets import link_to, linked_scratchpad
from solo_desktop.core.scratchpads.editing import (
    append_to_scratchpad,
    create_scratchpad,
    update_scratchpad,
)
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.removing import (
    delete_scratchpad,
    restore_scratchpad,
    transfer_scratchpad,
)
from solo_desktop.core.todos.comments import add_comment, delete_comment, edit_comment
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.store.index.entries import Record


@pytest.fixture
def plan(person):
    return create_scratchpad(person, "Plan")


def linking(scope, pad):
    return [each.name for each in backlinks(scope, pad.id, 50).items]


def target(scope, holder, name):
    found = linked_scratchpad(scope, Record("scratchpad", holder.id), name)
    return found and found.id


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("See [[ plan]] or [[PLAN ]].", True),
        ("| [[Plan#Goal\\|the goal]] |\n|---|", True),
        ("## About [[Plan]]", True),
        ("[the plan](solo-desktop://project/1/scratchpad/1#Goal)", True),
        ("solo-desktop://project/2/scratchpad/1", False),
        ("`[[Plan]]` and \\[[Plan]]", False),
        ("```\n[[Plan]]\n```\n\n    [[Plan]]", False),
        ("[[Plan B]] [[#Plan]]", False),
    ],
)
def test_what_counts_as_a_link(person, plan, text, counts):
    create_scratchpad(person, "Other", text)
    assert linking(person, plan) == (["Other"] if counts else [])


def test_todos_and_comments_link_for_as_long_as_they_say_so(person, plan, add):
    todo_id = add("Pay", body="[[Plan]]")
    comment = add_comment(person, todo_id, "[[Plan]]")
    assert backlinks(person, plan.id, 50) == ([("todo", todo_id, "Pay")], 1)
    update_todo(person, todo_id, body="")
    assert linking(person, plan) == ["Pay"]
    assert linking(person._replace(groups=frozenset({"scratchpads"})), plan) == []
    edit_comment(person, comment.id, "nothing")
    assert linking(person, plan) == []
    edit_comment(person, comment.id, plan.url)
    delete_comment(person, comment.id)
    assert linking(person, plan) == []


def test_a_link_stays_with_its_target_when_another_takes_the_old_name(person, plan):
    old = create_scratchpad(person, "Old", "[[Plan]]")
    update_scratchpad(person, plan.id, name="Plan of May")
    copied = create_scratchpad(person, "Copied", "[[Plan]]")
    successor = create_scratchpad(person, "Plan")
    new = create_scratchpad(person, "New", "[[Plan]]")
    assert load_scratchpad(person, old.id).revision == 1
    append_to_scratchpad(person, old.id, "more")
    found = [target(person, each, "Plan") for each in (old, copied, new)]
    assert found == [plan.id, plan.id, successor.id]
    assert (linking(person, plan), linking(person, successor)) == (["Copied", "Old"], ["New"])


@pytest.mark.parametrize("first_name", ["Later", "Untitled"])
def test_a_link_may_come_before_its_target(person, other_project, first_name):
    early = create_scratchpad(person, "Early", "[[Later]]")
    create_scratchpad(other_project, "Later")
    assert target(person, early, "Later") is None
    pad = create_scratchpad(person, first_name)
    for name in ("Later", "Renamed"):
        update_scratchpad(person, pad.id, name=name)
        assert (target(person, early, "Later"), linking(person, pad)) == (pad.id, ["Early"])


def test_a_namesake_stands_in_while_the_target_is_in_the_trash(person, plan):
    other = create_scratchpad(person, "Other", "[[Plan]]")
    delete_scratchpad(person, plan.id)
    namesake = create_scratchpad(person, "Plan")
    assert (target(person, other, "Plan"), linking(person, namesake)) == (namesake.id, ["Other"])
    restore_scratchpad(person, plan.id)
    assert (target(person, other, "Plan"), linking(person, namesake)) == (plan.id, [])


def test_links_never_cross_projects(person, other_project, plan):
    other = create_scratchpad(person, "Other", "[[Plan]]")
    transfer_scratchpad(person, other.id, other_project.project_id)
    assert (linking(person, plan), target(other_project, other, "Plan")) == ([], None)
    transfer_scratchpad(person, plan.id, other_project.project_id)
    assert linking(other_project, plan) == ["Other"]


def test_a_name_that_would_be_misread_is_linked_by_address(person, plan):
    names = ("Plan", "C# notes for #12", "a|b", "v#2")
    pads = [plan, *(create_scratchpad(person, name) for name in names)]
    assert [link_to(person, None, pad) for pad in pads] == [
        *(plan.url, "[[Plan]]", "[[C# notes for #12]]"),
        *(pads[3].url, pads[4].url),
    ]
