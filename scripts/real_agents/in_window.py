"""Real agents as workers in the window's terminals. It needs Xvfb."""

import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from real_agents.desk import Desk, open_desk
from real_agents.model import Step
from real_agents.runs import expect_diamond_merged, plan_diamond, script, turn
from real_agents.stage import Stage, expect
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.jobs import select_jobs
from solo_desktop.ui.views.running.consent import ConsentDialog
from solo_desktop.ui.views.todos.view import TodosView


def window_diamond(stage: Stage) -> str:
    """Left asks for a permission, and the bottom stops to ask something in words."""
    ids, outside = plan_diamond(stage), stage.root / "allowed"
    command = f"sh -c 'touch {outside}'"
    asking = stage.shell(command, escalates=True)
    script(stage, ids.left, turn(stage, ids.left, "left/left.txt", asking))
    unsure = [stage.solo("todo_next"), Step("Which colour?")]
    script(stage, ids.bottom, unsure, turn(stage, ids.bottom, "bottom/bottom.txt"))
    with open_desk(stage) as desk:
        _switch_on(stage, desk)
        shown = desk.turn_to("permission").detail.prompt.subject.toPlainText()
        expect(shown == command and not outside.exists(), f"the exact command, not run: {shown}")
        desk.press("Y")
        desk.until("the allowed command", outside.exists)
        need = desk.turn_to("idle").detail.item
        expect(need and need.todo_id == ids.bottom, f"only the bottom to go idle: {need}")
        desk.press("R")
        desk.type("ochre")
        desk.press("Ctrl+Return")
        _until_completed(stage, desk, ids.bottom)
        desk.until("every worker to end", lambda: not desk.window.services.terminals.running())
    expect_diamond_merged(stage)
    expect("ochre" in stage.model.told, "the reply to reach the worker")
    starts = [job.launches for job in select_jobs(stage.person, "TRUE")]
    expect(starts == [1] * 4, f"each to be woken, and none started again: {starts}")
    return "merged four todos, with a permission and a reply from Needs you"


def window_escape(stage: Stage) -> str:
    started = stage.root / "started"
    slow = stage.shell(f"sh -c 'touch {started}; sleep 100'", escalates=True)
    script(stage, stage.todo_id, [stage.solo("todo_next"), slow])
    with open_desk(stage) as desk:
        _switch_on(stage, desk)
        desk.turn_to("permission")
        desk.press("Y")
        desk.until("the slow command", started.exists)
        desk.press("Ctrl+6", "Return")
        began = time.monotonic()
        desk.press("Escape")
        desk.until("idle", lambda: [each.reason for each in desk.needs()] == ["idle"])
        seconds = time.monotonic() - began
        expect(seconds < 10, f"idle within seconds of Esc, not {seconds:.0f}")
        script(stage, stage.todo_id, turn(stage, stage.todo_id, "fill-the-cart/top.txt"))
        desk.turn_to("idle")
        desk.press("G")
        _until_completed(stage, desk, stage.todo_id)
    return f"showed as idle {seconds:.0f} s after Esc, and carried on from Needs you"


def _switch_on(stage: Stage, desk: Desk) -> None:
    view = desk.window.navigator.view
    assert isinstance(view, TodosView)
    QTest.mouseClick(view.run_bar.switch, Qt.MouseButton.LeftButton)
    consent = desk.until("the first start's question", QApplication.activeModalWidget)
    assert isinstance(consent, ConsentDialog)
    QTest.mouseClick(consent.review, Qt.MouseButton.LeftButton)
    QTest.mouseClick(consent.buttons["Start"], Qt.MouseButton.LeftButton)
    # With no window manager, nothing else gives the focus back.
    desk.window.activateWindow()
    if stage.client == "codex":
        desk.turn_to("input")
        desk.press("T")
        terminal = desk.until("its terminal", lambda: desk.window.services.terminals.on_show)
        desk.until("its question", lambda: "Hooks need review" in terminal.text())
        desk.press("2", "Return", "Ctrl+1")


def _until_completed(stage: Stage, desk: Desk, todo_id: int) -> None:
    desk.until("the merge", lambda: load_todo(stage.person, todo_id).status == "completed")
