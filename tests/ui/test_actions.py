from collections import Counter
from itertools import combinations

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLabel, QMenuBar

import key_docs
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.shell.action_table import ACTIONS, SCOPE_TITLES
from solo_desktop.ui.shell.menu_bar import fill_menu_bar
from solo_desktop.ui.views.table import VIEWS
from tests.ui.driving import press

SHOWN_WITH_ANY_VIEW = {"app", "editor"}


def test_no_key_is_bound_twice_where_both_could_fire():
    clashes = [
        (one.id, other.id, key)
        for one, other in combinations(ACTIONS, 2)
        if one.scope == other.scope or {one.scope, other.scope} & SHOWN_WITH_ANY_VIEW
        for key in one.keys
        if QKeySequence(key) in map(QKeySequence, other.keys)
    ]
    assert clashes == []


def test_every_action_has_its_own_id_a_known_scope_and_keys_that_qt_reads():
    assert [name for name, n in Counter(action.id for action in ACTIONS).items() if n > 1] == []
    assert {action.scope for action in ACTIONS} <= set(SCOPE_TITLES)
    assert {action.scope for action in ACTIONS if action.anywhere} <= set(VIEWS)
    assert [key for a in ACTIONS for key in a.keys if not QKeySequence(key).toString()] == []


def test_the_manual_lists_exactly_the_keys_of_the_action_table():
    written = key_docs.PAGE.read_text(encoding="utf-8")
    assert written == key_docs.current_page(), "Run: python scripts/key_docs.py"


def test_the_window_handles_every_one_of_its_actions(window):
    assert set(window.commands.bound) == set(app_actions.ACTIONS)


def test_the_question_mark_lists_every_key_and_can_be_searched(qtbot, window):
    press("?")
    sheet = QApplication.activeModalWidget()

    def texts():
        return {label.text() for label in sheet.findChildren(QLabel) if label.isVisible()}

    assert {action.title.rstrip("…") for action in ACTIONS if action.keys} <= texts()
    sheet.search.setFocus()
    qtbot.keyClicks(sheet.search, "larger")
    qtbot.waitUntil(lambda: "Larger text" in texts() and "Quit" not in texts())


def test_the_menu_bar_offers_every_action_of_the_window(window, settle):
    bar = QMenuBar(window)
    fill_menu_bar(bar, window.commands.bound, window.commands.run)
    entries = {entry.text(): entry for menu in bar.actions() for entry in menu.menu().actions()}
    assert {action.title for action in app_actions.ACTIONS} <= set(entries)
    assert entries["Quit"].menuRole().name == "QuitRole"
    entries[app_actions.THEME.title].trigger()
    settle()
    assert window.context.settings.theme == "dark"
