from solo_desktop.core.leases.claiming import WINDOW_TTL, release_lease
from solo_desktop.core.leases.picking import NothingReady, next_todo
from solo_desktop.store.database import write_lock
from solo_desktop.ui.places import Place
from tests.ui.driving import click, press


def holder(todo):
    return todo.lease and todo.lease.holder


def test_the_open_todo_is_held_until_another_opens_or_it_closes(add, view, keys, stored):
    add("One"), add("Two")
    keys("J", "Return")
    assert view.detail.panel.page.summary.claim.holder.text() == holder(stored(1)) == "You"
    keys("J")
    assert (holder(stored(1)), holder(stored(2))) == (None, "You")
    keys("Escape")
    assert holder(stored(2)) is None


def test_an_agent_is_not_given_the_open_todo(add, agent, open_todo):
    open_todo(add("Job"))
    assert isinstance(agent.do(next_todo), NothingReady)


def test_the_timer_renews_the_lease(add, view, clock, open_todo, stored, qtbot):
    open_todo(add("Job"))
    first, timer = stored(1).lease.expires_at, view.detail.lease.renewal
    assert timer.isActive() and timer.interval() < WINDOW_TTL * 1000 / 2
    clock.advance(WINDOW_TTL / 2)
    with qtbot.waitSignal(timer.timeout):
        timer.setInterval(1)
    timer.stop()
    assert stored(1).lease.expires_at >= first + WINDOW_TTL / 2


def test_it_lets_go_while_unattended_and_holds_again_after(
    add, window, context, open_todo, show_view, stored
):
    open_todo(add("Job"))
    present = context.live.set_person_present
    for go, come_back in (
        (lambda: show_view("projects"), lambda: show_view("todos")),
        (window.hide, window.present),
        (lambda: present(False), lambda: present(True)),
    ):
        go()
        assert holder(stored(1)) is None
        come_back()
        assert holder(stored(1)) == "You"


def test_an_agents_lease_is_shown_and_only_release_ends_it(add, agent, open_todo, stored):
    add("Job")
    agent.do(next_todo)
    claim = open_todo(1).page.summary.claim
    assert holder(stored(1)) == claim.holder.text() == "claude"
    assert claim.remark.text().endswith(" left") and claim.start_button.isHidden()
    click(claim.release_button)
    assert (stored(1).status, holder(stored(1))) == ("open", "You")


def test_undoing_a_release_puts_the_todo_back_in_progress(add, agent, open_todo, keys, stored):
    add("Job")
    agent.do(next_todo)
    click(open_todo(1).page.summary.claim.release_button)
    keys("Ctrl+Z")
    assert (stored(1).status, stored(1).trouble) == ("in_progress", "stalled")


def test_opening_an_abandoned_todo_leaves_it_abandoned(add, agent, open_todo, keys, stored):
    add("Job")
    agent.do(next_todo)
    agent.die()
    assert open_todo(1).page.summary.claim.remark.text() == "abandoned"
    keys("Escape")
    assert stored(1).trouble == "abandoned"


def test_reopening_the_open_todo_holds_it(add, open_todo, keys, stored):
    open_todo(add("Job", status="completed"))
    assert holder(stored(1)) is None
    keys("D")
    assert holder(stored(1)) == "You"


def test_starting_an_agent_leaves_the_todo_free_until_the_agent_has_had_it(
    add, scope, window, agent, open_todo, stored
):
    open_todo(add("Job"))
    asked = []
    # In place of the Agents view, which would start a program.
    window.services.navigation_asked.disconnect()
    window.services.navigation_asked.connect(asked.append)
    press("Alt+S")
    assert asked == [Place("agents", 1, project_id=scope.project_id, intent="start")]
    assert holder(stored(1)) is None
    agent.do(next_todo, 1)
    assert holder(stored(1)) == "claude"
    agent.do(release_lease, 1)
    assert holder(stored(1)) == "You"


def test_a_todo_opens_and_keys_go_on_while_another_process_writes(
    add, window, context, view, keys, stored, qtbot
):
    add("One"), add("Two")
    keys("J")
    with write_lock(context.home):
        press("Return")
        press("J")
        qtbot.waitUntil(lambda: view.detail.panel.page.title.text() == "Two")
        qtbot.waitUntil(lambda: not window.type_ahead.is_waiting)
    assert (holder(stored(1)), holder(stored(2))) == (None, "You")
