from PySide6.QtWidgets import QApplication

from solo_desktop.core.work.runs import load_run
from solo_desktop.core.work.settings import project_settings
from tests.ui.driving import click
from tests.ui.views.review.test_verdicts import answer
from tests.workers.shop import needs_sh

pytestmark = needs_sh


def test_the_switch_asks_once_and_the_bar_says_why_the_run_waits(
    shop, window, show_view, keys, settle, until
):
    first = shop.add("echo 1 > one; finish")
    shop.add("finish", after=[first])
    window.host.start()
    bar = show_view("todos").run_bar
    assert bar.summary.text() == "1 todo is ready for a worker."
    for choice in ("Cancel", "Start"):
        assert not load_run(shop.person).is_agreed and not bar.switch.isChecked()
        click(bar.switch)
        until(QApplication.activeModalWidget)
        assert "main" in answer(choice)
        settle()
    assert project_settings(shop.person).review
    until(lambda: bar.summary.text() == "#1 waits for your review.")
    assert bar.why_button.text() == "2 waiting"
    keys("Ctrl+Shift+R")
    assert bar.summary.text().startswith("Paused.") and bar.pause_button.text() == "Resume"
    keys("Ctrl+Shift+X")
    assert not load_run(shop.person).is_on and shop.todo(first).in_review


def test_a_repository_that_no_worker_can_start_in_says_why_and_changes_nothing(
    shop, show_view, keys
):
    shop.set(target_branch="release")
    show_view("todos", shop.add("finish"))
    keys("Shift+S")
    assert "release" in answer("Close")
    assert (shop.todo(1).stage, shop.job(1)) == (None, None)
