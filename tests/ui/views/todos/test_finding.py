from tests.ui.driving import type_text


def test_a_question_in_the_search_box_lists_the_nearest_and_says_so(add, view, lines, keys):
    add("Retry uploads"), add("Dark mode")
    for typed, is_near in (("are uploads retried?", True), ("uploads", False)):
        keys("/")
        type_text(typed)
        keys("Return")
        assert lines()[1:] == ["#1 Retry uploads, Open"]
        assert view.browser.near_note.isVisible() == is_near


def test_quick_add_shows_a_similar_todo_and_still_adds(add, view, lines, keys, qtbot):
    add("Export orders as CSV")
    hint = view.browser.quick_add.similar
    keys("C")
    type_text("CSV export of orders")
    qtbot.waitUntil(hint.isVisible)
    assert hint.text() == "Similar: #1 Export orders as CSV"
    keys("Return")
    assert (hint.isVisible(), len(lines()[1:])) == (False, 2)


def test_the_similar_todo_opens_on_a_click(add, view, keys, settle, qtbot):
    todo_id = add("Export orders as CSV")
    keys("C")
    type_text("export orders")
    qtbot.waitUntil(view.browser.quick_add.similar.isVisible)
    view.browser.quick_add.similar.click()
    settle()
    assert view.detail.todo_id == todo_id
