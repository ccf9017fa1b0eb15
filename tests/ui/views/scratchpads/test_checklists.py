import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import get_todo
from tests.ui.driving import button, click, press, type_text

TEXT = "- [ ] Checkout\n  - [ ] Cart\n- [ ] Pay\n"
TIED = "- [ ] Checkout #1\n  - [ ] Cart #2\n- [ ] Pay #3\n"


@pytest.fixture
def stored(pane, scope, settle):
    """Opens a checklist. Calling it gives the stored text."""
    pad = create_scratchpad(scope, "Steps", TEXT)
    pane.take(pad)
    pane.setFocus()
    settle()

    def stored():
        settle()
        return get_scratchpad(scope, pad.id).content

    return stored


@pytest.fixture
def tied(pane, stored, settle):
    press("Ctrl+A", "Ctrl+T")
    assert stored() == TIED
    pane.reader.select(*[pane.reader.selection[0]] * 2)
    pane.reader.grab()
    settle()


def box(pane, number):
    return [each.rects[0] for each in pane.reader.visible_targets() if not each.link][number]


def tick(pane, number):
    at = box(pane, number).center().toPoint()
    QTest.mouseClick(pane.reader.viewport(), Qt.MouseButton.LeftButton, pos=at)


def test_selected_lines_become_todos_once_and_are_undone_in_one_step(scope, stored, tied):
    assert get_todo(scope, 2).parent_id == 1
    press("Ctrl+A", "Ctrl+T")
    assert (stored(), list_todos(scope).total) == (TIED, 3)
    press("Ctrl+Z")
    assert (stored(), list_todos(scope).total) == (TEXT, 0)


def test_in_the_editor_undo_takes_back_the_todos_and_then_the_typing(pane, scope, stored):
    click(pane.tabs.buttons["edit"])
    pane.editor.select(len("- [ ] Checkout"), len("- [ ] Checkout"))
    type_text("s")
    pane.editor.select(0, pane.editor.text().index("- [ ] Pay"))
    press("Ctrl+T")
    assert stored() == pane.editor.text() == "- [ ] Checkouts #1\n  - [ ] Cart #2\n- [ ] Pay\n"
    press("Ctrl+Z")
    assert (stored(), list_todos(scope).total) == (TEXT.replace("out", "outs"), 0)
    press("Ctrl+Z", "Ctrl+S")
    assert stored() == TEXT


def test_a_box_is_drawn_anew_as_its_todo_changes(pane, agent, stored, tied):
    def picture():
        assert stored() == TIED
        image = pane.reader.viewport().grab(box(pane, 2).toRect()).toImage()
        return bytes(image.constBits())

    pictures = [picture()]
    for status in ("in_progress", "completed", "open"):
        agent.do(update_todo, 3, status=status)
        pictures.append(picture())
    agent.do(drop_todo, 3)
    assert pictures.pop() == pictures[0]
    assert len({*pictures, picture()}) == 4


def test_a_click_completes_or_reopens_the_todo_and_leaves_the_text(pane, scope, stored, tied):
    for status in ("completed", "open"):
        tick(pane, 2)
        assert (stored(), get_todo(scope, 3).status) == (TIED, status)
    press("Ctrl+Z")
    assert (stored(), get_todo(scope, 3).status) == (TIED, "completed")


def test_a_parent_s_box_asks_before_it_passes_its_subtasks(window, pane, scope, stored, tied):
    tick(pane, 0)
    assert (stored(), get_todo(scope, 1).status) == (TIED, "open")
    click(button(window, "Complete anyway"))
    assert (stored(), get_todo(scope, 1).status) == (TIED, "completed")


def test_a_number_that_is_no_todo_leaves_an_ordinary_box(pane, stored):
    pane.editor.edit_to("- [ ] Upstream #99\n")
    stored()
    tick(pane, 0)
    assert stored() == "- [x] Upstream #99\n"
